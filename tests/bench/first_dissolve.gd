extends Node
## The worst frame as a tree first dissolves, with no shader cache.
## The tree has been in sight for a few seconds.

const Props = preload("res://tests/support/course_props.gd")


func run() -> void:
	get_window().size = Vector2i(320, 180)
	var sun = DirectionalLight3D.new()
	sun.shadow_enabled = true
	sun.rotation.x = -1.0
	add_child(sun)
	var player = Props.player(self)
	Props.camera(player, {current = true})
	print(
		"| %s | Usual frame | Worst frame |\n|---|---|---|" % RenderingServer.get_current_rendering_method()
	)
	for is_prepared in [true, false]:
		var tree = _tree()
		if is_prepared:
			tree.add_to_group(&"see_through")
		await _frame_times(600)
		var usual = (await _frame_times(61))[30]
		tree.add_to_group(&"see_through")
		tree.position = Vector3(0.4, 1, 2.5)
		var title = "In the group from the start" if is_prepared else "Joins it at that moment"
		print("| %s | %.1f ms | %.1f ms |" % [title, usual, (await _frame_times(90))[-1]])
		tree.free()


## Its shader is one that no cache can have.
func _tree() -> MeshInstance3D:
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type spatial; void fragment() { ALBEDO = vec3(%f); }" % randf()
	var tree = MeshInstance3D.new()
	tree.mesh = CylinderMesh.new()
	tree.material_override = material
	tree.position = Vector3(3, 1, -4)
	add_child(tree)
	return tree


## In milliseconds, in order.
func _frame_times(count: int) -> Array:
	var times = []
	for frame in count:
		var start = Time.get_ticks_usec()
		await get_tree().process_frame
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	times.sort()
	return times
