extends "res://tests/support/dissolve_stage.gd"
## Any material dissolves and keeps its looks, and the game's own things are as they were.

const SHADER_GROUP = &"_native_shader_source_visualizer"
const HALF_RED = Color(0.5, 0, 0)
const HALF_BLUE = Color(0, 0, 0.5)

var body: MeshInstance3D


func before_each():
	super()
	body = player.get_child(1)
	come_close()


func test_custom_shaders():
	body.material_override = coded(
		"""#define SHADE(c) ALBEDO = c; // void fragment() {
		instance uniform vec3 tint; uniform float ray = 1.0;
		void fragment() { if (ray > 0.0) { SHADE(tint) } /* } */ }"""
	)
	body.set_instance_shader_parameter("tint", Vector3(0, 0, 1))
	await shows(HEAD, HALF_BLUE, "macros, comments and instance uniforms", 3)
	body.material_override.shader.code = "shader_type spatial; render_mode unshaded;"
	await shows(HEAD, Color(0.5, 0.5, 0.5), "changed, and with no fragment()", 3)


func test_a_visual_shader_keeps_its_texture():
	var image = Image.create_empty(2, 2, false, Image.FORMAT_RGB8)
	image.fill(Color.BLUE)
	var shader = VisualShader.new()
	shader.set("flags/unshaded", true)
	var sampler = with(VisualShaderNodeTexture.new(), {texture = ImageTexture.create_from_image(image)})
	shader.add_node(VisualShader.TYPE_FRAGMENT, sampler, Vector2.ZERO, 2)
	shader.connect_nodes(VisualShader.TYPE_FRAGMENT, 2, 0, 0, 0)
	body.material_override = with(ShaderMaterial.new(), {shader = shader})
	await shows(HEAD, HALF_BLUE, "", 4)


func test_skinned_meshes_and_csg_shapes():
	body.free()
	var shape = with(
		CSGBox3D.new(), {size = Vector3(0.6, 0.6, 0.2), material = paint(Color.BLUE), position = HEAD}
	)
	add(shape, player)
	await shows(HEAD, HALF_BLUE, "CSG", 5)
	shape.free()
	var skeleton = add(Skeleton3D.new(), player)
	skeleton.add_bone("root")
	skeleton.set_bone_pose_position(0, HEAD)
	var arrays = with(BoxMesh.new(), {size = Vector3(0.6, 0.6, 0.2)}).get_mesh_arrays()
	var slots = range(arrays[Mesh.ARRAY_VERTEX].size() * 4)
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array(slots.map(func(_slot): return 0))
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array(slots.map(func(slot): return float(slot % 4 == 0)))
	var skinned = with(MeshInstance3D.new(), {mesh = ArrayMesh.new(), skeleton = ^".."})
	skinned.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	add(skinned, skeleton).set_surface_override_material(0, paint(Color.RED))
	await shows(HEAD, HALF_RED, "skinned", 5)


func test_a_hit_flash_shows_at_once_in_any_form():
	await shows(HEAD, HALF_RED)
	var own = body.mesh.material
	var flashes = [
		[own, "albedo_color", Color.BLUE],
		[own, "next_pass", with(paint(Color.BLUE), {transparency = BaseMaterial3D.TRANSPARENCY_ALPHA})],
		[body, "material_override", paint(Color.BLUE)],
		[
			body,
			"material_overlay",
			with(paint(Color.BLUE), {transparency = BaseMaterial3D.TRANSPARENCY_ALPHA})
		],
	]
	for flash in flashes:
		var before = flash[0].get(flash[1])
		get_tree().create_timer(0.0).timeout.connect(flash[0].set.bind(flash[1], flash[2]))
		await shows(HEAD, HALF_BLUE, flash[1], 1)
		flash[0].set(flash[1], before)
		await shows(HEAD, HALF_RED, "after " + flash[1], 1)


## The way to a built-in material's shader is undocumented. This test fails if an engine closes it.
func test_a_built_in_material_is_followed_to_its_new_shader():
	await shows(HEAD, HALF_RED)
	body.mesh.material.cull_mode = BaseMaterial3D.CULL_FRONT
	await shows(HEAD, Color(0, 0.5, 0), "its front is culled", 1)


func test_the_pickers_highlight_dissolves_too_and_comes_back():
	come_close(0.0)
	camera.distance = 5.0
	var hedge = tree(Vector3.ZERO)
	hedge.mesh.size.z = 5.0
	var glow = with(paint(Color.WHITE), {transparency = BaseMaterial3D.TRANSPARENCY_ALPHA})
	add(with(FocusInteractable3D.new(), {highlight_material = glow}), hedge)
	add(with(FocusPicker.new(), {show_tip = false}), player)
	await shows(HEAD, Color(1, 0.15, 0.15))
	hedge.remove_from_group(&"see_through")
	await shows(HEAD, Color.WHITE, "afterwards")


func test_shadows_stay():
	var wall = block(self, Vector3(0, 1.5, -2), Vector3(9, 9, 0.1), StandardMaterial3D.new())
	add(with(DirectionalLight3D.new(), {shadow_enabled = true, directional_shadow_max_distance = 8.0}))
	come_close(0.9)
	check((await color_at(wall.position + Vector3.RIGHT * 1.5)).g > 0.5, "the light")
	await shows(wall.position, Color.BLACK, "the shadow of a player who is gone", 1)
	body.material_override = coded("uniform float sightline_views;")
	await shows(wall.position, Color.BLACK, "and of one who is hidden", 3)


func test_nothing_that_the_game_can_save_changes():
	var saved = func():
		return [body, body.mesh, body.mesh.material].map(
			func(object): return object.get_property_list().map(func(each): return object.get(each.name))
		)
	come_close(0.0)
	await shows(HEAD, Color.RED)
	var before = saved.call()
	come_close()
	await shows(HEAD, HALF_RED)
	equal(saved.call(), before)
	var copy = add(with(body.duplicate(), {position = HEAD + Vector3(0.9, 0, -0.5)}))
	await shows(copy.position, Color.RED, "a duplicate", 2)
	body.set_surface_override_material(0, paint(Color.BLUE))
	come_close(0.0)
	await shows(HEAD, Color.BLUE, "what the game set meanwhile", 2)


func test_with_no_copy_a_character_is_hidden_and_a_tree_stays():
	body.material_override = coded(
		"uniform float sightline_views; void fragment() { ALBEDO = vec3(1, 0, 0); }"
	)
	for case in [[0.5, Color.BLACK], [0.0, Color.RED]]:
		come_close(case[0])
		await shows(HEAD, case[1], str(case), 3)
	camera.distance = 5.0
	tree(BETWEEN).material_override = coded("uniform float sightline_views;")
	await shows(HEAD, Color.WHITE)


func test_an_engine_that_does_not_answer_is_the_same():
	await shows(HEAD, HALF_RED)
	for listener in get_tree().get_nodes_in_group(SHADER_GROUP):
		listener.remove_from_group(SHADER_GROUP)
	come_close(0.5)
	await shows(HEAD, Color.BLACK, "", 3)
	come_close(0.0)
	await shows(HEAD, Color.RED, "", 3)


func test_a_sprite_is_hidden_instead():
	var image = Image.create_empty(16, 16, false, Image.FORMAT_RGB8)
	image.fill(Color.BLUE)
	add(
		with(
			Sprite3D.new(),
			{texture = ImageTexture.create_from_image(image), position = HEAD + Vector3.BACK * 0.2}
		),
		player
	)
	for case in [[0.6, Color.BLACK], [0.0, Color.BLUE]]:
		come_close(case[0])
		await shows(HEAD, case[1], str(case), 3)


func test_meshes_may_be_freed_or_changed_as_they_dissolve():
	await shows(HEAD, HALF_RED)
	body.mesh = ArrayMesh.new()
	await shows(HEAD, Color(0, 0.5, 0), "", 1)
	player.get_child(2).free()
	await shows(HEAD, Color.BLACK, "", 1)
	block(player, HEAD, Vector3.ONE * 0.2, null)
	add(DirectionalLight3D.new())
	var plain = await color_at(HEAD, 3)
	come_close(0.0)
	near(plain.g, (await color_at(HEAD, 2)).g * 0.5, 0.05, "a new mesh, with no material")


func test_things_may_come_and_go_with_materials_of_their_own():
	camera.distance = 5.0
	for turn in 4:
		var other = person(BETWEEN, Color.BLUE)
		other.get_child(1).mesh.material.uv1_triplanar = true
		for material in [null, paint(Color.BLUE), null]:
			other.get_child(1).material_override = material
			await frames(5 + turn)
		await shows(HEAD, Color(0.85, 0, 0.15), "", 1)
		other.queue_free()
	await shows(HEAD, Color.RED, "", 50)
