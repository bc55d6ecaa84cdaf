extends "res://tests/bench/hud.gd"
## The HUD again, with drawing: in a crowd, and with no label over another.


func run():
	warm_up_frames = 4
	DisplayServer.window_set_size(Vector2i(1280, 720))
	get_viewport().disable_3d = true
	print("| A real HUD, in %s | Baseline | Sightline | Times faster | Draw calls |" % _renderer())
	print("|---|---|---|---|---|")
	await _print_row("Overlapping", make_rivals(crowd()))
	await _print_row("Apart (target: at most 12 calls)", make_rivals(_rows(), 10))


func _rows() -> Array[Node3D]:
	var targets = make_targets(COUNT)
	for index in COUNT:
		var pixel = Vector2(index % 20 - 9.5, floori(index / 20.0) - 7) * Vector2(60, 45)
		targets[index].position = camera.project_position(pixel + Vector2(640, 360), 60.0 + index % 7)
	set_process(false)
	return targets


func _print_row(work: String, rivals: Array):
	var times = await race(rivals, 3, 8)
	var cells = [work, times[0] / 1000.0, times[1] / 1000.0, times[0] / times[1]]
	for rival in rivals:
		await race(rivals.filter(func(other): return other != rival) + [rival], 1, 1)
		cells.append(
			RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)
		)
	print("| %s | %.1f ms | %.1f ms | %.1f | %d against %d |" % (cells.slice(0, 4) + [cells[5], cells[4]]))
	clear()


func _renderer() -> String:
	return (
		"%s on %s"
		% [RenderingServer.get_current_rendering_method(), RenderingServer.get_video_adapter_name()]
	)
