extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")
const Events := preload("res://tests/logic/camera/events.gd")
const ACTION := &"camera_test"

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


func after_each():
	Events.key(KEY_Q, false)
	for pad in 2:
		Events.stick(Vector2.ZERO, pad)
		Events.pad_button(JOY_BUTTON_X, false, pad)
	if InputMap.has_action(ACTION):
		Input.action_release(ACTION)
		InputMap.erase_action(ACTION)


## Gives a property an action that Q and any pad's X button press.
func _bind(property: String) -> void:
	if not InputMap.has_action(ACTION):
		InputMap.add_action(ACTION)
		var key = InputEventKey.new()
		key.keycode = KEY_Q
		InputMap.action_add_event(ACTION, key)
		var button = InputEventJoypadButton.new()
		button.device = -1
		button.button_index = JOY_BUTTON_X
		InputMap.action_add_event(ACTION, button)
	camera.set(property, ACTION)


func test_each_look_action_turns_its_own_way_while_held():
	var ways = {left = Vector2(1, 0), right = Vector2(-1, 0), up = Vector2(0, 1), down = Vector2(0, -1)}
	for way in ways:
		camera = Props.camera(player, {auto_update = false, current = true})
		_bind("look_%s_action" % way)
		Events.key(KEY_Q, true)
		Props.play(camera, 0.1)
		Events.key(KEY_Q, false)
		Props.play(camera, 0.1)
		near(Vector2(camera.yaw, camera.pitch), ways[way] * deg_to_rad(18))


func test_an_action_replaces_the_stick_or_wheel_only_in_its_own_direction():
	_bind("look_left_action")
	_bind("zoom_in_action")
	Events.stick(Vector2.LEFT)
	Events.click(MOUSE_BUTTON_WHEEL_UP)
	Props.play(camera, 0.1)
	near(Vector2(camera.yaw, camera.distance), Vector2(0, 5))
	Events.stick(Vector2.RIGHT)
	Events.click(MOUSE_BUTTON_WHEEL_DOWN)
	Props.play(camera, 0.1)
	near(Vector2(camera.yaw, camera.distance), Vector2(deg_to_rad(-18), 5.5))


func test_a_zoom_action_steps_once_and_goes_on_while_held():
	_bind("zoom_out_action")
	Events.key(KEY_Q, true)
	Props.play(camera, 0.2)
	near(camera.distance, 5.5)
	Props.play(camera, 0.5)
	check(camera.distance > 6.5)


func test_a_swap_happens_once_for_each_press():
	_bind("swap_shoulder_action")
	var heard = []
	camera.shoulder_changed.connect(heard.append)
	Events.key(KEY_Q, true)
	Props.play(camera, 0.1)
	Events.key(KEY_Q, false)
	Props.play(camera, 0.1)
	Events.tap(KEY_Q)
	Props.play(camera, 0.1)
	equal(heard, [1, 0])


func test_the_reset_action_resets():
	_bind("reset_action")
	camera.yaw = 0.3
	Events.tap(KEY_Q)
	check(camera.is_resetting())


func test_the_aim_action_writes_only_on_press_and_release():
	_bind("aim_action")
	camera.aiming = true
	Props.play(camera, 0.1)
	check(camera.aiming)
	Events.tap(KEY_Q)
	check(not camera.aiming)
	Events.key(KEY_Q, true)
	check(camera.aiming)
	camera.aiming = false
	Props.play(camera, 0.1)
	check(not camera.aiming)


func test_an_aim_released_during_a_pause_does_not_stick():
	_bind("aim_action")
	Events.key(KEY_Q, true)
	get_tree().paused = true
	Events.key(KEY_Q, false)
	get_tree().paused = false
	Props.play(camera, 0.1)
	check(not camera.aiming)


func test_a_consumed_press_does_nothing_although_input_has_it():
	_bind("aim_action")
	add(Events.Menu.new())
	Events.key(KEY_Q, true)
	Props.play(camera, 0.1)
	check(Input.is_action_pressed(ACTION) and not camera.aiming)


func test_an_action_pressed_by_a_script_counts_only_with_any_pad():
	_bind("aim_action")
	for device in [ShoulderChaseCamera.JOYPAD_ANY, ShoulderChaseCamera.JOYPAD_NONE, 1]:
		camera.joypad_device = device
		Input.action_press(ACTION)
		camera.advance(0.01)
		equal(camera.aiming, device == ShoulderChaseCamera.JOYPAD_ANY)
		Input.action_release(ACTION)
		camera.advance(0.01)
		check(not camera.aiming)


func test_the_pad_filters_actions_and_the_keyboard_passes():
	_bind("aim_action")
	for case in [[0, false], [ShoulderChaseCamera.JOYPAD_NONE, false], [1, true]]:
		camera.joypad_device = case[0]
		Events.pad_button(JOY_BUTTON_X, true, 1)
		Props.play(camera, 0.1)
		equal(camera.aiming, case[1])
		Events.pad_button(JOY_BUTTON_X, false, 1)
		Events.key(KEY_Q, true)
		check(camera.aiming)
		Events.key(KEY_Q, false)


func test_another_pads_press_from_before_the_camera_came_does_not_count():
	_bind("aim_action")
	Events.pad_button(JOY_BUTTON_X, true, 1)
	camera = Props.camera(player, {current = true, joypad_device = 0, aim_action = ACTION})
	await frames(2)
	check(not camera.aiming)


func test_a_missing_action_gets_one_warning_and_works_once_it_is_added():
	expect_log('ShoulderChaseCamera.aim_action: there is no action "camera_test"')
	for i in 5:
		camera.aim_action = ACTION
		Events.tap(KEY_Q)
		camera.advance(0.01)
	_bind("aim_action")
	Events.key(KEY_Q, true)
	check(camera.aiming)


func test_a_second_missing_action_gets_its_own_warning():
	for action in ["no_such", "nor_such"]:
		expect_log(action)
		camera.reset_action = action
		Props.play(camera, 0.1)


func test_one_keys_release_does_not_undo_anothers_press():
	_bind("aim_action")
	var second = InputEventKey.new()
	second.keycode = KEY_Z
	InputMap.action_add_event(ACTION, second)
	for step in [[KEY_Q, true, true], [KEY_Z, true, true], [KEY_Q, false, true], [KEY_Z, false, false]]:
		Events.key(step[0], step[1])
		equal(camera.aiming, step[2])
