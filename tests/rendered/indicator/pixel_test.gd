extends "res://tests/support/picture_stage.gd"
## A green marker must be within a pixel of the middle of a red ball, in the picture itself.

var ball: MeshInstance3D


func before_each():
	super()
	ball = red_ball(P)
	with(style, {icon_size = Vector2(6, 6), icon_color = Color.GREEN})
	layer.add_indicator(ball)


func check_picture(image: Image, message := "", area := Rect2i(), tolerance := 1.0):
	var seen = [extent(image, RED, area), extent(image, GREEN, area)]
	if check(seen[0].has_area() and seen[1].has_area(), "both are drawn %s: %s" % [message, seen]):
		near(seen[1].get_center(), seen[0].get_center(), tolerance, message)


func test_every_lens():
	camera.rotation = Vector3(0.1, -0.1, 0.4)
	var lenses = [
		{},
		{h_offset = 1.0, v_offset = -0.5},
		{projection = Camera3D.PROJECTION_ORTHOGONAL, size = 14.0},
		{
			projection = Camera3D.PROJECTION_FRUSTUM,
			size = 1.5,
			near = 1.0,
			frustum_offset = Vector2(0.25, 0.1)
		},
	]
	for lens in lenses:
		for keep_aspect in [Camera3D.KEEP_HEIGHT, Camera3D.KEEP_WIDTH]:
			with(camera, lens).keep_aspect = keep_aspect
			check_picture(await picture(), "%s, keep_aspect %d" % [lens, keep_aspect])


func test_every_stretch_mode_through_resizes():
	var window = with(get_window(), {content_scale_size = Vector2i(800, 600)})
	var sizes = [Vector2i(1100, 500), Vector2i(700, 900)]
	for mode in 3:
		for aspect in [
			Window.CONTENT_SCALE_ASPECT_IGNORE,
			Window.CONTENT_SCALE_ASPECT_KEEP,
			Window.CONTENT_SCALE_ASPECT_EXPAND
		]:
			sizes.reverse()
			var factor = 1.5 if aspect == Window.CONTENT_SCALE_ASPECT_KEEP else 1.0
			with(
				window,
				{content_scale_mode = mode, content_scale_aspect = aspect, content_scale_factor = factor}
			)
			window.size = sizes[0]
			await frames(2)
			check_picture(await picture(), "mode %d, aspect %d" % [mode, aspect])


func test_a_scaled_and_turned_canvas_layer():
	var canvas = add(with(CanvasLayer.new(), {scale = Vector2(2, 1.5), offset = Vector2(33.3, -20)}))
	layer.reparent(canvas, false)
	check_picture(await picture())
	canvas.rotation = 0.2
	check_picture(await picture())


func test_a_layer_smaller_than_its_viewport():
	layer.set_anchors_preset(Control.PRESET_TOP_LEFT)
	with(layer, {position = Vector2(500.5, 200), size = Vector2(400, 300)})
	check_picture(await picture())


func test_a_sub_viewport_with_a_size_override():
	var viewport = with(SubViewport.new(), {size = Vector2i(900, 500), size_2d_override = Vector2i(500, 500)})
	add(viewport).render_target_update_mode = SubViewport.UPDATE_ALWAYS
	camera.reparent(viewport)
	layer.reparent(viewport, false)
	viewport.size_2d_override_stretch = true
	check_picture(await picture(viewport))


func test_a_low_resolution_picture_under_a_sharp_layer():
	var container = with(
		SubViewportContainer.new(), {stretch = true, stretch_shrink = 2, size = Vector2(1280, 720)}
	)
	move_child(add(container), 0)
	camera.reparent(add(SubViewport.new(), container))
	layer.camera = camera
	await frames()
	check_picture(await picture())


func test_split_screen():
	layer.free()
	for side in 2:
		var container = add(with(SubViewportContainer.new(), {stretch = true, size = Vector2(640, 720)}))
		container.position.x = side * 640
		var viewport = add(SubViewport.new(), container)
		add(with(make_camera(), {position = Vector3(side * 4, side, 0)}), viewport)
		add(with(IndicatorLayer.new(), {default_style = style}), viewport)
	add(Indicator3D.new(), ball)
	await frames()
	var image = await picture()
	for side in 2:
		check_picture(image, "side %d" % side, Rect2i(side * 640, 0, 640, 720))


func test_a_camera_switch_shows_in_its_own_frame():
	await picture()
	await frames()
	add(with(make_camera(), {position = Vector3(5, 0, 0)})).make_current()
	check_picture(await screenshot())


func test_things_that_tweens_move():
	for node in [ball, camera]:
		var tween = create_tween()
		tween.tween_property(node, "position:x", 4.0, 0.1)
		for frame in 3:
			check_picture(await picture(), node.get_class())
		tween.kill()


func test_physics_interpolation_wherever_things_are_moved():
	allow_log("outside physics process")
	# The engine loses a new node's first transform if interpolation comes on in the same frame.
	await frames(2)
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 25
	reset_physics_interpolation()
	await ticks(2)
	for node in [ball, camera]:
		for callback in ["_physics_process", "_process"]:
			var mover = add(
				(
					script_of(
						"extends Node\nvar node\nfunc %s(delta):\n\tnode.position.x += delta * 20" % callback
					)
					. new()
				)
			)
			mover.node = node
			for frame in 5:
				check_picture(await picture(), node.get_class() + " in " + callback)
			mover.free()


func test_while_paused():
	get_tree().paused = true
	camera.position.x = 3
	check_picture(await picture())


func test_ten_kilometres_from_the_origin():
	camera.position = Vector3(7071, 0, -7071)
	camera.rotation.y = 0.3
	ball.position = camera.transform * P
	check_picture(await picture())


func test_a_multimesh():
	var multimesh = with(
		MultiMesh.new(), {transform_format = MultiMesh.TRANSFORM_3D, mesh = ball.mesh, instance_count = 2}
	)
	for index in 2:
		multimesh.set_instance_transform(index, Transform3D(Basis(), Vector3(index * 3, index, 0)))
	ball.free()
	camera.set_orthogonal(10, 0.05, 100)
	style.projection_mode = IndicatorStyle.PROJECTION_COMPONENT_BOUNDING_BOX
	layer.add_indicator(add(with(MultiMeshInstance3D.new(), {multimesh = multimesh, position = P})))
	check_picture(await picture())


func test_things_that_are_moved_after_process():
	var remote = add(with(RemoteTransform3D.new(), {position = P, remote_path = ball.get_path()}))
	await get_tree().process_frame
	remote.position.x += 1.0
	check_picture(await screenshot(), "RemoteTransform3D")
	await frames()
	ball.position.y += 1.0
	check_picture(await screenshot(), "after every node")


func test_a_handle_that_a_tween_moves():
	var handle = with(layer.get_indicators()[0], {target = null, world_position = P})
	var tween = create_tween().set_parallel()
	tween.tween_property(ball, "position:x", 4.0, 0.1)
	tween.tween_property(handle, "world_position:x", 4.0, 0.1)
	for frame in 3:
		check_picture(await picture())


func test_things_that_are_moved_after_process_in_a_crowd():
	for index in 300:
		layer.add_indicator(node_at(Vector3.BACK))
	await test_things_that_are_moved_after_process()
