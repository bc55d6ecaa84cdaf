extends "res://tests/support/camera_stage.gd"
## Walls, while the camera changes target or blends, and while the origin shifts.


func test_neither_target_blocks_on_the_way_to_a_car():
	begin({target_blend_time = 1.0, pitch = 0.0, shoulder = ShoulderChaseCamera.SHOULDER_CENTER})
	camera.see_through_characters = false
	var car = Props.box(player.get_parent(), Vector3(0, 0, -4), Vector3(2, 5, 3), CharacterBody3D.new())
	await settle()
	var before = camera.global_position
	camera.target = car
	for frame in 60:
		camera.advance(1.0 / 60.0)
		near(camera.global_position, before.lerp(Vector3(0, 1.5, 1), smoothstep(0, 60, frame + 1)))
	camera.target = null
	play(1.0)
	near(camera.global_position, before)
	camera.yaw = PI
	play(1.0)
	check(boom() < 2.5, "afterwards the car blocks again")


func test_a_blend_ends_where_collision_has_the_camera():
	box(Vector3(0, 2, 2.5), Vector3(6, 4, 1))
	var shot = add(Camera3D.new())
	shot.position = Vector3(4, 2, -3)
	await settle()
	var at_rest = camera.global_position
	shot.make_current()
	play(0.2)
	camera.blend_from(shot, 0.5)
	play(0.5)
	check(at_rest.z < 2.0)
	near(camera.global_position, at_rest, 0.01)


func test_a_second_chase_camera_has_its_collision_before_it_is_current():
	box(Vector3(20, 2, 2.5), Vector3(6, 4, 1))
	var second = Props.camera(Props.player(self, Vector3(20, 0, 0)))
	camera.auto_update = true
	await settle()
	camera.blend_to(second, 0.5)
	await camera.blend_finished
	var last = camera.global_position
	await frames(2)
	check(second.current and last.z < 2.0)
	near(second.global_position, last, 0.01)


func test_a_blend_through_a_wall_is_never_drawn_from_inside_it():
	for of_triangles in [false, true]:
		begin()
		box(Vector3(4, 20, 0), Vector3(0.6, 40, 80), Basis.IDENTITY, of_triangles)
		var shot = add(Camera3D.new())
		shot.position = Vector3(8, 2, 3)
		await settle()
		camera.blend_to(shot, 2.0)
		while camera.is_blending():
			camera.advance(step)
			judge.watch_flight(camera)
		equal(judge.clipped_frames, 0)
		shot.free()


func test_a_shot_from_inside_a_crate_is_reached_smoothly_and_the_wall_before_it_is_still_kept_out_of():
	box(Vector3(6, 20, 0), Vector3(0.6, 40, 80))
	var shot = add(Camera3D.new())
	shot.position = Vector3(9, 2, 3)
	Props.box(player.get_parent(), shot.position, Vector3.ONE * 1.5)
	await settle()
	camera.blend_to(shot, 2.0)
	while camera.is_blending():
		var before = camera.global_position
		camera.advance(step)
		judge.watch_flight(camera)
		if before.x > 7.0:
			near(camera.global_position, before, 0.4)
	equal(judge.clipped_frames, 0)
	near(camera.global_position, shot.position)


func test_a_shifted_origin_does_not_show():
	camera.horizontal_half_life = 0.2
	box(Vector3(0, 2, 3), Vector3(60, 4, 1))
	await settle()
	var level = player.get_parent()
	var places = []
	for frame in 60:
		await get_tree().process_frame
		player.position.x += 0.05
		if frame in [40, 50]:
			var offset = Vector3(-500, 3, 0.7) if frame == 40 else Vector3(0, 0, 1.5)
			level.position += offset
			camera.shift_origin(offset)
			near(level.to_local(camera.global_position), places.back(), 0.001, "at once")
		camera.advance(step)
		places.append(level.to_local(camera.global_position))
	check(player.position.x - camera.get_pivot_position().x + level.position.x > 0.2, "it still trails")
	for frame in range(39, 60):
		near(places[frame] - places[frame - 1], Vector3(0.05, 0, 0), 0.02, str(frame))
