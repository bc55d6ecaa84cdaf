extends "res://tests/bench/markers.gd"
## The first row of the marker benchmark again, with drawing.


func run():
	warm_up_frames = 4
	DisplayServer.window_set_size(Vector2i(1280, 720))
	var targets = make_targets(10_000)
	var rivals = [make_loop(targets), mark(targets)]
	var times = await race(rivals, 3, 8)
	print_header("Rendered by " + RenderingServer.get_video_adapter_name())
	print_row("10,000 icons on Node3D targets", times[0], times[1], "none")
	var calls = RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)
	print("\nDraw calls for those icons and their arrows: %d (target: at most 4)" % calls)
