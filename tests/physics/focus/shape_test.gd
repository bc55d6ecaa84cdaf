extends "res://tests/support/focus_stage.gd"
## Sight is of the thing itself, and not of the box round it.

const RADIUS = 0.4
const WALL_BACK = -2.05


func round_mesh(kind: String) -> Mesh:
	return {
		barrel = with(CylinderMesh.new(), {top_radius = RADIUS, bottom_radius = RADIUS, height = 1.0}),
		ball = with(SphereMesh.new(), {radius = RADIUS, height = RADIUS * 2}),
		ring = with(TorusMesh.new(), {inner_radius = 0.3, outer_radius = RADIUS}),
	}[kind]


func thing(mesh: Mesh, shape: Shape3D, body: Node3D = StaticBody3D.new()) -> Node3D:
	if mesh:
		add(with(MeshInstance3D.new(), {mesh = mesh}), body)
	if shape:
		add(with(CollisionShape3D.new(), {shape = shape}), body)
	return body


func thin_wall() -> Node3D:
	return solid_at(Vector3(0, 0, WALL_BACK + 0.025), Vector3(20, 20, 0.05))


## It is a centimetre behind the wall, at every heading. Without the wall it is picked.
func check_hidden(node: Node3D, wall: CollisionObject3D, message: String):
	focusable(node)
	node.global_position = Vector3(0, 0, WALL_BACK - 0.01 - RADIUS)
	for degrees in range(0, 90, 15):
		node.rotation_degrees.y = degrees
		equal(await picked(), null, "%s at %d°" % [message, degrees])
	wall.collision_layer = 0
	equal(await picked(), node, message + " in the open")
	wall.collision_layer = 1
	node.free()


func test_round_things_behind_a_thin_wall():
	var wall = thin_wall()
	var cylinder = with(CylinderShape3D.new(), {radius = RADIUS, height = 1.0})
	var loose = with(BoxShape3D.new(), {size = Vector3(0.8, 1, 0.8)})
	var things = {
		"a barrel": thing(round_mesh("barrel"), cylinder),
		"a barrel whose collider pokes through": thing(round_mesh("barrel"), loose),
		"a ball with no body": thing(round_mesh("ball"), null, Node3D.new()),
		"a ring": thing(round_mesh("ring"), null, Node3D.new()),
		"an area": thing(null, with(SphereShape3D.new(), {radius = RADIUS}), Area3D.new()),
		"CSG": with(CSGCylinder3D.new(), {radius = RADIUS, sides = 24}),
	}
	for title in things:
		await check_hidden(add(things[title]), wall, title)


func test_behind_a_sheet_and_behind_the_wall_that_it_is_a_child_of():
	var sheet = with(QuadMesh.new(), {size = Vector2(5, 5)}).create_trimesh_shape()
	var walls = [thin_wall(), add(with(thing(null, sheet), {position = Vector3(0, 0, WALL_BACK)}))]
	for wall in walls:
		for each in walls:
			each.collision_layer = int(each == wall)
		for parent in [self, wall]:
			var barrel = add(with(MeshInstance3D.new(), {mesh = round_mesh("barrel")}), parent)
			await check_hidden(barrel, wall, "under " + parent.get_class())


func test_a_ball_round_a_corner_is_picked_once_the_ball_shows():
	var ball = focusable(add(with(thing(round_mesh("ball"), null), {rotation_degrees = Vector3(0, 0, 45)})))
	solid_at(Vector3(-5, 0, -2), Vector3(10, 10, 0.05))
	for case in [[-0.42, null], [-0.3, ball]]:
		ball.position = Vector3(case[0], 0, -3)
		equal(await picked(), case[1])


func test_the_air_between_two_parts_is_not_seen_through_a_slit():
	var pair = focusable(node_at(Vector3(0, 0, -3)))
	var halves = [-1, 1].map(func(side): return box_at(Vector3(side, 0, 0), Vector3.ONE * 0.4, pair))
	for side in [-1, 1]:
		solid_at(Vector3(2.1 * side, 0, -2), Vector3(4, 4, 0.05))
	equal(await picked(), null)
	halves[0].position.x = -0.1
	equal(await picked(), pair)


func test_a_barrel_under_a_thin_floor():
	camera.rotation_degrees.x = -80
	var lid = solid_at(Vector3(0, -1, 0), Vector3(10, 0.02, 10))
	var barrel = focusable(add(with(thing(round_mesh("barrel"), null), {position = Vector3(0, -1.52, -0.2)})))
	equal(await picked(), null)
	lid.position.y -= 0.3
	equal(await picked(), barrel)


func test_things_that_are_set_into_a_wall_are_seen():
	solid_at(Vector3(0, 0, -2.5), Vector3(20, 20, 1))
	var plaque = focusable(box_at(Vector3(0.3, 0, -2.2), Vector3(0.2, 0.2, 0.42)))
	equal(await picked(), plaque)
	plaque.free()
	var small = with(BoxMesh.new(), {size = Vector3.ONE * 0.1})
	var button = focusable(add(with(thing(small, BoxShape3D.new()), {position = Vector3(0, 0, -2.1)})))
	equal(await picked(), button, "its collider stands out, and its mesh is within the wall's")


func test_a_mesh_that_changes_is_read_again():
	var ball = focusable(add(with(MeshInstance3D.new(), {mesh = round_mesh("ball")})))
	ball.position = Vector3(-0.5, 0, -3)
	solid_at(Vector3(-5, 0, -2), Vector3(10, 10, 0.05))
	equal(await picked(), null)
	with(ball.mesh, {radius = 0.8, height = 1.6})
	equal(await picked(), ball)


func test_what_the_player_carries_is_left_out_on_request():
	var player = add(CharacterBody3D.new())
	add(ShoulderChaseCamera.new(), player).make_current()
	var chest = focusable(box_at(Vector3(0.3, 0.25, -2), Vector3.ONE * 0.5))
	var sword = focusable(box_at(Vector3(0.45, 1.25, -0.5), Vector3(0.12, 0.2, 0.9), node_at(P * 0, player)))
	equal(await picked(), sword)
	check(picker.lock())
	picker.ignore_carried = true
	equal([await picked(), picker.get_candidates(), picker.is_locked()], [chest, [chest], false])
	sword.reparent(self)
	equal(await picked(), sword)
