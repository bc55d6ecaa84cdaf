extends "res://tests/support/player_stage.gd"
## What the picker and an interactable can be told, and what the picker asks of the camera.


func test_a_reset_waits_for_a_hold_and_for_a_prompt_under_the_crosshair():
	with(chase, {reset_mode = ShoulderChaseCamera.RESET_CARDINAL, reset_delay = 0.2, yaw = 0.05})
	await frames(60)
	near(chase.yaw, 0.05, 1e-4, "on the prompt")
	chase.yaw = 0.4
	open.hold_time = 1.0
	await frames(2)
	Events.key(KEY_E, true)
	await frames(58)
	near(chase.yaw, 0.4, 1e-4, "beside it, in a hold")
	await frames(90)
	equal(opened.size(), 1)
	near(chase.yaw, 0.0, 1e-4, "afterwards, and right across the prompt")


func test_a_picker_that_is_freed_holds_no_reset_back():
	with(chase, {reset_mode = ShoulderChaseCamera.RESET_CARDINAL, reset_delay = 0.2, yaw = 0.05})
	await frames(5)
	picker.free()
	await frames(60)
	near(chase.yaw, 0.0, 1e-4)


func test_a_line_that_is_not_available_stays_and_refuses():
	var refusals = record(open.refused)
	var starts = record(open.hold_started)
	with(open, {available = false, hold_time = 0.1})
	equal(await prompt(), "Open")
	open.unavailable_text = "Locked"
	equal(await prompt(), "Locked")
	Events.key(KEY_E, true)
	await frames(20)
	equal(
		[refusals, starts, picker.interact(), picker.interact(open), opened],
		[[[picker]], [], false, false, []]
	)
	open.available = true
	equal(await prompt(), "[E] Open")


func test_each_start_of_a_hold_has_one_end():
	open.hold_time = 0.2
	var told = []
	for each in ["hold_started", "hold_canceled", "activated"]:
		open.connect(each, func(_picker): told.append(each))
	var endings = [
		[frames.bind(20), "activated"],
		[picker.interact, "activated"],
		[Events.key.bind(KEY_E, false), "hold_canceled"],
		[open.set_available.bind(false), "hold_canceled"],
		[get_tree().set_pause.bind(true), "hold_canceled"],
		[picker.set_keyboard_enabled.bind(false), "hold_canceled"],
		[picker.queue_free, "hold_canceled"],
	]
	for ending in endings:
		get_tree().paused = false
		open.available = true
		picker.keyboard_enabled = true
		await frames(2)
		told.clear()
		Events.key(KEY_E, true)
		await frames(2)
		await ending[0].call()
		await frames(20)
		equal(told, ["hold_started", ending[1]], str(ending[0]))
		Events.key(KEY_E, false)


func test_the_default_action_is_for_lines_with_none():
	picker.default_action = bind(&"use", [a_key(KEY_F)])
	offer(door, {text = "Kick", action = bind(&"kick", [a_key(KEY_K)])})
	equal(await prompt(), "[F] Open\n[K] Kick")
	Events.tap(KEY_E)
	equal(opened, [])
	Events.tap(KEY_F)
	equal(opened.size(), 1)


func test_holds_can_be_made_shorter_or_into_presses():
	open.hold_time = 2.0
	for case in [[0.25, 28, 0], [0.25, 32, 1], [0.0, 0, 2]]:
		picker.hold_scale = case[0]
		Events.key(KEY_E, true)
		await frames(case[1])
		equal(opened.size(), case[2], str(case))
		Events.key(KEY_E, false)


func test_a_tap_goes_by_real_time():
	offer(door, {hold_time = 0.5})
	for case in [[5.0, 10, 1], [0.1, 30, 0], [0.0, 30, 0], [0.0, 5, 1]]:
		Engine.time_scale = case[0]
		opened.clear()
		await frames(3)
		Events.key(KEY_E, true)
		await frames(case[1])
		Events.key(KEY_E, false)
		equal(opened.size(), case[2], str(case))


func test_any_finger_taps_or_holds_once_whatever_device_the_click_is_bound_to():
	for device in [-1, 0, 32]:
		open.action = bind(&"use", [with(a_click(), {device = device})])
		opened.clear()
		for finger in 2:
			open.hold_time = finger * 0.1
			Events.touch(finger, true)
			await frames(10)
			equal([opened.size(), await prompt()], [finger + 1, "[Tap] Open"])
		Events.touch(1, false)
		Events.touch(0, false)


func test_nearest_needs_no_cone_and_favours_the_way_last_walked():
	picker.aim_mode = FocusPicker.AIM_NEAREST
	var behind = focusable(box_at(Vector3(0.8, 1.5, 2), Vector3(1, 1, 0.2)))
	for case in [[Vector2.DOWN, behind], [Vector2.UP, door]]:
		chase.get_move_direction(case[0])
		chase.get_move_direction(Vector2.ZERO)
		equal(await picked(), case[1])
	behind.position.z = 0.5
	behind.position.x = 0.0
	equal(await picked(), behind, "much nearer")


func test_lock_onto_takes_an_enemy_or_its_point_and_the_camera_follows():
	var locker = add_lock_on_picker()
	var enemy = enemy_at(Vector3(0, 0, 12))
	var points = [1.0, 1.7].map(
		func(y): return add(with(LockPoint3D.new(), {position = Vector3.UP * y}), enemy)
	)
	for point in points:
		check(locker.lock_onto(point))
		equal([locker.get_focused(), locker.get_lock_point(), chase.lock_on_target], [enemy, point, point])
	var refused = [door, enemy_at(Vector3(0, 0, 40)), with(enemy_at(Vector3.RIGHT), {visible = false}), null]
	equal(refused.map(locker.lock_onto), [false, false, false, false])
	await frames(90)
	check(locker.is_locked() and chase.is_position_in_frustum(points[1].global_position))
	locker.lock_camera = false
	equal(chase.lock_on_target, null)
	locker.lock_camera = true
	equal(chase.lock_on_target, points[1])
	locker.free()
	equal(chase.lock_on_target, null)


func test_unlocking_leaves_a_target_that_the_game_has_set():
	var locker = add_lock_on_picker()
	check(locker.lock_onto(enemy_at(Vector3(0, 0, -6))))
	chase.lock_on_target = door
	locker.unlock()
	equal(chase.lock_on_target, door)
