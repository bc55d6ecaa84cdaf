extends "res://tests/support/interaction_stage.gd"


func test_a_server_picks_for_a_camera_that_is_not_current():
	picker.camera = add(make_camera())
	camera.rotation.y = PI
	open.highlight_material = StandardMaterial3D.new()
	equal([await picked(), picker.interact()], [null, false])
	picker.require_current = false
	equal(await picked(), door)
	Events.tap(KEY_E)
	equal([opened, door.material_overlay], [[], null], "the host's keys and screen are not that player's")
	check(picker.interact())
	equal(opened, [[picker]])


func test_a_remote_chase_camera_stays_this_side_of_a_wall():
	var player = add(with(CharacterBody3D.new(), {position = Vector3(-0.8, -1.5, 0)}))
	var chase = add(with(ShoulderChaseCamera.new(), {pitch = 0.0}), player)
	solid_at(Vector3(0, 0, 2), Vector3(20, 20, 0.2))
	camera.make_current()
	with(picker, {camera = chase, require_current = false})
	await ticks(30)
	check(chase.global_position.z < 1.9, str(chase.global_position))
	equal(picker.get_focused(), door)


func test_each_local_player_has_a_pad_a_prompt_and_a_hold():
	picker.free()
	var one = add_player(0, {joypad_device = FocusPicker.JOYPAD_NONE})
	var two = add_player(1, {joypad_device = 1, keyboard_enabled = false})
	open.hold_time = 0.5
	await ticks(2)
	equal([await prompt(one), await prompt(two)], ["[E] Open", "[X] Open"])
	Events.pad_button(JOY_BUTTON_X, true, 0)
	Events.key(KEY_E, true)
	await frames(15)
	Events.pad_button(JOY_BUTTON_X, true, 1)
	Events.pad_button(JOY_BUTTON_X, false, 0)
	await frames(6)
	near(Vector2(one.get_hold_progress(), two.get_hold_progress()), Vector2(0.7, 0.2), 0.05)
	await frames(30)
	Events.pad_button(JOY_BUTTON_X, false, 1)
	equal([opened, await prompt(one)], [[[one], [two]], "[E] Open"])


func test_a_viewport_with_no_container_hears_the_window():
	picker.free()
	var viewport = add(with(SubViewport.new(), {size = Vector2i(640, 360)}))
	add(make_camera(), viewport)
	var inner = add(FocusPicker.new(), viewport)
	await ticks(3)
	Events.tap(KEY_E)
	equal(opened, [[inner]])
