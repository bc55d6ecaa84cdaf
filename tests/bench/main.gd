extends SceneTree
## Runs the benchmarks whose names contain the filter. See docs/performance.md.

## Growth is first, since it measures memory, and later ones would reuse what was freed.
const HEADLESS = ["growth", "markers", "focus", "camera"]
const RENDERED = ["rendered"]


func _initialize():
	await process_frame
	# A headless window is 64 pixels wide until it is told otherwise.
	root.size = Vector2i(1280, 720)
	var arguments = Array(OS.get_cmdline_user_args())
	var names = RENDERED if "--rendered" in arguments else HEADLESS
	arguments.erase("--rendered")
	for bench_name in names:
		if arguments.is_empty() or arguments[0] in bench_name:
			var bench = load("res://tests/bench/%s.gd" % bench_name).new()
			root.add_child(bench)
			await bench.run()
			bench.free()
			print("")
	quit()
