extends "res://tests/support/stage.gd"

const AHEAD = Vector3(0, 0, -10)


func before_each():
	super()
	style.occlusion_enabled = true
	style.widget_scene = scene_of(Control.new())


func wall(body: Node3D = null, parent: Node = self):
	return solid_at(Vector3(0, 0, -5), Vector3(4, 4, 0.2), body, parent)


func test_a_wall_dims_a_marker_until_it_is_gone():
	var blocker = wall()
	var handle = mark(AHEAD)
	await ticks(3)
	check(handle.is_occluded() and handle.is_shown())
	near(handle.get_widget().modulate.a, 0.3)
	blocker.free()
	await ticks(3)
	check(not handle.is_occluded())
	near(handle.get_widget().modulate.a, 1.0)


func test_a_new_or_returning_marker_never_flashes_through_a_wall():
	style.occluded_alpha = 0.0
	var handle = mark(AHEAD)
	await ticks(3)
	check(handle.is_shown())
	handle.visible = false
	wall()
	await ticks(3)
	handle.visible = true
	var newcomer = mark(AHEAD)
	for frame in 5:
		check(not handle.is_shown() and not newcomer.is_shown())
		await frames()


func test_areas_other_layers_and_the_targets_own_bodies_do_not_block():
	wall(Area3D.new())
	wall().collision_layer = 2
	var enemy = solid_at(AHEAD, Vector3.ONE, CharacterBody3D.new())
	solid_at(Vector3(0, 0, 1), Vector3.ONE, null, enemy)
	var crate = solid_at(AHEAD + Vector3(3, 0, 0), Vector3.ONE)
	var handles = [
		mark(enemy), mark(node_at(Vector3.ZERO, enemy)), add(Indicator3D.new(), crate).get_handle(layer)
	]
	await ticks(3)
	equal(handles.map(func(handle): return handle.is_occluded()), [false, false, false])
	layer.occlusion_mask = 3
	await ticks(3)
	equal(handles.map(func(handle): return handle.is_occluded()), [true, true, true])


func test_the_chase_cameras_target_does_not_block():
	var player = solid_at(Vector3.ZERO, Vector3(4, 6, 1), CharacterBody3D.new())
	add(ShoulderChaseCamera.new(), player).make_current()
	var handle = mark(AHEAD)
	await ticks(3)
	check(handle.is_shown() and not handle.is_occluded())


func test_the_ground_does_not_hide_a_marker_that_is_on_it():
	solid_at(Vector3(0, -2.5, 0), Vector3(100, 1, 100))
	var handles = [mark(Vector3(0, -2, -20)), mark(Vector3(0, -4, -20))]
	await ticks(3)
	equal(handles.map(func(handle): return handle.is_occluded()), [false, true])


func test_no_more_rays_are_cast_than_the_budget():
	layer.occlusion_rays_per_tick = 3
	var handles = range(12).map(func(_index): return mark(AHEAD))
	var cleared = []
	for tick in 5:
		await ticks()
		cleared.append(handles.filter(func(handle): return not handle.is_occluded()).size())
	equal(cleared, [3, 6, 9, 12, 12])


func test_an_orthographic_camera_looks_along_parallel_rays():
	camera.set_orthogonal(20, 0.05, 100)
	solid_at(Vector3(6, 0, -2), Vector3.ONE)
	solid_at(Vector3(-3, 0, -5), Vector3.ONE)
	var handles = [mark(Vector3(6, 0, -10)), mark(Vector3(-6, 0, -10))]
	await ticks(3)
	equal(handles.map(func(handle): return handle.is_occluded()), [true, false])


func test_it_works_with_auto_update_off():
	layer.auto_update = false
	wall()
	var handles = [mark(AHEAD), mark(Vector3(8, 0, -10))]
	await ticks(3)
	layer.advance(STEP)
	equal(handles.map(func(handle): return handle.is_occluded()), [true, false])


func test_a_new_markers_first_ray_goes_to_its_anchor():
	var mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	with(style, {occluded_alpha = 0.0, projection_mode = mode, box_anchor = Vector3(0.5, 1, 0.5)})
	solid_at(Vector3(0, 2.5, -5), Vector3(9, 4, 0.2))
	mark(-AHEAD)
	await ticks(2)
	await get_tree().physics_frame
	var head = layer.add_indicator(box_at(AHEAD, Vector3(1, 4, 1)))
	var changes = record(head.shown_changed)
	await frames(4)
	equal(changes, [])


func test_a_wall_behind_an_outstretched_part_still_blocks():
	var enemy = solid_at(AHEAD, Vector3.ONE, CharacterBody3D.new())
	solid_at(Vector3(0, 0, 7), Vector3.ONE * 0.2, null, enemy)
	var handle = mark(enemy)
	await ticks(3)
	check(not handle.is_occluded())
	wall()
	await ticks(3)
	check(handle.is_occluded())
