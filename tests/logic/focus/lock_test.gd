extends "res://tests/support/focus_stage.gd"


func test_a_lock_ignores_the_angle_and_rivals_until_unlocked():
	check(not picker.lock())
	var node = at_angle(10.0)
	var locks = record(picker.lock_changed)
	check(picker.lock() and picker.lock() and picker.is_locked())
	camera.rotation_degrees.y = 170
	var rival = at_angle(-170.0, 2.0, {focus_priority = 9})
	await frames(90)
	equal(picker.get_focused(), node)
	picker.unlock()
	picker.unlock()
	equal([locks, await picked()], [[[node], [null]], rival])


func test_locking_has_its_own_reach_and_a_grace_time():
	picker.lock_distance = 20.0
	var node = at_angle(0.0, 15.0)
	equal(await picked(), null)
	check(picker.lock())
	for case in [[-25.0, 55, true], [-15.0, 1, true], [-25.0, 55, true], [-25.0, 10, false]]:
		node.position.z = case[0]
		await frames(case[1])
		equal(picker.is_locked(), case[2], str(case))


func test_a_lock_ends_at_once_when_its_node_is_no_candidate():
	var endings = [
		func(node): node.free(),
		func(node): node.hide(),
		func(node): node.remove_from_group(&"focusable"),
		func(node): node.set_meta("focus_enabled", false),
	]
	var locks = record(picker.lock_changed)
	for ending in endings:
		var node = at_angle(0.0)
		picker.lock()
		ending.call(node)
		await frames()
		equal([picker.is_locked(), locks.back()], [false, [null]])
	equal(locks.size(), 8)


func test_cycling_goes_by_the_screen_and_beyond_the_cone():
	var row = [-50.0, -10.0, 0.0, 20.0].map(at_angle)
	var above = focusable(node_at(Vector3(0, 1, -2)))
	at_angle(-80.0)
	picker.lock()
	var locks = record(picker.lock_changed)
	var ways = (
		[Vector2.UP, Vector2.DOWN, Vector2.RIGHT, Vector2.RIGHT]
		+ [Vector2.LEFT, Vector2.LEFT, Vector2.LEFT, Vector2.LEFT]
	)
	equal(ways.map(picker.cycle), [true, true, true, false, true, true, true, false])
	equal(locks, [[above], [row[2]], [row[3]], [row[2]], [row[1]], [row[0]]])


func test_one_signal_connects_it_to_the_camera():
	var chase = add(ShoulderChaseCamera.new(), node_at(Vector3.ZERO))
	chase.make_current()
	picker.lock_changed.connect(chase.set_lock_on_target)
	var enemy = focusable(box_at(Vector3(1, 1, -3)))
	await frames()
	check(picker.lock() and chase.lock_on_target == enemy)
	enemy.position = Vector3(-3, 1, 1)
	await frames(40)
	check(picker.is_locked() and chase.is_position_in_frustum(enemy.position))
	enemy.free()
	await frames()
	equal(chase.lock_on_target, null)


func test_the_grace_time_can_be_changed():
	picker.lock_grace_time = 0.1
	var node = at_angle(0.0)
	picker.lock()
	node.position.z = -25.0
	picker.advance(0.09)
	check(picker.is_locked())
	picker.advance(0.02)
	check(not picker.is_locked())
