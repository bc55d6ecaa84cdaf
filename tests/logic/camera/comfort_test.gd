extends "res://tests/support/player_stage.gd"
## Recentring, and what an options menu offers.


func test_recentring_is_quick_from_any_angle_and_does_not_steer():
	player.rotation.y = 0.3
	for mode in 4:
		with(chase, {reset_mode = mode, yaw = 3.4, pitch = 0.5})
		chase.get_move_direction(Vector2.ZERO)
		var way = chase.get_move_direction(Vector2.UP)
		chase.recenter()
		for frame in 48:
			var before = chase.yaw
			await frames()
			check(absf(angle_difference(before, chase.yaw)) < 0.15)
			near(chase.get_move_direction(Vector2.UP), way)
		near(Vector2(chase.yaw, chase.pitch), Vector2(0.3, chase.reset_pitch))


func test_the_locks_button_recentres_only_with_nothing_to_lock():
	var locker = with(add_lock_on_picker(), {lock_action = bind(&"lock", [a_key(KEY_F)])})
	chase.recenter_action = &"lock"
	for index in [0, -1]:
		player.move_child(locker, index)
		player.rotation.y = 1.0
		var enemy = enemy_at(Vector3(0, 0, -8))
		chase.yaw = 0.0
		for is_locked in [true, false]:
			await ticks(2)
			Events.tap(KEY_F)
			await frames(60)
			check(locker.is_locked() == is_locked and absf(chase.yaw) < 0.2)
		enemy.free()
		Events.tap(KEY_F)
		await frames(48)
		near(chase.yaw, 1.0)


func test_it_can_start_behind_a_player_that_a_script_has_turned():
	var other = Props.player(self)
	var started = Props.camera(other, {start_recentered = true, yaw = 0.5})
	other.rotation.y = 2.0
	await frames()
	near(started.global_rotation.y, 2.0)
	other.rotation.y = 0.0
	await frames(5)
	near(started.yaw, 2.0)


func test_aiming_can_be_a_toggle():
	with(chase, {aim_action = bind(&"aim", [a_key(KEY_F)]), aim_toggle = true})
	for expected in [true, false, true]:
		Events.tap(KEY_F)
		await frames(2)
		equal(chase.aiming, expected)
	chase.aim_toggle = false
	check(not chase.aiming, "no button is down")


func test_looking_up_and_down_can_be_slower():
	chase.look_y_scale = 0.5
	Events.click()
	Events.move(Vector2(100, 100))
	near(Vector2(chase.yaw, chase.pitch), Vector2(-0.2, -0.1))


func test_motion_scale_takes_away_shake_and_profiles_but_not_the_aim():
	chase.add_profile(with(ShoulderChaseProfile.new(), {fov_scale = 1.2, roll = 0.2}))
	for case in [[0.5, false, 82.5, 0.1], [0.0, false, 75.0, 0.0], [0.0, true, 52.5, 0.0]]:
		with(chase, {motion_scale = case[0], aiming = case[1]})
		chase.snap()
		near(
			Vector3(chase.fov, chase.global_rotation.z, chase.get_base_fov()), Vector3(case[2], case[3], 75.0)
		)
	chase.add_shake(1.0)
	await frames(2)
	near(chase.global_rotation, Vector3.ZERO, 1e-6)


func test_the_picture_eases_to_what_a_pause_menu_changes():
	get_tree().paused = true
	await frames(3)
	chase.shoulder = ShoulderChaseCamera.SHOULDER_LEFT
	chase.add_profile(with(ShoulderChaseProfile.new(), {distance_scale = 0.5}))
	await frames(8)
	check(chase.global_position.z > 2.6 and chase.global_position.z < 4.9)
	await frames(30)
	near(chase.global_position, Vector3(-0.8, 1.5, 2.5))


func test_a_blend_that_is_interrupted_keeps_its_speed():
	var second = add(with(Camera3D.new(), {position = Vector3(9, 3, -12)}))
	chase.blend_to(shot, 1.0)
	var steps = []
	for frame in 31:
		if frame == 30:
			chase.blend_to(second, 1.0)
		var before = chase.global_position
		await frames()
		steps.append(chase.global_position - before)
	check(steps[29].length() > 0.3)
	near(steps[30], steps[29], 0.04)
