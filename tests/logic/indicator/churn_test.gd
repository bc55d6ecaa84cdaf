extends "res://tests/support/stage.gd"
## Bounds are mended node by node, so they are held to a fresh walk of the tree after random changes.

var random = RandomNumberGenerator.new()


## The top of the highest visible mesh, in metres.
func highest(root: Node3D) -> float:
	var meshes = root.find_children("*", "MeshInstance3D", true, false)
	var shown = meshes.filter(func(mesh): return mesh.is_visible_in_tree() and mesh.mesh)
	var tops = shown.map(func(mesh): return (mesh.global_transform * mesh.get_aabb()).end.y)
	return tops.max() if tops else 0.0


func measured(handle: IndicatorHandle) -> float:
	layer.advance(STEP)
	return (CENTRE.y - handle.get_screen_position().y) / 36.0


func any_of(nodes: Array):
	return nodes[random.randi() % nodes.size()]


func change(nodes: Array, roots: Array):
	var node = any_of(nodes) if nodes else null
	var parent = any_of(nodes + roots)
	var can_move = node and node != parent and not node.is_ancestor_of(parent)
	match random.randi() % 10:
		0 when node:
			node.free()
		1, 2 when can_move:
			if node.get_parent():
				node.get_parent().remove_child(node)
			parent.add_child(node)
		3 when node and node.get_parent():
			node.get_parent().remove_child(node)
		4 when node:
			node.visible = not node.visible
		5 when node and node.get_parent():
			node.get_parent().move_child(node, 0)
		6 when node:
			node.mesh = with(QuadMesh.new(), {size = Vector2.ONE * random.randf_range(0.1, 2.0)})
		_:
			var spawn = with(
				MeshInstance3D.new(), {mesh = QuadMesh.new(), position = Vector3.UP * random.randf()}
			)
			parent.add_child(spawn)
			nodes.append(spawn)


func test_bounds_follow_any_changes_to_the_tree():
	with(
		style,
		{projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX, box_anchor = Vector3(0.5, 1, 0.5)}
	)
	for number in 12:
		random.seed = number
		var roots = [node_at(Vector3(0, 0, -10)), node_at(Vector3(3, 0, -10))]
		var handles = roots.map(func(root): return mark(root))
		var nodes = []
		for turn in 150:
			for changes in random.randi_range(1, 5):
				change(nodes, roots)
				nodes = nodes.filter(func(node): return is_instance_valid(node))
			# A handler may ask while a node is half way in or out.
			if nodes and number % 2:
				any_of(nodes).connect(any_of(["tree_exiting", "tree_entered"]), func(): layer.advance(STEP))
			for index in 2:
				near(
					measured(handles[index]),
					highest(roots[index]),
					0.001,
					"seed %d, turn %d" % [number, turn]
				)
		layer.clear()
		for node in nodes + roots:
			if is_instance_valid(node):
				node.free()


func test_more_changes_than_are_kept():
	with(
		style,
		{projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX, box_anchor = Vector3(0.5, 1, 0.5)}
	)
	var root = node_at(Vector3(0, 0, -10))
	var holders = range(5000).map(func(_index): return node_at(Vector3.ZERO, root))
	var handle = mark(root)
	for holder in holders:
		holder.add_child(Node.new())
	box_at(Vector3(0, 2, 0), Vector3(2, 2, 0), node_at(Vector3.ZERO, holders[-1]))
	near(measured(handle), 3.0)


func test_a_terrains_box_is_that_of_the_engines_own_outline():
	var shape = with(HeightMapShape3D.new(), {map_width = 5, map_depth = 3})
	shape.map_data = PackedFloat32Array(range(15).map(func(index): return index * 0.25 - 1.0))
	var body = add(with(StaticBody3D.new(), {position = Vector3(0, 0, -10)}))
	add(with(CollisionShape3D.new(), {shape = shape}), body)
	var box = body.transform * shape.get_debug_mesh().get_aabb()
	for corner in [Vector3.ZERO, Vector3.ONE]:
		with(style, {projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX, box_anchor = corner})
		near(mark(body).get_screen_position(), pixel_of(box.position + box.size * corner), 0.01)
