extends "res://tests/support/interaction_stage.gd"
## A highlight leaves no trace. What it looks like is among the rendered tests.

var glow = StandardMaterial3D.new()


func before_each():
	await super()
	open.highlight_material = glow
	await frames()


func stored_values(node: Node) -> Array:
	var stored = node.get_property_list().filter(func(info): return info.usage & PROPERTY_USAGE_STORAGE)
	return stored.map(func(info): return node.get(info.name))


func test_nothing_that_a_copy_or_a_save_would_keep_is_changed():
	equal(picker.get_focused(), door)
	var while_lit = stored_values(door)
	camera.rotation.y = PI
	await frames()
	equal([picker.get_focused(), while_lit], [null, stored_values(door)])


func test_its_material_is_let_go_however_the_thing_is_freed():
	var usual = glow.get_reference_count()
	door.free()
	for on_a_worker in [false, true]:
		door = box_at(Vector3(0, 0, -2))
		offer(door, {highlight_material = glow})
		equal([await picked(), glow.get_reference_count()], [door, usual])
		remove_child(door)
		if on_a_worker:
			WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(door.free))
		else:
			door.free()
		await frames(2)
		equal(glow.get_reference_count(), usual - 2, "its property and its highlight")
