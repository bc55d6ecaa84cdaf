extends "res://tests/support/focus_stage.gd"
## Far members of the group cost little, and none is missed.

const CountingMesh = preload("res://tests/support/counting_mesh.gd")
const AHEAD = Vector3(0, 0, -2)


func far_crowd() -> Array:
	var crowd = range(2000).map(func(index): return focusable(box_at(Vector3(100 + index, 0, -2))))
	await frames(3)
	return crowd


func test_a_far_mesh_is_read_once_for_all_frames_and_pickers():
	var mesh = CountingMesh.new()
	var far = focusable(add(with(MeshInstance3D.new(), {mesh = mesh, position = Vector3(0, 0, -100)})))
	await frames(5)
	mesh.reads = 0
	picker.free()
	picker = add(FocusPicker.new())
	add(FocusPicker.new())
	await frames(30)
	equal(mesh.reads, 0)
	far.position = AHEAD
	equal(await picked(), far)


func test_a_huge_thing_is_found_by_its_near_edge_however_it_became_so():
	var ways = {
		scaled = func(thing): thing.scale.z = 198,
		remodelled = func(thing): thing.mesh.size.z = 198,
		added_to = func(thing): box_at(Vector3(0, 0, 99), Vector3.ONE, thing),
		moved_a_part = func(thing): thing.get_child(0).position.z = 99,
	}
	for way in ways:
		var thing = focusable(box_at(Vector3(0, 0, -101)))
		box_at(Vector3.ZERO, Vector3.ONE, thing)
		await frames(5)
		equal(picker.get_focused(), null, way)
		ways[way].call(thing)
		await frames(6)
		equal(picker.get_focused(), thing, way)
		thing.free()


func test_any_of_thousands_is_found_within_a_tenth_of_a_second_of_a_teleport():
	var crowd = await far_crowd()
	for index in [0, 613, 1200, 1999]:
		crowd[index].position = AHEAD
		await frames(6)
		equal(picker.get_focused(), crowd[index])
		crowd[index].position.y = 500
		await frames()
		equal(picker.get_focused(), null, "and lost at once")


func test_any_of_thousands_is_found_at_once_when_the_player_jumps_to_it():
	var crowd = await far_crowd()
	for index in [1999, 613, 1200]:
		camera.position.x = 100 + index
		await frames()
		equal(picker.get_focused(), crowd[index])


func test_pickers_share_what_they_know_of_a_near_thing_and_let_go_of_it():
	var thing = focusable(box_at(AHEAD))
	var watchers = func(): return thing.get_signal_connection_list("visibility_changed").size()
	equal(await picked(), thing)
	var with_one = watchers.call()
	var others = range(4).map(func(_index): return add(with(FocusPicker.new(), {show_tip = false})))
	await frames(3)
	check(with_one > 0 and others.all(func(other): return other.get_focused() == thing))
	equal(watchers.call(), with_one)
	picker.free()
	others.map(func(other): other.free())
	await frames(15)
	equal(watchers.call(), 0)


func test_a_thing_that_grows_from_nothing_is_found():
	var thing = focusable(box_at(AHEAD))
	box_at(Vector3.UP * 0.2, Vector3.ONE * 0.5, thing)
	var plate = add(Indicator3D.new(), thing)
	plate.style = load("res://addons/sightline/presets/nameplate.tres")
	for flat in [Vector3.ZERO, Vector3(1, 0, 1)]:
		thing.scale = flat
		await frames(20)
		thing.scale = Vector3.ONE
		await frames(10)
		equal(picker.get_focused(), thing, str(flat))
