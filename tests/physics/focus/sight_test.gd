extends "res://tests/support/focus_stage.gd"

const WALL = Vector3(4, 4, 0.1)


func third_person() -> CharacterBody3D:
	var player = solid_at(Vector3.ZERO, Vector3(0.7, 3.6, 0.7), CharacterBody3D.new())
	add(ShoulderChaseCamera.new(), player).make_current()
	return player


func test_a_wall_blocks_unless_sight_is_off_or_masked():
	var node = at_angle(0.0)
	solid_at(Vector3(0, 0, -1), WALL)
	equal([await picked(), picker.get_candidates()], [null, []])
	picker.occlusion_mask = 2
	equal(await picked(), node)
	with(picker, {occlusion_mask = 1, line_of_sight_enabled = false})
	equal(await picked(), node)


func test_an_area_does_not_block():
	var node = at_angle(0.0)
	solid_at(Vector3(0, 0, -1), WALL, Area3D.new())
	equal(await picked(), node)


func test_a_candidates_own_bodies_do_not_block():
	var body = solid_at(Vector3(0, 0, -2), Vector3.ONE)
	var mesh = focusable(box_at(Vector3.ZERO, Vector3.ONE * 0.5, body))
	equal(await picked(), mesh)
	mesh.remove_from_group(&"focusable")
	focusable(body)
	equal(await picked(), body)


func test_a_half_hidden_object_is_seen_and_a_hidden_one_is_not():
	var crate = focusable(box_at(Vector3(0, 0, -3)))
	var wall = solid_at(Vector3(-1.9, 0, -2), WALL)
	equal(await picked(), crate)
	wall.position.x = 0.0
	equal(await picked(), null)


func test_a_coin_on_the_floor_is_seen_and_one_under_it_is_not():
	solid_at(Vector3(0, -1.5, 0), Vector3(20, 1, 20))
	var coin = focusable(box_at(Vector3(0, -1.01, -3), Vector3(0.1, 0.005, 0.1)))
	equal(await picked(), coin)
	coin.position.y = -1.3
	equal(await picked(), null)


func test_a_hidden_best_gives_way_to_the_next():
	at_angle(0.0)
	var second = at_angle(20.0)
	solid_at(Vector3(0, 0, -1), Vector3.ONE * 0.2)
	equal(await picked(), second)


func test_a_chest_ahead_of_the_player_is_picked_and_one_behind_is_not():
	focusable(third_person())
	var chest = focusable(box_at(Vector3(0, 0.5, -2)))
	equal(await picked(), chest)
	chest.position = Vector3(0.8, 1.5, 2)
	equal(await picked(), null)


func test_sight_must_be_clear_from_the_player_too():
	third_person()
	var lever = focusable(node_at(Vector3(1.5, 1.5, -2)))
	equal(await picked(), lever)
	solid_at(Vector3(0.6, 1.5, -1), Vector3(0.1, 3, 1.6))
	equal(await picked(), null)


func test_a_first_person_players_body_and_the_distance_origin_never_block():
	var player = solid_at(Vector3.ZERO, Vector3.ONE * 0.5, CharacterBody3D.new())
	solid_at(Vector3(0, 0, -0.6), Vector3(1, 1, 0.1), null, player)
	camera.reparent(player)
	picker.distance_origin = focusable(solid_at(Vector3(0, 0, -5), Vector3.ONE))
	var node = at_angle(0.0, 8.0)
	equal(await picked(), node)


func test_a_lock_survives_a_passing_wall_but_not_a_lasting_one():
	at_angle(0.0)
	await picked()
	check(picker.lock())
	solid_at(Vector3(0, 0, -1), WALL)
	await frames(50)
	check(picker.is_locked())
	await frames(15)
	equal([picker.is_locked(), picker.get_focused()], [false, null])


func test_the_walls_of_the_level_that_a_candidate_is_under_block():
	for level in [StaticBody3D.new(), with(RigidBody3D.new(), {freeze = true})]:
		solid_at(Vector3(0, 0, -1), WALL, level)
		var key = focusable(box_at(Vector3(0, 0, -2), Vector3.ONE * 0.2, level))
		equal(await picked(), null)
		key.position.z = 0.5
		equal(await picked(), key)
		level.free()


func test_an_area_is_not_hidden_by_the_chest_that_it_belongs_to():
	var chest = solid_at(Vector3(0, 0, -3), Vector3.ONE)
	var area = focusable(solid_at(Vector3.ZERO, Vector3.ONE, Area3D.new(), chest))
	equal(await picked(), area)


func test_what_the_crosshair_is_on_through_a_gap_is_seen():
	var panel = focusable(solid_at(Vector3(1, 0, -3), Vector3(3, 2, 0.1)))
	for side in [-1, 1]:
		solid_at(Vector3(2.1 * side, 0, -2.7), WALL)
	equal(await picked(), panel)
