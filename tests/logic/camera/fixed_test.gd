extends "res://tests/support/player_stage.gd"
## Rooms' cameras. The shot looks back at the player, from the north.

const OWN = Vector3(0.8, 1.5, 5.0)


## The longest move of the picture in one frame.
func longest_step(count: int) -> float:
	var longest = 0.0
	for frame in count:
		var before = shown().global_position
		await frames()
		longest = maxf(longest, before.distance_to(shown().global_position))
	return longest


func room(at: Vector3, fixed: Camera3D) -> ShoulderChaseZone3D:
	return Props.box(self, at, Vector3(4, 4, 4), with(ShoulderChaseZone3D.new(), {fixed_camera = fixed}))


func test_the_picture_blends_there_on_to_another_and_back():
	var second = add(with(Camera3D.new(), {position = Vector3(9, 3, 0)}))
	var finishes = record(chase.blend_finished)
	for fixed in [shot, second, null]:
		chase.fixed_camera = fixed
		check(await longest_step(28) < 1.2 and chase.is_blending())
		check(await longest_step(5) < 0.3 and not chase.is_blending())
		equal(shown(), fixed if fixed else chase)
	near(chase.global_position, OWN)
	equal(finishes.size(), 3)


func test_it_blends_back_from_one_that_is_freed():
	chase.fixed_camera = shot
	await frames(40)
	var place = shot.position
	shot.free()
	await frames()
	equal(shown(), chase)
	near(chase.global_position, place, 0.2)
	check(await longest_step(35) < 1.2)
	near(chase.global_position, OWN)


func test_a_held_direction_keeps_its_way_and_a_new_one_goes_by_the_picture():
	for time in [0.0, 0.5]:
		chase.fixed_blend_time = time
		for case in [[shot, Vector3.FORWARD, Vector3.BACK], [null, Vector3.BACK, Vector3.FORWARD]]:
			chase.get_move_direction(Vector2.UP)
			chase.fixed_camera = case[0]
			for frame in 40:
				near(chase.get_move_direction(Vector2.UP), case[1])
				await frames()
			chase.get_move_direction(Vector2.ZERO)
			near(chase.get_move_direction(Vector2.UP), case[2])
			near(-chase.get_flat_basis().z, case[2])


func test_under_one_that_looks_straight_down_forward_is_up_the_picture():
	shot.rotation_degrees = Vector3(-90, 90, 0)
	chase.fixed_camera = shot
	near(chase.get_move_direction(Vector2.UP), Vector3.LEFT)


func test_play_goes_on_by_nearness_and_the_hidden_view_is_left_alone():
	var locker = add_lock_on_picker()
	var enemies = [-3.0, 5.0].map(func(x): return enemy_at(Vector3(x, 0, 2)))
	shot.rotation.y += 0.5
	chase.fixed_camera = shot
	door.position = Vector3(0, 1, 2)
	Events.stick(Vector2.RIGHT)
	Events.click(MOUSE_BUTTON_WHEEL_UP)
	await frames(40)
	Events.stick(Vector2.ZERO)
	equal([chase.yaw, chase.distance], [0.0, 5.0])
	Events.tap(KEY_E)
	equal([opened.size(), shown_markers().size()], [1, 1])
	check(locker.lock() and locker.get_focused() == enemies[0])
	check(locker.cycle(Vector2.LEFT) and locker.get_focused() == enemies[1], "east is left in this picture")


func test_a_pointer_still_points():
	picker.aim_mode = FocusPicker.AIM_POINTER
	picker.max_angle = 0.02
	chase.fixed_camera = shot
	await frames(40)
	for case in [[Vector2(100, 100), null], [shot.unproject_position(door.position), door]]:
		Events.move(Vector2.ONE, case[0])
		equal(await picked(), case[1])


func test_a_cutscene_returns_to_the_room():
	var scene_shot = add(with(Camera3D.new(), {position = Vector3(0, 3, -10)}))
	chase.fixed_camera = shot
	await frames(40)
	chase.blend_to(scene_shot, 0.3)
	check(await longest_step(30) < 0.3)
	equal([shown(), picker.get_focused()], [scene_shot, null])
	chase.blend_from(scene_shot, 0.3)
	check(await longest_step(10) < 0.3 and picker.get_focused() == null)
	check(await longest_step(20) < 0.3)
	equal([shown(), picker.get_focused()], [shot, door])


func test_it_never_takes_the_picture_from_the_game():
	chase.fixed_camera = shot
	await frames(40)
	camera.make_current()
	for fixed in [shot, null, shot]:
		chase.fixed_camera = fixed
		await frames(40)
		equal([shown(), picker.get_focused()], [camera, null])
	chase.make_current()
	await frames()
	equal([shown(), picker.get_focused()], [shot, door])


func test_the_zone_entered_last_wins_and_a_teleport_cuts():
	var second = add(with(Camera3D.new(), {position = Vector3(9, 3, 0)}))
	room(Vector3(20, 0, 0), shot)
	room(Vector3(23, 0, 0), second)
	player.position.x = 19.0
	await frames()
	equal(shown(), shot)
	for case in [[21.5, second], [19.0, shot], [24.0, second], [21.5, shot], [16.0, chase]]:
		player.position.x = case[0]
		await ticks(40)
		equal(shown(), case[1], str(case[0]))


func test_another_player_in_the_same_room_does_not_take_the_picture():
	room(Vector3.ZERO, shot)
	var other = Props.player(self, Vector3.RIGHT)
	Props.camera(other)
	await ticks(40)
	other.position.x = 8.0
	await ticks(40)
	equal(shown(), shot)


func test_in_split_screen_it_keeps_to_the_pose_of_a_camera_that_is_not_in_its_viewport():
	var viewport = add(SubViewport.new())
	var inner = Props.camera(viewport, {target = player, fixed_camera = with(shot, {fov = 40.0})})
	await frames(3)
	equal([viewport.get_camera_3d(), shown()], [inner, chase])
	near(inner.global_position, shot.position)
	near(inner.fov, 40.0)


func test_one_that_would_move_with_it_gets_an_error():
	expect_log("ShoulderChaseCamera.fixed_camera: it is this camera, or is under it")
	chase.fixed_camera = add(Camera3D.new(), chase)
	await frames(40)
	near(shown().global_position, OWN)
