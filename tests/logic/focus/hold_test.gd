extends "res://tests/support/interaction_stage.gd"


func before_each():
	await super()
	open.hold_time = 0.5


func after_each():
	super()
	get_tree().paused = false


func test_it_shows_progress_and_activates_once():
	Events.key(KEY_E, true)
	await frames(15)
	near(picker.get_hold_progress(), 0.5, 0.04)
	near(picker.get_tip().value, 0.5, 0.04)
	equal(opened, [])
	await frames(90)
	equal([opened, picker.get_hold_progress()], [[[picker]], 0.0])


func test_whatever_ends_it_needs_a_fresh_press():
	var pause = func(is_on): get_tree().paused = is_on
	var leave = func(is_on):
		var what = NOTIFICATION_WM_WINDOW_FOCUS_OUT if is_on else NOTIFICATION_WM_WINDOW_FOCUS_IN
		get_tree().root.propagate_notification(what)
	var endings = {
		"looking away": func(is_on): camera.rotation.y = PI * int(is_on),
		"disabling": func(is_on): open.enabled = not is_on,
		"no input": func(is_on): picker.input_enabled = not is_on,
		"a pause": pause,
		"another window": leave,
	}
	for ending in endings:
		Events.key(KEY_E, true)
		await frames(10)
		check(picker.get_hold_progress() > 0.2, ending)
		for is_on in [true, false]:
			endings[ending].call(is_on)
			await frames(2)
		await frames(40)
		equal([opened, picker.get_hold_progress(), picker.get_focused()], [[], 0.0, door], ending)
		Events.key(KEY_E, false)


func test_a_release_ends_it_even_if_a_menu_takes_that():
	Events.key(KEY_E, true)
	await frames(20)
	add(Events.Menu.new())
	Events.key(KEY_E, false)
	await frames(40)
	equal(opened, [])


func test_unplugging_the_pad_ends_it():
	Events.pad_button(JOY_BUTTON_X, true, 2)
	await frames(10)
	check(picker.get_hold_progress() > 0.2)
	Input.joy_connection_changed.emit(2, false)
	await frames(40)
	Events.pad_button(JOY_BUTTON_X, false, 2)
	equal(opened, [])


func test_it_does_not_pass_to_the_next_thing():
	var next = box_at(Vector3(2, 0, 0))
	var others = record(offer(next, {hold_time = 0.2}).activated)
	Events.key(KEY_E, true)
	await frames(20)
	camera.rotation.y = -PI / 2.0
	await frames(40)
	equal([picker.get_focused(), opened, others], [next, [], []])


func test_one_key_may_have_a_tap_and_a_hold():
	var knocks = record(offer(door, {text = "Knock"}).activated)
	await frames()
	for case in [[5, 1, 0], [22, 1, 0], [40, 1, 1]]:
		Events.key(KEY_E, true)
		await frames(case[0])
		Events.key(KEY_E, false)
		equal([knocks.size(), opened.size()], case.slice(1), "%d frames" % case[0])
