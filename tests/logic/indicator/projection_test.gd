extends "res://tests/support/stage.gd"


func test_a_point():
	var handle = mark(P)
	near(handle.get_screen_position(), P_ON_SCREEN, 0.01)
	check(handle.is_shown() and handle.is_on_screen() and not handle.is_behind() and not handle.is_clamped())
	near(handle.get_distance(), P.length())
	near(handle.get_screen_rect(), Rect2(700, 312, 24, 24), 0.01)


func test_camera_offsets():
	camera.h_offset = 1.0
	near(mark(P).get_screen_position(), Vector2(676, 324), 0.01)
	camera.v_offset = 1.0
	near(mark(P).get_screen_position(), Vector2(676, 360), 0.01)


func test_keep_width():
	camera.keep_aspect = Camera3D.KEEP_WIDTH
	near(mark(P).get_screen_position(), Vector2(768, 296), 0.01)


func test_orthographic():
	camera.set_orthogonal(10, 0.05, 100)
	near(mark(P).get_screen_position(), Vector2(784, 288), 0.01)
	check(mark(Vector3(2, 1, 10)).is_behind())


func test_frustum():
	camera.set_frustum(1, Vector2(0.25, 0), 1, 100)
	near(mark(Vector3(0, 0, -10)).get_screen_position(), Vector2(460, 360), 0.01)


func test_a_pitched_camera():
	camera.rotation_degrees.x = 60
	var direction = Basis.from_euler(Vector3(deg_to_rad(60), deg_to_rad(-30), 0)) * Vector3.FORWARD
	near(mark(direction * 10).get_screen_position(), Vector2(733.1, 338.4), 0.1)


func test_a_scaled_camera_projects_as_an_unscaled_one():
	camera.reparent(node_at(Vector3.ZERO))
	camera.get_parent().scale = Vector3(2, 3, 4)
	near(mark(P).get_screen_position(), P_ON_SCREEN, 0.01)


func test_canvas_items_stretch():
	with(
		get_window(),
		{content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, size = Vector2i(2560, 1440)}
	)
	get_window().content_scale_size = Vector2i(1280, 720)
	near(mark(P).get_screen_position(), P_ON_SCREEN, 0.01)


func test_a_stretched_size_override():
	var values = {
		size = Vector2i(1280, 720), size_2d_override = Vector2i(720, 720), size_2d_override_stretch = true
	}
	var viewport = add(with(SubViewport.new(), values))
	camera.reparent(viewport)
	layer.reparent(viewport, false)
	near(mark(P).get_screen_position(), Vector2(400.5, 324), 0.01)


func test_a_camera_of_another_viewport_fills_the_layer():
	layer.camera = add(make_camera(), add(with(SubViewport.new(), {size = Vector2i(320, 180)})))
	camera.position.x = 50
	near(mark(P).get_screen_position(), P_ON_SCREEN, 0.01)


func test_behind_and_beside_are_hidden_or_on_the_right_edge():
	for point in [Vector3(2, 0, 10), Vector3(3, 0, 0)]:
		style.clamp_to_screen = false
		var handle = mark(point)
		check(handle.is_behind() and not handle.is_shown() and not handle.is_on_screen())
		with(style, {clamp_to_screen = true, show_arrow = false})
		layer.advance(STEP)
		check(handle.is_shown() and handle.is_clamped())
		near(handle.get_screen_position(), Vector2(1280 - 16 - 12, 360))
		near(handle.get_arrow_angle(), 0.0)


func test_exactly_behind_is_at_the_bottom():
	style.clamp_to_screen = true
	camera.rotation = Vector3(0.3, 1.1, 0)
	for point in [camera.basis.z * 10, Vector3.ZERO]:
		var handle = mark(point)
		near(handle.get_arrow_angle(), PI / 2)
		near(handle.get_screen_position().x, 640.0)


func test_the_current_camera_is_followed_and_none_shows_nothing():
	var handle = mark(P)
	var other = add(with(make_camera(), {position = Vector3(2, 1, 0)}))
	other.make_current()
	await frames()
	near(handle.get_screen_position(), CENTRE)
	other.free()
	camera.free()
	await frames()
	check(handle.is_valid() and not handle.is_shown())


func test_a_marker_is_never_a_frame_behind():
	var mover = script_of("extends Node3D\nfunc _process(_delta):\n\tposition.x += 0.1")
	var target = node_at(P)
	for node in [target, camera]:
		node.set_script(mover)
		node.set_process(true)
	camera.rotation.y = 0.2
	var handle = mark(target)
	for frame in 3:
		await frames()
		near(handle.get_screen_position(), camera.unproject_position(target.position), 0.01)


func test_physics_interpolation():
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	var target = node_at(Vector3(0, 0, -10))
	var handle = mark(target)
	await ticks(2)
	await get_tree().physics_frame
	target.position.x = 1.0
	var seen_between = false
	for frame in 5:
		await frames()
		var fraction = Engine.get_physics_interpolation_fraction()
		seen_between = seen_between or (fraction > 0.3 and fraction < 0.7)
		near(handle.get_screen_position().x, 640 + 36 * fraction, 0.01)
	check(seen_between)


func test_markers_keep_their_places_while_paused_but_not_while_disabled():
	var handle = mark(P)
	get_tree().paused = true
	camera.position.x = 2
	await frames()
	near(handle.get_screen_position(), Vector2(640, 324))
	layer.process_mode = Node.PROCESS_MODE_DISABLED
	camera.position.x = 0
	await frames()
	near(handle.get_screen_position(), Vector2(640, 324))


func test_with_auto_update_off_only_advance_updates():
	layer.auto_update = false
	var handle = layer.add_indicator_at(P)
	await frames(2)
	check(not handle.is_shown())
	layer.advance(0.0)
	check(handle.is_shown())


func test_ten_kilometres_from_the_origin():
	camera.position = Vector3(10_000, 0, -10_000)
	near(mark(node_at(camera.position + P)).get_screen_position(), P_ON_SCREEN, 0.1)
