extends "res://tests/support/stage.gd"
## What is far or hidden is left unread, and is still right when it matters.

const CountingMesh = preload("res://tests/support/counting_mesh.gd")

var mesh: Mesh


func before_each():
	super()
	mesh = CountingMesh.new()
	style.projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	with(style, {box_anchor = Vector3(0.5, 1, 0.5), max_distance = 50.0})


func counted_at(position: Vector3) -> Node3D:
	return add(with(MeshInstance3D.new(), {mesh = mesh, position = position}))


func far_crowd() -> Array:
	var crowd = range(400).map(func(_index): return layer.add_indicator(counted_at(Vector3(0, 0, -200))))
	mesh.reads = 0
	await frames(20)
	return crowd


func test_no_mesh_is_read_for_what_is_out_of_range():
	var crowd = await far_crowd()
	equal(mesh.reads, 0)
	crowd[0].target.position = P
	await frames(6)
	check(mesh.reads > 0, "the count works")


func test_each_of_a_far_crowd_is_noticed_within_a_tenth_of_a_second_of_a_teleport():
	var crowd = await far_crowd()
	for index in [0, 77, 200, 399]:
		crowd[index].target.position = P
		await frames(6)
		check(crowd[index].is_on_screen(), "marker %d" % index)
		near(crowd[index].get_screen_position(), pixel_of(P + Vector3.UP * 0.5), 0.01)


func test_a_far_crowd_is_noticed_at_once_when_the_camera_jumps_to_it():
	var crowd = await far_crowd()
	camera.position.z = -190
	layer.advance(STEP)
	var top = pixel_of(Vector3(0, 0.5, -10))
	equal(crowd.filter(func(handle): return handle.get_screen_position().distance_to(top) < 0.01).size(), 400)


func test_a_hidden_layer_answers_truly():
	var handle = mark(box_at(P))
	layer.hide()
	await frames(100)
	handle.target.position = Vector3(-3, 0, -5)
	await frames(2)
	near(handle.get_screen_position(), pixel_of(Vector3(-3, 0.5, -5)), 0.01)
	await frames(100)
	handle.target.position = Vector3(0, 0, 5)
	await frames(2)
	check(handle.is_behind())


func test_a_hidden_layer_leaves_its_targets_alone():
	mark(node_at(P))
	var target = node_at(P)
	mark(target)
	layer.hide()
	await frames(70)
	var frames_unread = 0
	for frame in 60:
		mesh = CountingMesh.new()
		add(with(MeshInstance3D.new(), {mesh = mesh}), target)
		mesh.reads = 0
		await frames()
		frames_unread += int(mesh.reads == 0)
	check(frames_unread >= 58, "%d of 60" % frames_unread)
	mesh = CountingMesh.new()
	add(with(MeshInstance3D.new(), {mesh = mesh}), target)
	mesh.reads = 0
	layer.show()
	await frames()
	check(mesh.reads > 0, "it reads again as soon as it is shown")


func test_lifetimes_run_on_a_hidden_layer():
	var handle = mark(P)
	layer.hide()
	await frames(100)
	handle.lifetime = 0.5
	await frames(25)
	check(handle.is_valid())
	await frames(10)
	check(not handle.is_valid())


func test_a_hidden_layer_still_tells_a_listener_on_time():
	var handle = mark(box_at(P))
	var changes = record(handle.shown_changed)
	layer.hide()
	await frames(100)
	handle.target.position.z = 10
	await frames(2)
	equal(changes, [[false]])


func test_a_crowd_of_bodies_is_measured_over_some_frames_with_the_nearest_first():
	style.body_only = true
	var crowd = range(200).map(
		func(index): return add(with(MeshInstance3D.new(), {mesh = CountingMesh.new()}))
	)
	for index in crowd.size():
		crowd[index].position.z = -45 + index * 0.2
	var tall = box_at(Vector3(1, 0, -48), Vector3(1, 3, 1))
	var handles = (crowd + [tall]).map(layer.add_indicator)
	crowd.map(func(one): one.mesh.reads = 0)
	layer.advance(STEP)
	var measured = crowd.filter(func(one): return one.mesh.reads > 0)
	check(measured.size() < 20 and crowd[-1] in measured, "%d were measured" % measured.size())
	for index in crowd.size():
		var top = pixel_of(crowd[index].position + Vector3.UP * 0.5)
		near(handles[index].get_screen_position(), top, 0.01, "those that wait are placed as their like")
	await frames(30)
	near(handles[-1].get_screen_position(), pixel_of(Vector3(1, 1.5, -48)), 0.01)


func test_a_freed_layer_soon_leaves_no_connection_on_a_crowd_of_bodies():
	style.body_only = true
	var crowd = range(200).map(func(_index): return counted_at(P))
	var connections = func(): return crowd.map(func(one): return one.tree_exiting.get_connections().size())
	var before = connections.call()
	crowd.map(layer.add_indicator)
	await frames(30)
	check(connections.call() != before, "the count works")
	layer.free()
	await frames(15)
	equal(connections.call(), before)


func test_a_far_target_that_is_freed_is_noticed_at_once():
	var crowd = await far_crowd()
	for index in [0, 77, 200, 399]:
		crowd[index].target.free()
		await frames()
		check(not crowd[index].is_valid())
		await frames(3)
