extends "res://tests/support/picture_stage.gd"
## Tweens run after the camera, and only a frame that is drawn shows what they did.


func before_each():
	get_window().size = Vector2i(320, 180)
	layer = add(IndicatorLayer.new())
	camera = add(with(ShoulderChaseCamera.new(), {fov = 90.0}), node_at(Vector3.ZERO))
	await frames(2)


func check_tween(to: float):
	var handle = layer.add_indicator_at(Vector3(4, 3, -10))
	var before = camera.fov
	create_tween().tween_property(camera, "fov", to, 0.3)
	for frame in 45:
		await RenderingServer.frame_post_draw
		check(absf(camera.fov - before) < 6.0, "from %.1f to %.1f in a frame" % [before, camera.fov])
		near(handle.get_screen_position(), camera.unproject_position(handle.world_position), 0.1)
		before = camera.fov
	near(camera.fov, to * 0.7)
	camera.aiming = false
	await frames(15)
	near(camera.fov, to)


func test_a_tween_of_fov_as_aiming_starts():
	camera.aiming = true
	await check_tween(75.0)


func test_a_tween_of_fov_that_starts_from_the_zoomed_value():
	camera.aiming = true
	await frames(15)
	await check_tween(75.0)
