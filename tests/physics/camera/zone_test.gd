extends "res://tests/support/stage.gd"

const Props := preload("res://tests/support/course_props.gd")

var player: CharacterBody3D
var chase: ShoulderChaseCamera
var far := ShoulderChaseProfile.new()


func before_each():
	with(far, {distance_scale = 2.0, blend_time = 0.1})
	player = Props.player(self, Vector3(20, 0, 0))
	player.collision_layer = 1 << 11
	chase = Props.camera(player)


func zone_at(x: float, profile := far) -> ShoulderChaseZone3D:
	return Props.box(
		self, Vector3(x, 1, 0), Vector3(4, 4, 4), with(ShoulderChaseZone3D.new(), {profile = profile})
	)


func distance_at(x: float) -> float:
	player.position.x = x
	await ticks(14)
	return chase.global_position.z


func test_overlapping_zones_count_a_profile_once_with_no_dip_between_them():
	zone_at(0.0)
	zone_at(3.0)
	zone_at(6.0, with(ShoulderChaseProfile.new(), {distance_scale = 0.75, blend_time = 0.0}))
	near(await distance_at(-4.0), 5.0)
	near(await distance_at(-1.0), 10.0)
	check(chase.has_profile(far))
	while player.position.x < 3.0:
		player.position.x += 0.1
		await ticks()
		near(chase.global_position.z, 10.0)
	near(await distance_at(4.5), 7.5)
	near(await distance_at(9.0), 5.0)
	check(not chase.has_profile(far))


func test_every_way_to_switch_a_zone_off_lets_go():
	var ways = {
		freed = func(zone): zone.free(),
		queued = func(zone): zone.queue_free(),
		monitoring = func(zone): zone.monitoring = false,
		disabled = func(zone): zone.process_mode = PROCESS_MODE_DISABLED,
		shape = func(zone): zone.get_child(0).disabled = true,
		profile = func(zone): zone.profile = null,
		mask = func(zone): zone.collision_mask = 1,
	}
	for way in ways:
		var zone = zone_at(0.0)
		near(await distance_at(0.0), 10.0, 0.001, "before " + way)
		ways[way].call(zone)
		near(await distance_at(0.01), 5.0, 0.001, way)
		if is_instance_valid(zone):
			zone.free()


func test_a_zone_that_is_moved_in_the_tree_or_enabled_again_works():
	var zone = zone_at(0.0)
	await distance_at(0.0)
	zone.reparent(add(Node3D.new()))
	near(await distance_at(0.0), 10.0)
	zone.process_mode = PROCESS_MODE_DISABLED
	await ticks(3)
	zone.process_mode = PROCESS_MODE_INHERIT
	near(await distance_at(0.0), 10.0)


func test_it_goes_by_each_cameras_own_target():
	zone_at(0.0)
	var inside = Props.player(self)
	var other = Props.camera(inside)
	near(await distance_at(20.0), 5.0)
	check(other.has_profile(far))
	chase.target = add(Marker3D.new(), inside)
	near(await distance_at(20.0), 10.0, 0.001, "a part of a body that was in already")
	inside.free()
	near(await distance_at(20.0), 5.0)


func test_a_script_and_a_zone_hold_it_apart():
	zone_at(0.0)
	await distance_at(0.0)
	chase.remove_profile(far)
	near(await distance_at(0.0), 10.0)
	chase.add_profile(far)
	near(await distance_at(8.0), 10.0)


func distance_now() -> float:
	await frames()
	return chase.global_position.z - player.position.z


func test_it_holds_from_the_first_frame_of_a_spawn_and_still_eases_on_foot():
	far.blend_time = 1.0
	player.free()
	zone_at(0.0)
	player = Props.player(self)
	chase = Props.camera(player)
	for frame in 6:
		near(await distance_now(), 10.0)
	check(await distance_at(4.0) > 9.0, "walking out eases")


func test_a_teleport_and_a_snap_are_cuts_both_ways():
	far.blend_time = 1.0
	zone_at(0.0)
	await ticks(2)
	for case in [
		[0.0, false, 10.0], [20.0, false, 5.0], [4.0, false, 5.0], [0.0, true, 10.0], [4.0, true, 5.0]
	]:
		player.position.x = case[0]
		if case[1]:
			chase.snap()
			near(chase.global_position.z, case[2], 0.001, "at once")
		for frame in 5:
			near(await distance_now(), case[2], 0.001, str(case))


func test_it_holds_however_the_player_is_frozen():
	zone_at(0.0)
	var ways = [[player, "process_mode", PROCESS_MODE_DISABLED], [player.get_child(0), "disabled", true]]
	for way in ways + [[player, "collision_layer", 0]]:
		for is_camera_apart in [false, true]:
			chase.target = player
			chase.reparent(self if is_camera_apart else player)
			await distance_at(0.0)
			var before = way[0].get(way[1])
			for value in [way[2], before]:
				way[0].set(way[1], value)
				for frame in 8:
					near(await distance_now(), 10.0, 0.001, way[1])


func test_a_frozen_player_who_is_carried_in_and_out_is_noticed():
	for index in 40:
		zone_at(100.0 + index * 10.0)
	zone_at(0.0)
	chase.target = player
	chase.reparent(self)
	player.process_mode = PROCESS_MODE_DISABLED
	near(await distance_at(5.0), 5.0)
	near(await distance_at(0.0), 10.0)
	near(await distance_at(5.0), 5.0)


func test_a_player_that_a_zone_leaves_out_stays_out_on_no_layer():
	var zone = with(ShoulderChaseZone3D.new(), {profile = far, collision_mask = 2})
	Props.solid(self, Transform3D.IDENTITY, with(BoxShape3D.new(), {size = Vector3.ONE * 9.0}), zone)
	player.position = Vector3.ZERO
	for case in [[1, false], [0, false], [2, true], [0, true]]:
		player.collision_layer = case[0]
		await ticks(4)
		equal(chase.has_profile(far), case[1], str(case))


## The engine's own area says where the body is inside.
func test_after_a_snap_it_agrees_with_physics_for_every_shape():
	var random = RandomNumberGenerator.new()
	random.seed = 5
	var shapes = [
		with(BoxShape3D.new(), {size = Vector3(3, 0.1, 2)}),
		with(SphereShape3D.new(), {radius = 1.2}),
		with(CapsuleShape3D.new(), {radius = 0.8, height = 3.0}),
		PrismMesh.new().create_convex_shape(),
	]
	# Godot Physics misses some overlaps of a cylinder and a capsule, and so is no judge of those.
	if "Jolt" in ProjectSettings.get_setting("physics/3d/physics_engine"):
		shapes.insert(3, with(CylinderShape3D.new(), {radius = 1.3, height = 1.0}))
	var verdicts = {}
	for shape in shapes:
		var pose = Transform3D(Basis.from_euler(Vector3(0.4, 1.0, 0.2)), Vector3.UP)
		var zone = Props.solid(self, pose, shape, with(ShoulderChaseZone3D.new(), {profile = far}))
		for trial in 12:
			player.position = Vector3(
				random.randf_range(-2, 2), random.randf_range(-1, 1), random.randf_range(-1, 1)
			)
			chase.snap()
			var is_inside = chase.has_profile(far)
			await ticks(4)
			equal(is_inside, zone.overlaps_body(player), "%s at %s" % [shape, player.position])
			verdicts[is_inside] = true
		zone.free()
	equal(verdicts.size(), 2)


func test_the_games_areas_and_rays_pass_through_it_unless_it_was_given_a_layer():
	var saved = load("res://tests/fixtures/camera_properties_v1.tscn").instantiate()
	equal(saved.get_node("Zone").collision_layer, 0, "in a scene that was saved before")
	saved.free()
	var zone = zone_at(0.0)
	var bullet = Props.box(self, Vector3.UP, Vector3.ONE * 0.1, Area3D.new())
	var ray = with(RayCast3D.new(), {position = Vector3(0, 1, 9), target_position = Vector3(0, 0, -7.5)})
	add(ray).collide_with_areas = true
	await ticks(4)
	equal([bullet.has_overlapping_areas(), ray.is_colliding()], [false, false])
	zone.collision_layer = 1
	add(scene_of(zone).instantiate())
	await ticks(4)
	equal([bullet.has_overlapping_areas(), ray.is_colliding()], [true, true])
