extends RefCounted
## Values of every Variant type, with the awkward ones of each.


## `node` is any living Node3D.
static func all(node: Node3D) -> Array:
	var freed = Node3D.new()
	var method_of_freed = freed.get_name
	var signal_of_freed = freed.renamed
	var stats: Dictionary[String, int] = {"hp": 3}
	var by_node: Dictionary[Node, Variant] = {node: 1}
	var numbers: Array[int] = [1, 2]
	var nodes: Array[Node] = [node]
	var dictionaries: Array[Dictionary] = [stats]
	var locked = {"hp": 3}
	locked.make_read_only()
	var values = [
		true,
		3,
		-(1 << 62),
		0.5,
		NAN,
		"red",
		"no colour",
		&"name",
		^"a/path",
		Vector2(1, 2),
		Vector3(1, 2, 3),
		stats,
		by_node,
		locked,
		{stats = stats},
		{freed = freed},
		numbers,
		nodes,
		dictionaries,
		[stats],
		[[[freed]]],
		[freed],
		PackedInt32Array([1]),
		PackedStringArray(["a"]),
		PackedVector3Array([Vector3.ONE]),
		freed,
		node,
		RefCounted.new(),
		Curve.new(),
		GradientTexture2D.new(),
		method_of_freed,
		signal_of_freed,
		node.is_ancestor_of,
		node.renamed,
		func(_a): return true,
	]
	freed.free()
	for type in TYPE_MAX:
		values.append("" if type == TYPE_STRING else type_convert(null, type))
	return values
