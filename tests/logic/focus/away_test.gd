extends "res://tests/support/player_stage.gd"
## Cutscenes and pauses.


## Whether the prompt is on the screen, and whether its key works.
func prompt_state() -> Array:
	await frames(20)
	opened.clear()
	Events.tap(KEY_E)
	return [shown_markers().size() == 1, picker.get_tip() != null, opened.size() == 1]


func test_a_prompt_is_shown_and_live_only_in_play():
	var pause_and_cut = func():
		get_tree().paused = true
		shot.make_current()
	var go_on = func():
		get_tree().paused = false
		player.process_mode = PROCESS_MODE_INHERIT
		chase.make_current()
		chase.snap()
	var stops = {
		"a blend that has only begun": chase.blend_to.bind(shot, 60.0),
		"a blend that has arrived": chase.blend_to.bind(shot, 0.1),
		"a blend on its way back": chase.blend_from.bind(shot, 60.0),
		"a cut": shot.make_current,
		"a pause": get_tree().set_pause.bind(true),
		"a pause and a cut": pause_and_cut,
		"a disabled player": player.set_process_mode.bind(PROCESS_MODE_DISABLED),
	}
	for stop in stops:
		equal(await prompt_state(), [true, true, true], "before " + stop)
		stops[stop].call()
		equal(await prompt_state(), [false, false, false], stop)
		chase.blend_from(shot, 0.0)
		go_on.call()


func test_a_second_press_in_the_frame_that_starts_a_dialogue_does_nothing():
	open.activated.connect(func(_picker): chase.blend_to(shot, 1.0))
	Events.tap(KEY_E)
	Events.tap(KEY_E)
	equal([opened.size(), picker.interact()], [1, false])


func test_a_cut_in_a_pause_takes_the_focus_and_a_plain_pause_keeps_it_and_the_tip():
	var tip = with(picker.get_tip(), {scale = 2.0})
	get_tree().paused = true
	await frames(5)
	equal(picker.get_focused(), door)
	get_tree().paused = false
	await frames()
	equal(picker.get_tip(), tip)
	var exits = record(open.focus_exited)
	get_tree().paused = true
	await frames(5)
	shot.make_current()
	await frames(2)
	equal([picker.get_focused(), exits], [null, [[picker]]])


func test_a_lock_waits_through_a_finisher_with_its_grace_time_stopped():
	var locker = add_lock_on_picker()
	var enemy = enemy_at(Vector3(3, 0, -6))
	door.free()
	await ticks(2)
	check(locker.lock())
	var locks = record(locker.lock_changed)
	chase.blend_to(shot, 0.2)
	enemy.position.z = -90.0
	await frames(180)
	equal([locker.is_locked(), shown_markers(), locker.cycle(Vector2.LEFT)], [true, [], false])
	enemy.position.z = -6.0
	chase.blend_from(shot, 0.2)
	await frames(40)
	equal([locks, chase.lock_on_target, shown_markers().size()], [[], enemy, 1])


func test_the_camera_does_not_come_back_from_a_finisher_to_the_corpse():
	var locker = add_lock_on_picker()
	var enemies = [Vector3(0.8, 0, -4), Vector3(-3, 0, 1), Vector3(0, 0, -20)].map(enemy_at)
	check(locker.lock_onto(enemies[0]))
	chase.blend_to(shot, 0.1)
	for case in [[0, true, enemies[1]], [1, false, null]]:
		locker.lock_next_on_loss = case[1]
		enemies[case[0]].remove_from_group(&"enemies")
		await ticks(10)
		equal([locker.get_focused(), chase.lock_on_target], [case[2], case[2]])


func test_distances_are_from_the_player_under_any_camera():
	var goal = layer.add_indicator_at(Vector3(20, 1.5, 0))
	shot.make_current()
	for mode in [PROCESS_MODE_INHERIT, PROCESS_MODE_DISABLED]:
		player.process_mode = mode
		player.position.x += 5.0
		await frames(3)
		near(goal.get_distance(), 20.0 - player.position.x, 0.01)
	player.free()
	await frames(2)
	near(goal.get_distance(), shot.position.distance_to(goal.world_position), 0.01, "with no player")


func test_a_picker_that_is_not_the_players_goes_on_under_another_camera():
	var others = [add(FocusPicker.new()), add(with(FocusPicker.new(), {camera = shot}), player)]
	shot.look_at_from_position(door.position + Vector3.FORWARD * 2.0, door.position)
	shot.make_current()
	await ticks(2)
	equal((others + [picker]).map(func(each): return each.get_focused()), [door, door, null])


func test_the_tip_goes_to_the_hud_that_can_be_seen():
	var hidden = add(with(CanvasLayer.new(), {visible = false}))
	move_child(hidden, 0)
	var remote = add(IndicatorLayer.new(), hidden)
	await frames(20)
	equal([shown_markers().size(), remote.get_indicator_count()], [1, 0])
