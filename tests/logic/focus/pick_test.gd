extends "res://tests/support/focus_stage.gd"


func test_the_smallest_angle_in_the_cone_and_in_reach_wins():
	at_angle(26.0)
	at_angle(0.0, 4.1)
	equal(await picked(), null)
	var nodes = [at_angle(25.5), at_angle(-10.0, 3.9), at_angle(15.0, 1.0)]
	equal(await picked(), nodes[1])
	equal(picker.get_candidates(), [nodes[1], nodes[2], nodes[0]])


func test_no_reach_limit():
	picker.max_distance = 0.0
	var far = at_angle(1.0, 900.0)
	equal(await picked(), far)


func test_a_trembling_aim_does_not_switch_but_a_turn_does():
	var nodes = [at_angle(5.0), at_angle(-5.0)]
	camera.rotation_degrees.y = -0.2
	equal(await picked(), nodes[0])
	var changes = record(picker.focus_changed)
	for frame in 10:
		camera.rotation_degrees.y *= -1
		await frames()
	equal(changes, [])
	camera.rotation_degrees.y = 0.6
	await frames()
	equal(changes, [[nodes[1], nodes[0]]])


func test_a_freed_focus_gives_one_signal_with_null_before():
	var nodes = [at_angle(0.0), at_angle(5.0)]
	await picked()
	var changes = record(picker.focus_changed)
	nodes[0].free()
	equal(picker.get_focused(), null)
	await frames(3)
	equal(changes, [[nodes[1], null]])
	nodes[1].free()
	await frames(3)
	equal(changes.slice(1), [[null, null]])


func test_a_wide_door_is_picked_by_its_edge_unless_measured_to_its_origin():
	var door = focusable(box_at(Vector3(4.9, 0, -2), Vector3(10, 2, 0.1)))
	equal(await picked(), door)
	picker.measure_to = FocusPicker.MEASURE_ORIGIN
	equal(await picked(), null)


func test_the_key_wins_over_the_table_under_it_and_then_the_nearer():
	var table = focusable(box_at(Vector3(0.3, -0.2, -3), Vector3(2, 1, 1)))
	equal(await picked(), table)
	var key = focusable(box_at(Vector3(0, 0, -3), Vector3.ONE * 0.1))
	equal(await picked(), key)
	var nearer = focusable(box_at(Vector3(0, 0, -2), Vector3.ONE * 0.1))
	equal(await picked(), nearer)


func test_distance_weight():
	var nodes = [at_angle(0.0, 3.8), at_angle(13.0, 1.0)]
	# The scores cross at a weight of 0.42.
	for case in [[0.35, 0], [0.5, 1]]:
		picker.distance_weight = case[0]
		equal(await picked(), nodes[case[1]])


func test_priority_and_enabled_as_metadata_or_properties():
	var best = at_angle(0.0)
	var urgent = at_angle(20.0, 2.0, {focus_priority = 1})
	equal(await picked(), urgent)
	urgent.set_meta("focus_enabled", false)
	equal(await picked(), best)
	var scripted = at_angle(22.0)
	scripted.set_script(script_of("extends Node3D\nvar focus_priority := 0.5\nvar focus_enabled := true"))
	equal(await picked(), scripted)
	scripted.focus_enabled = false
	equal(await picked(), best)


func test_the_filter_is_asked_best_first_and_no_further():
	var nodes = [at_angle(12.0), at_angle(0.0), at_angle(6.0)]
	var asked = []
	picker.filter = func(node):
		asked.append(node)
		return node != nodes[1]
	picker.advance(STEP)
	equal([picker.get_focused(), asked], [nodes[2], [nodes[1], nodes[2]]])


func test_a_filter_that_gives_no_answer_gets_one_error():
	expect_log("FocusPicker.filter")
	picker.filter = func(_node): pass
	var node = at_angle(0.0)
	await frames(5)
	equal(picker.get_focused(), node)


func test_candidates_join_leave_and_hide():
	add(Node.new()).add_to_group(&"focusable")
	var node = at_angle(0.0)
	var changes = record(picker.focus_changed)
	var joining = [node.hide, node.show, node.remove_from_group.bind(&"focusable"), focusable.bind(node)]
	for change in [func(): pass] + joining + [remove_child.bind(node), add_child.bind(node)]:
		change.call()
		await frames()
	equal(changes.map(func(change): return change[0]), [node, null, node, null, node, null, node])
	picker.target_group = &"other"
	equal(await picked(), null)


func test_a_large_group_is_kept_current():
	var crowd = range(600).map(func(_index): return at_angle(90.0, 50.0))
	var outsider = node_at(Vector3(0, 0, -1))
	await frames(2)
	crowd[7].position = Vector3(0.2, 0, -2)
	await frames(6)
	equal(picker.get_focused(), crowd[7], "moving in counts within a tenth of a second")
	crowd[7].remove_from_group(&"focusable")
	focusable(outsider)
	await frames()
	check(picker.get_focused() != crowd[7], "leaving counts at once")
	await frames(8)
	equal(picker.get_focused(), outsider)


func test_a_candidate_in_another_world_is_ignored():
	at_angle(0.0).reparent(add(with(SubViewport.new(), {own_world_3d = true})))
	equal(await picked(), null)


func test_an_orthographic_camera_picks_what_is_nearest_the_middle_of_the_picture():
	camera.set_orthogonal(10, 0.05, 100)
	picker.max_distance = 0.0
	focusable(node_at(Vector3(2, 0, -90)))
	var central = focusable(node_at(Vector3(1, 0, -1)))
	equal(await picked(), central)


func test_disabling_lets_go_at_once():
	var node = at_angle(0.0)
	await picked()
	var changes = record(picker.focus_changed)
	picker.enabled = false
	equal(changes, [[null, node]])
	equal([await picked(), picker.get_tip(), picker.lock()], [null, null, false])


func test_handlers_may_free_the_focus_and_update_again():
	for degrees in [0.0, 5.0, 10.0]:
		at_angle(degrees).name = str(int(degrees))
	var names = []
	var collect = func(node, _before):
		if node:
			names.append(String(node.name))
			node.free()
			picker.advance(STEP)
	picker.focus_changed.connect(collect)
	await frames()
	equal([names, layer.get_indicator_count()], [["0", "5", "10"], 0])


func test_split_screen_pickers_use_their_own_scenes_camera_and_a_remote_one_is_silent():
	var player = CharacterBody3D.new()
	add(with(ShoulderChaseCamera.new(), {name = "Camera"}), player)
	add(with(FocusPicker.new(), {name = "Picker"}), player)
	var scene = scene_of(player)
	var viewports = [add(SubViewport.new()), add(SubViewport.new())]
	var players = [0, 1, 1].map(func(index): return add(scene.instantiate(), viewports[index]))
	var chests = []
	for index in 3:
		players[index].position.x = index * 20
		chests.append(focusable(box_at(Vector3(index * 20 + 0.5, 1, -2))))
	var layers = viewports.map(func(viewport): return add(IndicatorLayer.new(), viewport))
	await ticks(2)
	equal(players.map(func(each): return each.get_node("Picker").get_focused()), [chests[0], chests[1], null])
	equal(layers.map(func(each): return each.get_indicators()[0].target), chests.slice(0, 2))


func test_the_cone_and_the_margin_can_be_changed():
	var wide = at_angle(40.0)
	equal(await picked(), null)
	with(picker, {max_angle = deg_to_rad(45), switch_margin = deg_to_rad(10)})
	equal(await picked(), wide)
	at_angle(32.0)
	equal(await picked(), wide)
	var better = at_angle(28.0)
	equal(await picked(), better)


func test_a_candidate_that_is_about_to_be_freed_is_not_picked():
	var second = at_angle(10.0)
	at_angle(0.0).queue_free()
	picker.advance(STEP)
	equal(picker.get_focused(), second)
