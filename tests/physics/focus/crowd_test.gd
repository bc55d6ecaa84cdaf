extends "res://tests/support/player_stage.gd"
## Among bodies, with real meshes and the chase camera as it ships.


func block(at: Vector3, size: Vector3) -> Node3D:
	var body = solid_at(at, size)
	box_at(Vector3.ZERO, size, body)
	return focusable(body)


func under_crosshair() -> Object:
	var query = PhysicsRayQueryParameters3D.create(
		chase.global_position, chase.global_transform * (Vector3.FORWARD * 50)
	)
	await get_tree().physics_frame
	return chase.get_world_3d().direct_space_state.intersect_ray(query).get("collider")


func test_the_focus_is_what_a_ray_through_the_crosshair_meets():
	door.free()
	var things = [
		block(Vector3(0.8, 1.3, -2.05), Vector3(1, 2, 0.1)),
		block(Vector3(1.05, 1.5, -2), Vector3(0.2, 0.3, 0.01))
	]
	for index in 4:
		things.append(block(Vector3(0.6, 1.3 + index * 0.12, -2), Vector3(0.08, 0.08, 0.03)))
	for index in [2, 3, 4, 5, 4, 1, 0, 2, 5, 1]:
		for turn in 12:
			var way = things[index].position - chase.global_position
			chase.yaw = atan2(-way.x, -way.z)
			chase.pitch = asin(way.normalized().y)
			await frames()
		equal([await under_crosshair(), picker.get_focused()], [things[index], things[index]], str(index))


func test_a_hold_outlasts_a_friend_who_walks_in_front_of_it():
	chase.collision_enabled = false
	open.hold_time = 1.5
	var friend = focusable(Props.player(self, Vector3(-1, 0.6, -1.2)))
	door.scale = Vector3.ONE * 0.2
	await ticks(2)
	var changes = record(picker.focus_changed)
	Events.key(KEY_E, true)
	for tick in 88:
		friend.position.x = minf(friend.position.x + 0.05, 0.7)
		await ticks()
	equal([changes, await under_crosshair()], [[], friend])
	await ticks(5)
	equal([opened.size(), picker.get_focused()], [1, friend])


func test_a_lock_outlasts_a_brawler_of_either_kind_but_not_a_wall():
	var locker = add_lock_on_picker()
	var archer = enemy_at(Vector3(0, 0, -12))
	await ticks(2)
	check(locker.lock())
	var covers = [CharacterBody3D.new(), with(RigidBody3D.new(), {freeze = true}), StaticBody3D.new()]
	for body in covers:
		body.add_to_group(&"enemies")
		Props.box(self, Vector3(0, 1, -1.2), Vector3(2, 3, 0.5), body)
		await ticks(80)
		equal(
			locker.is_locked() and locker.get_focused() == archer, not body is StaticBody3D, body.get_class()
		)
		body.free()
