extends "res://tests/support/camera_stage.gd"
## Characters, props that are seen through, and floors that move.


## The shortest that the arm gets while a body crosses it.
func shortest_as_it_passes(body: Node3D) -> float:
	var shortest = INF
	for tick in 60:
		body.position = Vector3(tick * 0.08 - 2.0, 0.6, 2)
		await ticks()
		play(step)
		shortest = minf(shortest, boom())
	play(1.0)
	return shortest


func test_a_character_and_what_it_carries_do_not_push_unless_asked_to():
	await settle()
	var walker = Props.player(player.get_parent(), Vector3.RIGHT * 9.0)
	var shield = Props.box(walker, Vector3(0, 1.2, 1), Vector3(1, 1.5, 0.4))
	near(await shortest_as_it_passes(walker), 5.0)
	camera.see_through_characters = false
	check(await shortest_as_it_passes(walker) < 2.0)
	camera.see_through_characters = true
	shield.reparent(player.get_parent())
	shield.get_child(0).position.y = 1.2
	check(await shortest_as_it_passes(shield) < 2.0, "once it is dropped")


func test_a_character_that_is_stood_on_is_scenery():
	var mount = Props.box(player.get_parent(), Vector3(0, 1, 0), Vector3(8, 2, 12), CharacterBody3D.new())
	player.position.y = 2.0
	camera.pitch = deg_to_rad(35)
	await settle()
	play(1.0)
	check(camera.global_position.y > 2.0, str(camera.global_position))
	mount.position.x = 30.0
	await ticks(2)
	play(1.0)
	check(camera.global_position.y < 1.0)


func test_members_of_the_group_and_their_descendants_do_not_push():
	var tree = add(Node3D.new(), player.get_parent())
	Props.box(tree, Vector3.UP, Vector3(0.8, 4, 0.8))
	tree.position.x = 9.0
	await settle()
	for is_member in [true, false]:
		tree.call("add_to_group" if is_member else "remove_from_group", &"see_through")
		equal(await shortest_as_it_passes(tree) > 4.99, is_member)


func test_a_carriage_under_way_is_as_still_as_one_at_rest():
	var carriage = AnimatableBody3D.new()
	carriage.sync_to_physics = false
	for part in [
		[Vector3(0, -0.1, 0), Vector3(4, 0.2, 16)],
		[Vector3(2, 2, 0), Vector3(0.2, 4, 16)],
		[Vector3(0, 2, 8), Vector3(4, 4, 0.2)]
	]:
		var shape = add(CollisionShape3D.new(), carriage)
		shape.position = part[0]
		shape.shape = BoxShape3D.new()
		shape.shape.size = part[1]
	add(carriage, player.get_parent()).position.y = 5.0
	player.position.y = 5.0
	await settle()
	play(0.5)
	var rest = camera.global_position - player.position
	for tick in 90:
		for node in [carriage, player]:
			node.position += Vector3(6, 0, 12) * step
		await ticks()
		play(step)
		near(camera.global_position - player.position, rest, 0.01)


func test_a_floor_that_is_shifted_with_the_origin_carries_nobody():
	box(Vector3(4, 2, 3), Vector3(1, 4, 4))
	await settle()
	play(0.5)
	var offset = Vector3(-300, 0, 0)
	player.get_parent().position += offset
	camera.shift_origin(offset)
	await ticks(2)
	for frame in 40:
		play(step)
		near(camera.global_position.distance_to(player.global_position + Props.PIVOT), 5.06, 0.01)
