extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


func _sees(point: Vector3) -> bool:
	return camera.is_position_in_frustum(point)


func test_aiming_eases_to_its_pose_and_back_and_loses_nothing():
	camera.fov = 80.0
	camera.distance = 7.0
	camera.aim_height_offset = 0.2
	camera.aiming = true
	Props.play(camera, 0.1)
	near(camera.global_position, Vector3(0.7, 1.6, 4.5))
	Props.play(camera, 0.1)
	near(camera.global_position, Vector3(0.6, 1.7, 2))
	near(camera.fov, 56.0)
	equal(camera.distance, 7.0)
	camera.aiming = false
	Props.play(camera, 0.2)
	near(camera.global_position, Vector3(0.8, 1.5, 7))
	equal(camera.fov, 80.0)


func test_it_aims_over_its_own_shoulder_and_from_the_centre_over_the_right():
	camera.aiming = true
	for case in [[ShoulderChaseCamera.SHOULDER_LEFT, -0.6], [ShoulderChaseCamera.SHOULDER_CENTER, 0.6]]:
		camera.shoulder = case[0]
		camera.snap()
		near(camera.global_position.x, case[1])


func test_a_fov_written_while_aiming_is_the_new_base():
	camera.aiming = true
	Props.play(camera, 0.1)
	camera.fov = 100.0
	Props.play(camera, 0.2)
	near(camera.fov, 70.0)
	camera.aiming = false
	Props.play(camera, 0.2)
	equal(camera.fov, 100.0)


func test_leaving_the_tree_while_aiming_does_not_compound_the_zoom():
	camera.aiming = true
	for i in 3:
		camera.snap()
		near(camera.fov, 52.5)
		player.remove_child(camera)
		equal(camera.fov, 75.0)
		player.add_child(camera)


func test_lock_on_keeps_both_in_view():
	var enemy = Props.player(self)
	camera.lock_on_target = enemy
	for aiming in [false, true]:
		camera.aiming = aiming
		for offset in [Vector3(1, 0, 0), Vector3(-40, 0, 9), Vector3(2, 6, 2), Vector3(0, -6, 2)]:
			enemy.position = offset
			Props.play(camera, 1.0)
			check(_sees(offset + Vector3(0, 0.9, 0)), "the enemy at %s, aiming %s" % [offset, aiming])
			check(_sees(Props.PIVOT), "the player, with the enemy at %s" % offset)


func test_lock_on_faces_the_centre_of_the_bounds_and_not_the_origin():
	var enemy = add(Node3D.new())
	enemy.position = Vector3(0, 0, -10)
	var model = add(MeshInstance3D.new(), enemy)
	model.mesh = BoxMesh.new()
	model.position.x = -10.0
	camera.lock_on_target = enemy
	camera.advance(1.0 / 60)
	check(camera.yaw > 0.0 and camera.yaw < 0.2, "it turns, and does not cut")
	Props.play(camera, 2.0)
	near(camera.unproject_position(model.global_position), Vector2(640, 360), 0.1)


func test_a_freed_lock_on_target_releases_the_camera():
	camera.shoulder = ShoulderChaseCamera.SHOULDER_CENTER
	camera.lock_on_target = Props.player(self, Vector3(-10, 0, 0))
	camera.snap()
	camera.lock_on_target.free()
	equal(camera.lock_on_target, null)
	camera.orbit(Vector2(0.5, 0))
	Props.play(camera, 0.5)
	near(camera.yaw, PI / 2 - 0.5)


func test_shake_only_turns_stays_within_its_angle_and_dies_away():
	camera.add_shake(5.0)
	var widest = 0.0
	for i in 96:
		camera.advance(1.0 / 144)
		var turn = camera.global_rotation.abs()
		widest = maxf(widest, turn[turn.max_axis_index()])
		near(camera.global_position, Vector3(0.8, 1.5, 5))
	check(widest > deg_to_rad(1) and widest <= deg_to_rad(3), "widest %s" % widest)
	camera.advance(0.001)
	equal(camera.global_basis, Basis.IDENTITY)
	equal(camera.yaw, 0.0)


func test_shake_swings_at_its_frequency_and_never_steers():
	camera.shake_decay = 0.0
	camera.shake_frequency = 10.0
	camera.add_shake(1.0)
	var crossings = 0
	for i in 400:
		var before = camera.global_rotation.y
		camera.advance(0.005)
		crossings += int(before * camera.global_rotation.y < 0.0)
		near(camera.get_move_direction(Vector2.UP), Vector3.FORWARD)
	near(crossings, 40, 4)


func test_a_shake_angle_of_zero_turns_it_off():
	camera.shake_angle = 0.0
	camera.add_shake(1.0)
	camera.advance(0.01)
	equal(camera.global_basis, Basis.IDENTITY)


func test_a_copy_made_while_aiming_keeps_the_unzoomed_fov():
	camera.fov = 80.0
	camera.aiming = true
	camera.snap()
	var copy = add(camera.duplicate(), player)
	for each in [camera, copy]:
		each.aiming = false
		each.snap()
		equal([each.fov, each.get_meta_list()], [80.0, []])


func test_the_aiming_shoulder_offset_can_be_changed():
	camera.aim_shoulder_offset = 0.25
	camera.aiming = true
	camera.snap()
	near(camera.global_position.x, 0.25)


func test_aiming_never_lengthens_the_boom_and_first_person_stays_in_the_head():
	camera.min_distance = 0.0
	camera.aiming = true
	for case in [[3.0, Vector3(0.6, 0, 2)], [1.0, Vector3(0.3, 0, 1)], [0.0, Vector3.ZERO]]:
		camera.distance = case[0]
		camera.snap()
		near(camera.global_position, Props.PIVOT + case[1])
