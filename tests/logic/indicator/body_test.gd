extends "res://tests/support/stage.gd"
## `body_only`. Figures stand 10 m away with their feet level with the camera.

const TRUNK = Vector3(0.5, 1.8, 0.3)


func before_each():
	super()
	style.projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	with(style, {box_anchor = Vector3(0.5, 1, 0.5), body_only = true})


func figure_at(position: Vector3) -> Node3D:
	var figure = node_at(position)
	box_at(Vector3(0, 0.9, 0), TRUNK, figure)
	return figure


## The farthest that the marker gets from `rest`, in pixels, as `pose` is given two turns.
func strays(handle, rest: Vector2, pose: Callable) -> float:
	var worst = 0.0
	for frame in 120:
		pose.call(TAU * frame / 60.0)
		await frames()
		worst = maxf(worst, handle.get_screen_position().distance_to(rest))
	return worst


## Hips, chest, head and a long arm, each with a block of vertices. Returns the skeleton.
func skinned_figure(parent: Node3D) -> Skeleton3D:
	var bones = Skeleton3D.new()
	var surface = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	var parts = [
		[-1, Vector3(0, 0.9, 0), AABB(Vector3(-0.2, 0, -0.15), Vector3(0.4, 1, 0.3))],
		[0, Vector3(0, 0.3, 0), AABB(Vector3(-0.25, 1, -0.15), Vector3(0.5, 0.5, 0.3))],
		[1, Vector3(0, 0.35, 0), AABB(Vector3(-0.1, 1.5, -0.1), Vector3(0.2, 0.3, 0.2))],
		[1, Vector3(0.3, 0.2, 0), AABB(Vector3(0.3, 1.35, -0.05), Vector3(1.4, 0.1, 0.1))],
	]
	for bone in parts.size():
		bones.add_bone("bone%d" % bone)
		bones.set_bone_parent(bone, parts[bone][0])
		bones.set_bone_rest(bone, Transform3D(Basis(), parts[bone][1]))
		for corner in 9:
			surface.set_bones([bone, 0, 0, 0])
			surface.set_weights([1, 0, 0, 0])
			surface.add_vertex(parts[bone][2].get_endpoint(corner % 8))
	bones.reset_bone_poses()
	add(bones, parent)
	add(with(MeshInstance3D.new(), {mesh = surface.commit(), skeleton = ^".."}), bones)
	return bones


func attach(bones: Skeleton3D, bone: int, position: Vector3, size: Vector3):
	box_at(position, size, add(with(BoneAttachment3D.new(), {bone_name = "bone%d" % bone}), bones))


func test_a_plate_does_not_chase_a_sword_or_a_hammer():
	var head = pixel_of(Vector3(0, 1.8, -10))
	for weapon in [Vector3(0.05, 1.4, 0.05), Vector3(0.3, 0.25, 0.25)]:
		for body_only in [true, false]:
			style.body_only = body_only
			var figure = figure_at(Vector3(0, 0, -10))
			var hand = node_at(Vector3(0.3, 1.4, 0), figure)
			box_at(Vector3(0, -1.0, 0), weapon, hand)
			var worst = await strays(mark(figure), head, func(angle): hand.rotation.z = angle)
			check(worst < 0.5 if body_only else worst > 15.0, "%s, %s: %f px" % [weapon, body_only, worst])
			figure.free()


func test_a_plate_does_not_chase_a_skinned_arm():
	for body_only in [true, false]:
		style.body_only = body_only
		var figure = node_at(Vector3(0, 0, -10))
		var bones = skinned_figure(figure)
		var swing = func(angle): bones.set_bone_pose_rotation(3, Quaternion(Vector3.BACK, angle))
		var worst = await strays(mark(figure), pixel_of(Vector3(0, 1.8, -10)), swing)
		check(worst < 0.5 if body_only else worst > 15.0, "%s: %f px" % [body_only, worst])
		figure.free()


func test_a_plate_follows_a_crouch_and_a_rise_within_half_a_second():
	var figure = node_at(Vector3(0, 0, -10))
	var bones = skinned_figure(figure)
	var handle = mark(figure)
	await frames(40)
	for drop in [0.6, 0.0]:
		bones.set_bone_pose_position(1, Vector3(0, 0.3 - drop, 0))
		await frames(30)
		near(handle.get_screen_position(), pixel_of(Vector3(0, 1.8 - drop, -10)), 1.0)


func test_a_plate_never_lags_behind_its_figure():
	var figure = figure_at(Vector3(0, 0, -10))
	var handle = mark(figure)
	for frame in 20:
		figure.position += Vector3(0.2, 0.1, 0)
		figure.scale *= 1.02
		layer.advance(STEP)
		near(handle.get_screen_position(), pixel_of(figure.to_global(Vector3(0, 1.8, 0))), 0.01)


func test_in_a_crowd_a_plate_is_right_in_the_frame_that_the_camera_turns_to_it():
	var figures = range(200).map(func(index): return figure_at(Vector3(index * 0.05 - 5, 0, 20)))
	var handles = figures.map(func(figure): return layer.add_indicator(figure))
	await frames(20)
	camera.rotation.y = PI
	layer.advance(STEP)
	for index in 200:
		var head = camera.unproject_position(figures[index].position + Vector3(0, 1.8, 0))
		if not near(handles[index].get_screen_position(), head, 0.01, "figure %d" % index):
			return


func test_a_plate_stays_over_a_wide_hat_through_a_lunge():
	var figure = node_at(Vector3(0, 0, -10))
	var bones = skinned_figure(figure)
	attach(bones, 2, Vector3(0, 0.45, 0), Vector3(1.2, 0.4, 1.2))
	var lunge = func(angle): bones.set_bone_pose_rotation(1, Quaternion(Vector3.BACK, 0.5 * sin(angle)))
	var worst = await strays(mark(figure), pixel_of(Vector3(0, 2.2, -10)), lunge)
	check(worst < 0.5, "%f px" % worst)


func test_a_shield_is_no_body_though_it_is_first_seen_at_the_chest():
	var figure = node_at(Vector3(0, 0, -10))
	var bones = skinned_figure(figure)
	attach(bones, 3, Vector3(0.4, 0, 0), Vector3(0.6, 0.8, 0.2))
	bones.set_bone_pose_rotation(3, Quaternion(Vector3.UP, -PI / 2))
	await frames()
	var handle = mark(figure)
	await frames(30)
	near(handle.get_screen_position(), pixel_of(Vector3(0, 1.8, -10)), 0.5)


func test_a_plate_follows_a_model_that_is_scaled_and_turned_inside_its_figure():
	for is_skinned in [true, false]:
		var figure = node_at(Vector3(0, 0, -10))
		var model = node_at(Vector3.ZERO, figure) if is_skinned else figure_at(Vector3.ZERO)
		model.reparent(figure, false)
		if is_skinned:
			attach(skinned_figure(model), 2, Vector3(0, 0.35, 0), Vector3.ONE * 0.2)
		else:
			box_at(Vector3(0, 1.9, 0), Vector3.ONE * 0.2, model)
		var handle = mark(figure)
		for size in [1.0, 0.5, 2.0]:
			with(
				model,
				{scale = Vector3.ONE * size, rotation = Vector3(0, size, 0), position = Vector3.LEFT * size}
			)
			await frames(40)
			near(handle.get_screen_position(), pixel_of(Vector3(-1, 2, 0) * size + figure.position), 1.0)
		figure.free()


func test_a_plate_goes_with_a_body_that_falls():
	var figure = node_at(Vector3(0, 0, -10))
	var bones = skinned_figure(figure)
	var handle = mark(figure)
	await frames(5)
	bones.set_bone_pose_position(0, Vector3(0.9, 0.25, 0))
	bones.set_bone_pose_rotation(0, Quaternion(Vector3.FORWARD, PI / 2))
	await frames(40)
	near(handle.get_screen_position(), pixel_of(Vector3(0.9, 0.5, -10)), 1.0)
