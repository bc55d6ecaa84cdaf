extends Node
## Runs the benchmark that is named after `--`. See docs/performance.md.


func _ready():
	await get_tree().process_frame
	# A headless window is 64 pixels wide until it is told otherwise.
	get_window().size = Vector2i(1280, 720)
	var bench = load("res://tests/bench/%s.gd" % OS.get_cmdline_user_args()[0]).new()
	add_child(bench)
	await bench.run()
	bench.free()
	print("")
	get_tree().quit()
