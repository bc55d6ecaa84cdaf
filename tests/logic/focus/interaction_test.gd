extends "res://tests/support/interaction_stage.gd"

const LISTENER = """extends Node
var presses = 0
func _unhandled_input(event): presses += int(event.is_pressed())
"""


func test_e_or_x_activates_what_is_focused_and_nothing_else():
	var other = record(offer(box_at(Vector3(0.9, 0, -2), Vector3.ONE * 0.2)).activated)
	var interactions = record(picker.interacted)
	equal(await picked(), door)
	Events.tap(KEY_F)
	tap_pad(JOY_BUTTON_A)
	equal(opened, [])
	Events.tap(KEY_E)
	tap_pad(JOY_BUTTON_X, 3)
	equal([opened, interactions, other], [[[picker], [picker]], [[open], [open]], []])


func test_an_action_replaces_the_usual_key():
	open.action = bind(&"use", [a_key(KEY_F)])
	await frames()
	Events.tap(KEY_E)
	equal(opened.size(), 0)
	Events.tap(KEY_F)
	Events.send(with(InputEventAction.new(), {action = &"use", pressed = true}))
	equal(opened.size(), 2)


func test_a_key_that_repeats_or_a_trigger_that_trembles_is_one_press():
	open.action = bind(&"use", [a_key(KEY_F), a_trigger()])
	Events.key(KEY_F, true)
	for i in 3:
		Events.send(a_key(KEY_F, {pressed = true, echo = true, device = 0}))
		await frames()
	equal(opened.size(), 1)
	for pull in [0.3, 0.55, 0.45, 0.6, 1.0, 0.9, 0.0]:
		Events.axis(JOY_AXIS_TRIGGER_RIGHT, pull)
	equal(opened.size(), 2)
	for pull in [1.0, 0.0]:
		Events.axis(JOY_AXIS_TRIGGER_RIGHT, pull)
	equal(opened.size(), 3)


func test_it_consumes_only_what_it_uses_and_a_menu_comes_first():
	var game = add(script_of(LISTENER).new())
	move_child(game, 0)
	Events.tap(KEY_E)
	equal([game.presses, opened.size()], [0, 1])
	Events.tap(KEY_F)
	var menu = add(Events.Menu.new())
	Events.tap(KEY_E)
	menu.free()
	camera.rotation.y = PI
	await frames()
	Events.tap(KEY_E)
	equal([game.presses, opened.size()], [2, 1])


func test_typing_an_e_opens_nothing():
	var field = add(LineEdit.new())
	field.grab_focus()
	Events.send(a_key(KEY_E, {keycode = KEY_E, unicode = 101, pressed = true, device = 0}))
	equal([field.text, opened], ["e", []])


func test_a_press_is_used_once_by_two_lines_and_two_pickers():
	var second = record(offer(door, {text = "Kick"}).activated)
	add(FocusPicker.new())
	await frames(2)
	Events.tap(KEY_E)
	equal([opened.size(), second.size()], [1, 0])


func test_a_modifier_chooses_a_line_and_running_with_shift_still_opens():
	var kicked = record(
		offer(door, {action = bind(&"kick", [a_key(KEY_E, {ctrl_pressed = true})])}).activated
	)
	await frames()
	for case in [[{ctrl_pressed = true}, 0, 1], [{}, 1, 1], [{shift_pressed = true}, 2, 1]]:
		Events.send(with(a_key(KEY_E, case[0]), {pressed = true}))
		Events.key(KEY_E, false)
		equal([opened.size(), kicked.size()], case.slice(1))


func test_the_parent_is_a_candidate_only_while_it_has_something_to_offer():
	var signals = [record(open.focus_entered), record(open.focus_exited)]
	open.enabled = false
	equal([await picked(), door.get_groups()], [null, []])
	open.enabled = true
	equal(await picked(), door)
	open.group = &"other"
	equal([await picked(), door.is_in_group(&"other")], [null, true])
	equal(signals, [[[picker]], [[picker], [picker]]])
	door.add_to_group(&"focusable")
	open.group = &"focusable"
	open.free()
	equal(await picked(), door, "the game's own membership stays")


func test_a_copy_or_a_moved_one_speaks_for_its_new_parent():
	var copy = add(door.duplicate())
	door.position.x = 50.0
	equal([await picked(), await prompt()], [copy, "[E] Open"])
	copy.get_child(0).free()
	equal(await picked(), null)
	open.reparent(copy)
	equal([await picked(), door.is_in_group(&"focusable")], [copy, false])


func test_a_pickup_is_taken_once_by_two_presses_in_a_frame():
	open.activated.connect(door.queue_free.unbind(1))
	Events.tap(KEY_E)
	Events.tap(KEY_E)
	check(not picker.interact())
	equal([opened.size(), await prompt()], [1, ""])


func test_a_handler_may_free_the_object_the_picker_or_the_scene():
	door.free()
	picker.free()
	for hold_time in [0.0, 0.05]:
		for victim in ["Thing", "Picker", "."]:
			for ending in ["queue_free", "remove", "free"]:
				var level = node_at(Vector3.ZERO)
				var thing = with(box_at(Vector3(0, 0, -2), Vector3.ONE, level), {name = "Thing"})
				var line = offer(
					thing, {hold_time = hold_time, highlight_material = StandardMaterial3D.new()}
				)
				add(with(FocusPicker.new(), {name = "Picker"}), level)
				var calls = record(line.activated)
				var node = level.get_node(victim)
				# The engine refuses to free a node from its own signal.
				var way = "queue_free" if ending == "free" and victim != "Picker" else ending
				var act = (
					node.get_parent().remove_child.bind(node) if way == "remove" else Callable(node, way)
				)
				line.activated.connect(act.unbind(1))
				await ticks(2)
				Events.key(KEY_E, true)
				await frames(8)
				Events.key(KEY_E, false)
				equal(calls.size(), 1, str([hold_time, victim, ending]))
				for left in [node, level]:
					if is_instance_valid(left):
						left.free()


func test_interact_acts_only_on_what_is_on_offer():
	var loot = offer(door, {hold_time = 5.0})
	var looted = record(loot.activated)
	var far = offer(box_at(Vector3(0, 0, -40)))
	await frames()
	equal([picker.interact(), picker.interact(loot), picker.interact(far)], [true, true, false])
	loot.enabled = false
	check(not picker.interact(loot))
	equal([opened.size(), looted.size()], [1, 1])


func test_input_can_be_turned_off_by_kind():
	for case in [[{input_enabled = false}, 0], [{keyboard_enabled = false}, 1], [{joypad_device = -2}, 1]]:
		with(picker, {input_enabled = true, keyboard_enabled = true, joypad_device = -1})
		with(picker, case[0])
		opened.clear()
		Events.tap(KEY_E)
		tap_pad(JOY_BUTTON_X)
		equal(opened.size(), case[1], str(case[0]))


func test_a_missing_action_or_nothing_to_measure_is_warned_of_once():
	expect_log('"no_such_action" in the Input Map. It is named at %s.' % open.get_path())
	expect_log("no_such_lock")
	expect_log("no mesh or collision shape")
	expect_log("not a Node3D")
	open.action = &"no_such_action"
	picker.lock_action = &"no_such_lock"
	offer(node_at(Vector3(0, 0, 9)))
	offer(add(Node.new()))
	for i in 5:
		Events.tap(KEY_E)
		await frames(2)
	equal([opened, await prompt()], [[], "Open"])


func test_an_idle_one_has_no_callback():
	for node in [open] + open.get_children(true):
		check(not (node.is_processing() or node.is_physics_processing()))
		check(not (node.is_processing_input() or node.is_processing_unhandled_input()))


func test_a_group_that_the_game_gives_as_it_spawns_a_thing_is_the_games():
	for joins in ["_init", "_enter_tree", "_ready", "spawner", "nobody"]:
		var method = joins if joins.begins_with("_") else "join"
		var enemy = script_of("extends MeshInstance3D\nfunc %s(): add_to_group('enemies')" % method).new()
		enemy.mesh = BoxMesh.new()
		var takedown = offer(enemy, {group = &"enemies"})
		add(enemy)
		if joins == "spawner":
			enemy.join()
		await frames()
		check(enemy.is_in_group(&"enemies"), joins)
		takedown.enabled = false
		equal(enemy.get_groups(), [] if joins == "nobody" else [&"enemies"], joins)


func test_a_picker_that_is_asked_at_once_finds_a_new_one():
	door.free()
	var chest = box_at(Vector3(0, 0, -2))
	offer(chest)
	equal(picker.get_candidates(), [chest])
