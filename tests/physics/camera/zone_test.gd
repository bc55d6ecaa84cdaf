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
