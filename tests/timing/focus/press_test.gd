extends "res://tests/support/interaction_stage.gd"


func test_a_press_is_one_activation_however_long_or_short():
	Events.tap(KEY_E)
	Events.key(KEY_E, true)
	await ticks(30)
	equal(opened.size(), 2)


func test_a_hold_takes_its_time_to_within_a_frame():
	open.hold_time = 1.0
	await frames()
	Events.key(KEY_E, true)
	var elapsed = 0.0
	while opened.is_empty() and elapsed < 2.0:
		await frames()
		elapsed += get_process_delta_time()
	near(elapsed, 1.0, get_process_delta_time())
