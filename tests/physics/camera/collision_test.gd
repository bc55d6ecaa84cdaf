extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")
const Judge := preload("res://tests/support/course_judge.gd")
const STEP := 1.0 / 60.0
const FREE := Vector3(0.8, 1.5, 5.0)

var player: CharacterBody3D
var camera: ShoulderChaseCamera
var judge := Judge.new()


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	_box(Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	await ticks()


func _box(at: Vector3, size: Vector3) -> Node3D:
	judge.add_box(Transform3D(Basis.IDENTITY, at), size)
	return Props.box(self, at, size)


func _wall_on_the_right() -> void:
	_box(Vector3(Props.PLAYER_RADIUS + 0.25, 3, 0), Vector3(0.5, 6, 40))


## Its face is 2.9 m behind the player.
func _wall_behind() -> Node3D:
	return _box(Vector3(0, 3, 3), Vector3(20, 6, 0.2))


## Calls `act` before each step, and fails if any step clips or pops.
func _play(seconds: float, act := Callable()) -> void:
	for i in roundi(seconds / STEP):
		if act:
			act.call()
		camera.advance(STEP)
		judge.watch(camera, player.position + Props.PIVOT, STEP)
	equal(judge.clipped_frames, 0, "clipped frames")
	near(judge.fastest_outward, 0.0, 45.0, "outward speed")


func _turn(degrees_per_second: float) -> Callable:
	return camera.orbit.bind(Vector2(deg_to_rad(degrees_per_second) * STEP, 0))


func _is_blocked() -> bool:
	camera.snap()
	return not camera.global_position.is_equal_approx(FREE)


func test_a_wall_on_the_right_shrinks_only_the_shoulder_offset():
	_wall_on_the_right()
	await ticks()
	_play(0.5)
	near(camera.global_position, Vector3(0.15, 1.5, 5), 0.03)


func test_backing_into_a_wall_at_6_metres_a_second():
	_box(Vector3(0, 3, 8), Vector3(20, 6, 0.2))
	await ticks()
	_play(2.0, func(): player.position.z = minf(player.position.z + 6.0 * STEP, 7.55))
	near(camera.global_position.z, 7.7, 0.03)


func test_a_full_orbit_in_a_corner():
	_wall_on_the_right()
	_box(Vector3(0, 3, Props.PLAYER_RADIUS + 0.25), Vector3(40, 6, 0.5))
	await ticks()
	for pitch in [-1.3, -0.2, 1.0]:
		camera.pitch = pitch
		_play(4.0, _turn(90))
		_play(4.0, _turn(-90))


func test_a_2_metre_ceiling():
	_box(Vector3(0, 2.1, 0), Vector3(40, 0.2, 40))
	await ticks()
	camera.pitch = 1.0
	_play(3.0, camera.orbit.bind(Vector2(0.02, 0.015)))
	near(camera.global_position.y, 1.8, 0.03)


func test_swapping_shoulder_into_a_wall():
	_wall_on_the_right()
	await ticks()
	camera.shoulder = ShoulderChaseCamera.SHOULDER_LEFT
	_play(0.5)
	for expected in [0.15, -0.8, 0.15]:
		camera.swap_shoulder()
		_play(1.0)
		near(camera.global_position.x, expected, 0.03)


func test_a_360_degree_a_second_turn_beside_a_wall():
	_wall_on_the_right()
	await ticks()
	_play(2.0, _turn(360))
	_play(2.0, _turn(-360))


func test_it_moves_in_at_once_holds_and_takes_the_recovery_time_to_come_out():
	for times in [[0.1, 0.5], [0.3, 1.0]]:
		camera.collision_hold_time = times[0]
		camera.collision_recovery_time = times[1]
		var pillar = Props.box(self, Vector3(0.6, 2, 1.5), Vector3(1, 4, 0.2))
		await ticks()
		_play(STEP)
		var nearest = camera.global_position
		near(nearest.z, 1.2, 0.03)
		pillar.free()
		await ticks()
		_play(times[0])
		near(camera.global_position, nearest)
		_play(times[1] * 0.5)
		near(camera.global_position.z, (nearest.z + 5.0) / 2, 0.05)
		_play(times[1] * 0.4)
		check(camera.global_position.z < 4.95)
		_play(times[1] * 0.1 + STEP)
		near(camera.global_position, FREE)


func test_with_a_thin_width_of_zero_even_a_pole_does_not_hide_the_player():
	camera.thin_obstacle_width = 0.0
	judge.thin_width = 0.0
	_box(Vector3(0.2, 2, 1.5), Vector3(0.1, 4, 0.1))
	await ticks()
	_play(0.1)
	check(camera.global_position.z < 1.5)


func test_feelers_ease_a_slow_orbit_past_a_walls_end():
	for side in [1.0, -1.0]:
		var wall = Props.box(self, Vector3(side * 7, 3, 2), Vector3(10, 6, 0.2))
		await ticks()
		for speed in [15.0, 45.0]:
			camera.yaw = 0.0
			camera.snap()
			var reaches = []
			while absf(camera.yaw) < 1.0:
				_turn(-side * speed).call()
				camera.advance(STEP)
				reaches.append(camera.global_position.distance_to(Props.PIVOT))
			check(reaches.min() < 3.0, "the wall's end draws it in by over 2 m")
			for i in range(1, reaches.size()):
				near(reaches[i], reaches[i - 1], 0.35, "side %d at %d°/s" % [side, speed])
		wall.free()


func test_feelers_do_not_draw_it_in_beside_a_wall_that_it_has_stopped_short_of():
	_box(Vector3(7, 3, 2), Vector3(10, 6, 0.2))
	await ticks()
	_play(0.5, _turn(-30))
	_play(2.0)
	near(camera.global_position, Props.PIVOT + Vector3(0.8, 0, 5).rotated(Vector3.UP, deg_to_rad(15)))


func test_the_clearance_holds_over_a_huge_floor():
	_box(Vector3(0, -4.9, 0), Vector3(2000, 10, 2000))
	await ticks()
	for i in 200:
		player.position = Vector3(i * 3.7, 0.1, i * -1.3)
		camera.yaw = i
		camera.pitch = 0.4 + i * 0.003
		camera.snap()
		check(camera.global_position.y > 0.295, str(camera.global_position))


func test_the_back_of_a_trimesh_does_not_block():
	var quad = QuadMesh.new()
	quad.size = Vector2(30, 30)
	for depth in [1.0, 2.2, 3.0, 4.1]:
		var sheet = Props.solid(
			self, Transform3D(Basis.IDENTITY, Vector3(0, 1, depth)), quad.create_trimesh_shape()
		)
		await ticks(60)
		near(camera.global_position, Vector3(0.8, 1.5, 5), 0.01, "at %s m" % depth)
		sheet.free()


func test_a_trimesh_blocks():
	Props.solid(self, Transform3D(Basis.IDENTITY, Vector3(0, 3, 3)), Props.trimesh(Vector3(20, 6, 0.2)))
	await ticks()
	camera.snap()
	near(camera.global_position.z, 2.7, 0.03)


func test_the_probe_grows_to_hold_the_near_plane():
	_wall_on_the_right()
	_wall_behind()
	await ticks()
	camera.collision_radius = 0.0
	camera.near = 0.1
	camera.fov = 100.0
	_play(4.0, _turn(90))


func test_a_start_that_overlaps_still_keeps_the_camera_out():
	_box(Vector3(0, 3, 1.1), Vector3(20, 6, 2))
	await ticks()
	_play(2.0, _turn(180))
	check(camera.global_position.z < 0.1)


func test_a_gap_that_only_just_holds_the_near_plane():
	for side in [1, -1]:
		_box(Vector3(side * 0.62, 3, 0), Vector3(1, 6, 20))
	await ticks()
	_play(2.0, _turn(180))


func test_a_pivot_inside_a_wall_still_keeps_the_camera_out():
	_box(Vector3(0, 3, 4.95), Vector3(20, 6, 10))
	await ticks()
	for i in 3:
		camera.advance(STEP)
		check(camera.global_position.z < -0.15, str(camera.global_position))


func test_a_ceiling_below_the_pivot_lowers_it():
	_box(Vector3(0, 1.3, 0), Vector3(40, 0.2, 40))
	await ticks()
	camera.snap()
	near(camera.global_position, Vector3(0.8, 0.97, 5), 0.04)


func test_a_lagging_pivot_is_not_left_behind_a_corner():
	_box(Vector3(-5.35, 3, -5.35), Vector3(10, 6, 10))
	await ticks()
	camera.horizontal_half_life = 0.5
	camera.yaw = -PI / 2
	player.position.x = -3.0
	camera.snap()
	_play(0.5, func(): player.position.x += 6.0 * STEP)
	_play(1.0, func(): player.position.z -= 6.0 * STEP)


func test_the_fade_rises_as_the_camera_closes_in():
	camera.shoulder = ShoulderChaseCamera.SHOULDER_CENTER
	camera.snap()
	equal(camera.get_target_fade(), 0.0)
	_box(Vector3(0, 3, 0.7), Vector3(20, 6, 0.2))
	_box(Vector3(0, 1.85, 0), Vector3(20, 0.2, 20))
	await ticks()
	camera.snap()
	near(camera.get_target_fade(), 0.5, 0.03)
	camera.fade_distance = 0.0
	camera.snap()
	equal(camera.get_target_fade(), 0.0)


func test_the_switch_and_the_mask():
	var wall = _wall_behind()
	wall.collision_layer = 2
	await ticks()
	check(not _is_blocked())
	camera.collision_mask = 2
	check(_is_blocked())
	camera.collision_enabled = false
	check(not _is_blocked())


func test_areas_never_block():
	Props.box(self, Vector3(0, 3, 3), Vector3(20, 6, 0.2), Area3D.new())
	await ticks()
	check(not _is_blocked())


func test_the_targets_bodies_never_block_until_they_are_dropped():
	check(not _is_blocked())
	var shield = Props.box(add(Node3D.new(), player), Vector3(0, 3, 3), Vector3(20, 6, 0.2))
	await ticks()
	check(not _is_blocked())
	shield.reparent(self)
	await ticks()
	check(_is_blocked())


func test_a_target_that_is_part_of_a_body_stands_for_the_body():
	camera.target = add(Marker3D.new(), player)
	Props.box(player, Vector3(0, 3, 3), Vector3(20, 6, 0.2))
	await ticks()
	check(not _is_blocked())


func test_an_exception_covers_descendants_that_come_later_until_it_is_removed():
	var fence = add(Node3D.new())
	camera.add_collision_exception(fence)
	camera.add_collision_exception(fence)
	camera.snap()
	Props.box(fence, Vector3(0, 3, 3), Vector3(20, 6, 0.2))
	await ticks()
	check(not _is_blocked())
	camera.remove_collision_exception(fence)
	check(_is_blocked())


func test_a_csg_shape_may_be_an_exception():
	var wall = CSGBox3D.new()
	wall.size = Vector3(20, 6, 0.2)
	wall.position = Vector3(0, 3, 3)
	wall.use_collision = true
	add(wall)
	await ticks(2)
	check(_is_blocked())
	camera.add_collision_exception(wall)
	check(not _is_blocked())


func test_a_freed_or_null_exception_is_harmless_and_another_type_is_an_error():
	var wall = _wall_behind()
	camera.add_collision_exception(wall)
	camera.snap()
	wall.free()
	camera.add_collision_exception(wall)
	camera.remove_collision_exception(null)
	expect_log("must be a Node")
	camera.add_collision_exception(3)
	_wall_behind()
	await ticks()
	check(_is_blocked())


func test_a_camera_that_is_not_current_casts_nothing_until_it_is():
	_wall_behind()
	var other = Props.camera(player)
	await ticks()
	near(other.global_position, FREE)
	other.make_current()
	await frames()
	near(other.global_position.z, 2.7, 0.03)


func test_snap_collides_while_paused():
	_wall_behind()
	await ticks()
	get_tree().paused = true
	await frames(2)
	check(_is_blocked())


func test_with_no_room_behind_or_above_the_camera_ends_behind_the_player_and_fades_it():
	_box(Vector3(0, 1.9, 0), Vector3(20, 0.2, 20))
	_box(Vector3(0, 3, Props.PLAYER_RADIUS + 0.25), Vector3(20, 6, 0.5))
	await ticks()
	_play(0.5)
	check(camera.is_position_in_frustum(Props.PIVOT), "the player is in the picture")
	check(camera.get_target_fade() > 0.5)


func test_a_camera_that_arrives_late_in_a_frame_is_drawn_clear_of_walls():
	_wall_behind()
	await ticks(2)
	var late = Props.camera(player, {current = true})
	await get_tree().physics_frame
	check(late.global_position.z < 2.9)


func test_a_view_that_widens_at_once_does_not_clip():
	_wall_on_the_right()
	var values = {near = 0.2, fov = 90.0, aim_fov_scale = 0.3, aim_time = 0.0, aim_distance = 5.0}
	for property in values:
		camera.set(property, values[property])
	player.position.x = -0.3
	camera.aiming = true
	await ticks()
	_play(1.0)
	camera.aiming = false
	_play(0.1)
