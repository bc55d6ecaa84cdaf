extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


func test_the_pose_follows_the_formula_at_every_angle():
	player.position = Vector3(3, 1, -2)
	for yaw in range(-180, 180, 37):
		for pitch in range(-80, 61, 20):
			for distance in [1.5, 5.0]:
				camera.yaw = deg_to_rad(yaw)
				camera.pitch = deg_to_rad(pitch)
				camera.distance = distance
				Props.play(camera, 1.0, 3)
				var turn = Basis.from_euler(Vector3(camera.pitch, camera.yaw, 0))
				near(camera.global_position, Vector3(3, 2.5, -2) + turn * Vector3(0.8, 0, distance))
				near(camera.global_basis.z, turn.z)
				near(camera.global_basis.x, turn.x)
	near(camera.get_pivot_position(), Vector3(3, 2.5, -2))


func test_the_targets_roll_and_scale_have_no_effect():
	var target = add(Node3D.new())
	var chase = Props.camera(target)
	target.rotation = Vector3(0.3, 1.0, PI / 4)
	target.scale = Vector3(2, 3, 0.5)
	await frames(2)
	check(chase.global_transform.is_equal_approx(Transform3D(Basis.IDENTITY, Vector3(0.8, 1.5, 5))))


func test_the_parent_has_no_effect_even_if_top_level_is_switched_off():
	var holder = add(Node3D.new())
	var chase = Props.camera(holder, {target = player, top_level = false})
	holder.transform = Transform3D(Basis(Vector3.RIGHT, 1.0), Vector3(9, 9, 9))
	await frames()
	near(chase.global_position, Vector3(0.8, 1.5, 5))


func test_the_default_target_is_the_nearest_body_and_else_the_parent():
	var mount = add(Node3D.new(), player)
	mount.position = Vector3(0, 7, 0)
	near(Props.camera(mount).global_position, Vector3(0.8, 1.5, 5))
	mount.reparent(self)
	near(Props.camera(mount).global_position, Vector3(0.8, 8.5, 5))


func test_the_first_frame_is_in_place_far_from_the_origin():
	var far = Props.player(self, Vector3(4000, 300, -4000))
	var chase = Props.camera(far, {horizontal_half_life = 1.0})
	near(chase.global_position, Vector3(4000.8, 301.5, -3995))
	# As a spawner does, after add_child.
	far.position.y += 3.0
	await frames()
	near(chase.global_position, Vector3(4000.8, 304.5, -3995))


func test_a_half_life_halves_the_lag_on_its_own_axes():
	camera.horizontal_half_life = 0.5
	camera.vertical_half_life = 0.25
	player.position = Vector3(1, 1, 1)
	camera.advance(0.0)
	Props.play(camera, 0.5)
	near(camera.get_pivot_position(), Vector3(0.5, 2.25, 0.5))


func test_the_lag_is_limited():
	camera.horizontal_half_life = 5.0
	player.position.x = 9.0
	camera.advance(0.01)
	near(camera.get_pivot_position(), Vector3(7, 1.5, 0))


func test_a_jump_of_100_metres_is_a_cut():
	camera.horizontal_half_life = 1.0
	player.position = Vector3(100, 20, 0)
	camera.advance(0.01)
	near(camera.global_position, Vector3(100.8, 21.5, 5))


func test_a_swap_takes_its_time_and_is_announced_once():
	var heard = []
	camera.shoulder_changed.connect(heard.append)
	camera.swap_shoulder()
	camera.shoulder = ShoulderChaseCamera.SHOULDER_LEFT
	Props.play(camera, 0.1)
	near(camera.global_position.x, 0.0)
	Props.play(camera, 0.1)
	near(camera.global_position.x, -0.8)
	camera.shoulder = ShoulderChaseCamera.SHOULDER_CENTER
	Props.play(camera, 0.2)
	near(camera.global_position.x, 0.0)
	camera.swap_shoulder()
	equal(heard, [1, 2, 0])


func test_a_zoom_takes_its_time_and_keeps_to_its_limits():
	camera.zoom(2.0)
	Props.play(camera, 0.1)
	check(camera.global_position.z > 5.5 and camera.global_position.z < 6.9)
	Props.play(camera, 0.05)
	near(camera.global_position.z, 7.0)
	camera.zoom(100.0)
	near(camera.distance, 12.0)
	camera.zoom(-1e300)
	near(camera.distance, 1.5)


func test_setting_the_distance_is_immediate_even_during_a_zoom():
	camera.zoom(4.0)
	camera.advance(0.01)
	camera.distance = 6.0
	camera.advance(0.01)
	near(camera.global_position.z, 6.0)


func test_orbit_turns_right_and_down_within_the_pitch_limits():
	camera.orbit(Vector2(0.5, 0.25))
	near(Vector2(camera.yaw, camera.pitch), Vector2(-0.5, -0.25))
	camera.orbit(Vector2(3.0, 9.0))
	near(Vector2(camera.yaw, camera.pitch), Vector2(TAU - 3.5, deg_to_rad(-80)))
	camera.orbit(Vector2(0.0, -9.0))
	near(camera.pitch, deg_to_rad(60))


func test_limits_may_be_set_in_any_order():
	camera.distance = 30.0
	camera.min_distance = 20.0
	camera.max_distance = 40.0
	camera.advance(0.0)
	near(camera.global_position.z, 30.0)


func test_snap_finishes_all_easing_while_paused():
	camera.horizontal_half_life = 1.0
	camera.yaw = 0.3
	camera.reset_now()
	player.position.x = 1.0
	camera.swap_shoulder()
	camera.zoom(1.0)
	get_tree().paused = true
	camera.snap()
	near(camera.global_position, Vector3(0.2, 1.5, 6))


func test_it_snaps_on_becoming_current():
	var other = Props.camera(player, {horizontal_half_life = 5.0})
	await frames()
	player.position.x = 1.0
	await frames()
	other.make_current()
	await frames()
	near(other.global_position, Vector3(1.8, 1.5, 5))


func test_the_view_stays_when_the_target_leaves_or_is_freed():
	var target = Props.player(self, Vector3(20, 0, 0))
	camera.target = target
	camera.advance(0.1)
	remove_child(target)
	camera.advance(0.1)
	near(camera.global_position, Vector3(20.8, 1.5, 5))
	target.free()
	camera.advance(0.1)
	near(camera.global_position, Vector3(20.8, 1.5, 5))
	equal(camera.target, null)


func test_nothing_moves_without_auto_update_or_while_paused():
	player.position.x = 1.0
	await frames(2)
	near(camera.global_position.x, 0.8)
	camera.auto_update = true
	get_tree().paused = true
	await frames(2)
	near(camera.global_position.x, 0.8)


func test_a_script_with_its_own_callbacks_does_not_switch_it_off():
	var script = GDScript.new()
	script.source_code = """extends ShoulderChaseCamera
func _ready(): pass
func _process(_delta): get_parent().position.x += 1.0
func _unhandled_input(_event): pass
"""
	script.reload()
	var chase = add(script.new(), player)
	await frames(3)
	near(chase.global_position.x, 3.8)


func test_a_new_target_is_a_cut_however_near():
	camera.target = add(Node3D.new())
	camera.target.position.y = 2.0
	camera.advance(1.0 / 60.0)
	near(camera.get_pivot_position(), Vector3(0, 3.5, 0))


func test_a_teleport_between_ticks_is_a_cut_with_interpolation_on():
	allow_log("outside physics process")
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 25
	camera.auto_update = true
	for case in [[100.0, false, false], [103.0, true, false], [106.0, true, true]]:
		await ticks(2)
		await get_tree().process_frame
		get_tree().paused = case[2]
		player.position.x = case[0]
		player.reset_physics_interpolation()
		if case[1]:
			camera.snap()
		await get_tree().create_timer(0.0).timeout
		near(camera.get_pivot_position().x, case[0], 0.001, str(case))


func test_the_lag_limit_and_the_teleport_distance_can_be_changed():
	camera.horizontal_half_life = 5.0
	camera.max_follow_lag = 0.5
	camera.teleport_distance = 3.0
	for case in [[2.0, 1.5], [6.0, 6.0]]:
		player.position.x = case[0]
		camera.advance(0.01)
		near(camera.get_pivot_position().x, case[1])


func test_the_swap_time_can_be_changed():
	camera.shoulder_swap_time = 1.0
	camera.swap_shoulder()
	Props.play(camera, 0.5)
	near(camera.global_position.x, 0.0)


func test_the_pitch_limits_can_be_changed():
	camera.min_pitch = -0.3
	camera.max_pitch = 0.2
	for case in [[9.0, -0.3], [-9.0, 0.2]]:
		camera.orbit(Vector2(0.0, case[0]))
		near(camera.pitch, case[1])
