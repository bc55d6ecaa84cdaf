extends "res://tests/support/interaction_stage.gd"

var row: Array


func before_each():
	await super()
	door.free()
	row = [-30.0, -15.0, 0.0, 15.0, 30.0].map(at_angle)
	with(picker, {lock_action = bind(&"lock", [a_key(KEY_F)]), flick_enabled = true})
	await ticks(2)


func after_each():
	super()
	Events.stick(Vector2.ZERO)


func locked() -> int:
	await frames()
	return row.find(picker.get_focused()) if picker.is_locked() else -1


func test_the_action_toggles():
	for expected in [2, -1, 2]:
		Events.tap(KEY_F)
		equal(await locked(), expected)


func test_a_flick_of_the_stick_is_one_step_however_long_it_is_held():
	Events.stick(Vector2.RIGHT)
	equal(await locked(), -1, "a flick does not lock")
	Events.tap(KEY_F)
	Events.stick(Vector2(0.95, 0.1))
	equal(await locked(), 2, "nor does a stick that was already out move it")
	for case in [[[0.0, 0.5, 0.8, 1.0, 0.6, 1.0], 3], [[0.0, -0.4, 0.0], 3], [[-1.0, 0.0, -1.0], 1]]:
		for tilt in case[0]:
			Events.stick(Vector2(tilt, 0))
			await frames(10)
		equal(await locked(), case[1])


func test_a_sweep_of_the_mouse_is_one_step_and_a_drift_is_none():
	Events.tap(KEY_F)
	for case in [[2.0, 90, 2], [40.0, 30, 3], [-30.0, 3, 2]]:
		for frame in case[1]:
			Events.move(Vector2(case[0], 0))
			await frames()
		await frames(15)
		equal(await locked(), case[2])
	picker.flick_enabled = false
	Events.move(Vector2(300, 0))
	equal(await locked(), 2)


func test_it_moves_on_when_its_target_dies_with_no_unlock_between():
	picker.lock_next_on_loss = true
	row[1].free()
	Events.tap(KEY_F)
	var locks = record(picker.lock_changed)
	row[2].free()
	await frames()
	row[0].hide()
	row[3].hide()
	await frames()
	row[4].remove_from_group(&"focusable")
	await frames()
	equal(locks, [[row[3]], [row[4]], [null]])


func test_walking_away_from_a_target_is_not_its_death():
	picker.lock_next_on_loss = true
	Events.tap(KEY_F)
	row[2].position.z = -50.0
	await frames(90)
	equal(await locked(), -1)
