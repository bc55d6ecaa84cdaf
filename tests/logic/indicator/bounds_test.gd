extends "res://tests/support/stage.gd"

const Figures = preload("res://tests/support/figures.gd")
const FLAT = Vector3(2, 2, 0)


func use(mode: int, anchor := Vector3(0.5, 1, 0.5)):
	with(style, {projection_mode = mode, box_anchor = anchor})


func top_of(handle) -> float:
	layer.advance(STEP)
	return (CENTRE.y - handle.get_screen_position().y) / 36.0


func test_a_door_with_its_origin_at_the_hinge():
	var door = node_at(Vector3(0, 0, -2))
	box_at(Vector3(0.5, 1, 0), Vector3(1, 2, 0), door)
	for mode in [
		IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX, IndicatorStyle.PROJECTION_ACTOR_SCREEN_BOUNDING_BOX
	]:
		use(mode, Vector3.ONE * 0.5)
		near(mark(door).get_screen_position(), Vector2(730, 180))
	near(mark(door).get_screen_box(), Rect2(640, 0, 180, 360))


func test_the_five_modes_differ_as_they_should():
	var body = box_at(Vector3(0, 0, -10), FLAT)
	box_at(Vector3(0, 3, 0), FLAT, body)
	style.screen_box_anchor = Vector2(0.5, 0)
	var handle = mark(body)
	for mode in 5:
		use(mode)
		near(top_of(handle), [0.0, 1.0, 1.0, 4.0, 4.0][mode], 0.001, "mode %d" % mode)


func test_world_boxes_are_world_aligned_and_screen_boxes_use_the_targets_axes():
	var plank = box_at(Vector3(0, 0, -10), Vector3(8, 2, 0))
	plank.rotation_degrees.y = 45
	var reach = 4 * sqrt(0.5)
	use(IndicatorStyle.PROJECTION_COMPONENT_BOUNDING_BOX, Vector3.ONE)
	near(mark(plank).get_screen_position(), pixel_of(Vector3(reach, 1, -10 + reach)), 0.01)
	use(IndicatorStyle.PROJECTION_COMPONENT_SCREEN_BOUNDING_BOX)
	var box = mark(plank).get_screen_box()
	near(box.position, pixel_of(Vector3(-reach, 1, -10 + reach)), 0.01)
	near(box.end.x, pixel_of(Vector3(reach, 0, -10 - reach)).x, 0.01)


func test_the_world_offset_applies_in_screen_modes():
	use(IndicatorStyle.PROJECTION_ACTOR_SCREEN_BOUNDING_BOX)
	style.world_offset = Vector3(2, 1, 0)
	var handle = mark(box_at(Vector3(0, 0, -10), FLAT))
	near(handle.get_screen_position(), P_ON_SCREEN)
	near(handle.get_screen_box().get_center(), CENTRE)


func test_a_screen_box_is_clipped_at_the_near_plane():
	camera.near = 1.0
	use(IndicatorStyle.PROJECTION_COMPONENT_SCREEN_BOUNDING_BOX)
	var handle = mark(box_at(Vector3(1, 0, 0), Vector3(1, 1, 8)))
	near(handle.get_screen_box(), Rect2(640 + 45, 180, 540 - 45, 360), 0.01)
	check(mark(box_at(Vector3(1, 0, 5))).is_behind())


func test_bounds_follow_parts_that_move_appear_change_and_vanish():
	use(IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX)
	var actor = node_at(Vector3(0, 0, -10))
	var handle = mark(actor)
	near(top_of(handle), 0.0, 0.001, "nothing yet")
	var limb = node_at(Vector3.ZERO, actor)
	top_of(handle)
	var part = box_at(Vector3.ZERO, FLAT, limb)
	var steps = [
		[1.0, func(): pass],
		[3.0, func(): limb.position.y = 2],
		[4.0, func(): part.mesh.size.y = 4],
		[2.5, func(): part.mesh = QuadMesh.new()],
		[0.0, limb.hide],
		[2.5, limb.show],
		[0.0, func(): part.reparent(self)],
		[2.5, func(): part.reparent(actor)],
		[0.0, func(): part.free()],
	]
	for step in steps.size():
		steps[step][1].call()
		near(top_of(handle), steps[step][0], 0.001, "step %d" % step)


func test_lights_particles_probes_and_labels_are_no_part_of_an_actor():
	use(IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX)
	var actor = box_at(Vector3(0, 0, -10), FLAT)
	var label = with(Label3D.new(), {text = "Hello"})
	for effect in [
		OmniLight3D.new(), GPUParticles3D.new(), CPUParticles3D.new(), ReflectionProbe.new(), label
	]:
		add(with(effect, {position = Vector3(0, 5, 0)}), actor)
	await frames(2)
	near(top_of(mark(actor)), 1.0)


func test_a_sprite_counts_once_it_is_built():
	use(IndicatorStyle.PROJECTION_COMPONENT_BOUNDING_BOX)
	var texture = with(GradientTexture2D.new(), {width = 100, height = 400})
	var handle = mark(add(with(Sprite3D.new(), {texture = texture, position = Vector3(0, 0, -10)})))
	await frames(2)
	near(top_of(handle), 2.0)


func test_csg_counts_without_its_holes():
	use(IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX)
	var wall = add(with(CSGBox3D.new(), {size = Vector3(2, 2, 1), position = Vector3(0, 0, -10)}))
	add(with(CSGBox3D.new(), {size = Vector3(1, 9, 0.5), operation = CSGShape3D.OPERATION_SUBTRACTION}), wall)
	var handle = mark(wall)
	await frames(2)
	near(top_of(handle), 1.0)


func test_shapes_count_only_without_geometry_and_only_while_enabled():
	use(IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX)
	var actor = node_at(Vector3(0, 0, -10))
	var body = solid_at(Vector3.ZERO, Vector3(1, 6, 1), null, actor)
	solid_at(Vector3.ZERO, Vector3.ONE * 20, Area3D.new(), actor)
	var handle = mark(actor)
	near(top_of(handle), 3.0)
	body.get_child(0).shape = with(CapsuleShape3D.new(), {height = 4.0})
	near(top_of(handle), 2.0)
	var mesh = box_at(Vector3.ZERO, FLAT, body)
	near(top_of(handle), 1.0)
	use(IndicatorStyle.PROJECTION_COMPONENT_BOUNDING_BOX)
	near(top_of(mark(body)), 2.0, 0.001, "a body's own bounds are its shapes")
	near(top_of(mark(body.get_child(0))), 2.0)
	mesh.free()
	body.get_child(0).disabled = true
	near(top_of(mark(body)), 0.0)


func test_a_skinned_figure_crouches():
	use(IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX)
	var skeleton = Figures.skeleton(self, Vector3(0, 0, -10))
	var handle = mark(skeleton)
	near(handle.get_screen_position().y, 295.2, 0.1)
	skeleton.set_bone_pose_position(1, Vector3(0, 1, 0))
	await frames()
	near(handle.get_screen_position().y, 324.0, 0.1)


func test_a_collision_polygon_has_bounds():
	var body = add(with(StaticBody3D.new(), {position = Vector3(0, 0, -10)}))
	var outline = PackedVector2Array([Vector2.ZERO, Vector2(2, 0), Vector2(0, 1)])
	add(with(CollisionPolygon3D.new(), {polygon = outline, depth = 10.0}), body)
	with(
		style, {projection_mode = IndicatorStyle.PROJECTION_COMPONENT_BOUNDING_BOX, box_anchor = Vector3.ONE}
	)
	near(mark(body).get_screen_position(), pixel_of(Vector3(2, 1, -5)))


func test_a_screen_box_goes_with_the_style_that_needed_it():
	mark(P)
	var handle = mark(box_at(P), {style = with(IndicatorStyle.new(), {show_frame = true})})
	check(handle.get_screen_box().has_area())
	handle.style = null
	await frames()
	equal(handle.get_screen_box(), Rect2())


func test_a_skeletons_modifiers_count_while_they_are_active():
	use(IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX)
	var skeleton = Figures.skeleton(self, Vector3(0, 0, -10))
	var handle = mark(skeleton)
	var slump = "extends SkeletonModifier3D\nfunc _process_modification():\n"
	slump += "\tget_skeleton().set_bone_pose_position(1, Vector3(0, 0.5, 0))"
	var ragdoll = add(script_of(slump).new(), skeleton)
	await frames(3)
	near(top_of(handle), 0.5, 0.01)
	ragdoll.active = false
	await frames(3)
	near(top_of(handle), 1.8, 0.01)
	ragdoll.free()
	skeleton.set_bone_pose_position(1, Vector3(0, 1, 0))
	await frames()
	near(top_of(handle), 1.0, 0.01)


func test_a_grid_map_counts_as_it_is_built():
	use(IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX)
	var house = node_at(Vector3(-0.5, 0, -10.5))
	var grid = Figures.grid(house, [Vector3i(0, 0, 0), Vector3i(0, 2, 0)])
	var handle = mark(house)
	near(top_of(handle), 3.0)
	grid.set_cell_item(Vector3i(0, 4, 0), 0)
	await frames(16)
	near(top_of(handle), 5.0)
