extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


func _cardinal(yaw_degrees: float) -> Array:
	camera.reset_mode = ShoulderChaseCamera.RESET_CARDINAL
	camera.yaw = deg_to_rad(yaw_degrees)
	var heard = []
	camera.reset_started.connect(func(heading): heard.append(roundi(rad_to_deg(heading))))
	camera.reset_finished.connect(func(): heard.append("finished"))
	return heard


func _settled_from(yaw_degrees: float) -> float:
	camera.yaw = deg_to_rad(yaw_degrees)
	Props.play(camera, 6.0, 10)
	return rad_to_deg(camera.yaw)


func test_from_350_degrees_it_goes_the_short_way_and_lands_exactly():
	for fps in [24, 30, 60, 144]:
		var heard = _cardinal(350)
		Props.play(camera, 1.9, fps)
		near(rad_to_deg(camera.yaw), -10.0)
		check(not camera.is_resetting())
		for i in fps:
			var before = camera.yaw
			camera.advance(1.0 / fps)
			check(camera.yaw >= before and camera.yaw <= 0.0)
		equal(camera.yaw, 0.0)
		equal(heard, [0, "finished"])


func test_45_degrees_takes_under_one_and_a_half_seconds_within_the_speed_limit():
	for speed in [90.0, 45.0]:
		_cardinal(45)
		camera.reset_speed = deg_to_rad(speed)
		Props.play(camera, 2.0)
		for i in 90:
			var before = camera.yaw
			camera.advance(1.0 / 60)
			check(rad_to_deg(camera.yaw - before) * 60 <= speed + 0.01)
		near(camera.yaw, PI / 2, 1e-6)


func test_a_tie_goes_to_the_greater_yaw():
	_cardinal(0)
	near(_settled_from(45), 90.0)
	near(_settled_from(-45), 0.0)
	near(absf(_settled_from(135)), 180.0)
	near(_settled_from(-135), -90.0)


func test_the_headings_follow_their_count_and_north():
	_cardinal(0)
	camera.reset_heading_count = 8
	near(_settled_from(50), 45.0)
	camera.reset_north = deg_to_rad(10)
	near(_settled_from(50), 55.0)
	camera.reset_heading_count = 1
	near(_settled_from(-160), 10.0)


func test_the_heading_is_chosen_once():
	_cardinal(40)
	Props.play(camera, 2.1)
	camera.reset_north = deg_to_rad(40)
	while camera.is_resetting():
		camera.advance(0.01)
	equal(camera.yaw, 0.0)


func test_the_pitch_resets_only_when_asked_to():
	_cardinal(0)
	camera.pitch = 0.5
	_settled_from(20)
	near(camera.pitch, 0.5)
	camera.reset_pitch_enabled = true
	camera.reset_pitch = -0.25
	_settled_from(0)
	equal(camera.pitch, -0.25)


func test_it_does_not_start_when_already_there_or_off():
	var heard = _cardinal(90)
	Props.play(camera, 5.0)
	camera.reset_mode = ShoulderChaseCamera.RESET_OFF
	near(_settled_from(30), 30.0)
	equal(heard, [])


func test_camera_input_cancels_it_and_restarts_the_delay():
	for touch in [camera.orbit.bind(Vector2(0.001, 0)), camera.set_yaw.bind(0.5)]:
		var heard = _cardinal(40)
		Props.play(camera, 2.2)
		check(camera.is_resetting())
		touch.call()
		check(not camera.is_resetting())
		var yaw = camera.yaw
		Props.play(camera, 1.9)
		equal(camera.yaw, yaw)
		Props.play(camera, 2.0)
		equal(heard, [0, 0, "finished"])


func test_moving_is_not_camera_input():
	_cardinal(30)
	for i in 240:
		player.position += camera.get_move_direction(Vector2.RIGHT) / 60
		camera.advance(1.0 / 60)
	equal(camera.yaw, 0.0)


func test_it_waits_while_aiming_suspended_or_locked_on():
	var enemy = Props.player(self, Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(30)) * 10)
	camera.shoulder = ShoulderChaseCamera.SHOULDER_CENTER
	for hold in [["aiming", true, false], ["reset_suspended", true, false], ["lock_on_target", enemy, null]]:
		var heard = _cardinal(30)
		camera.set(hold[0], hold[1])
		near(_settled_from(30), 30.0, 0.01, hold[0])
		equal(heard, [])
		camera.set(hold[0], hold[2])
		Props.play(camera, 4.0)
		equal(camera.yaw, 0.0)


func test_it_waits_while_paused():
	var heard = _cardinal(30)
	camera.reset_delay = 0.1
	camera.auto_update = true
	get_tree().paused = true
	await frames(20)
	get_tree().paused = false
	await frames(3)
	equal(heard, [])
	await frames(6)
	equal(heard, [0])


func test_reset_now_skips_the_delay_even_when_resets_are_off():
	var heard = _cardinal(100)
	camera.reset_mode = ShoulderChaseCamera.RESET_OFF
	camera.reset_now()
	check(camera.is_resetting())
	equal(heard, [90])
	Props.play(camera, 1.0)
	equal(heard, [90, "finished"])


func test_behind_target_uses_the_facing_node_and_its_offset():
	camera.reset_mode = ShoulderChaseCamera.RESET_BEHIND_TARGET
	player.rotation.y = deg_to_rad(70)
	near(_settled_from(0), 70.0)
	camera.facing_node = add(Node3D.new(), player)
	camera.facing_node.rotation.y = deg_to_rad(-50)
	camera.facing_yaw_offset = PI
	near(_settled_from(0), -160.0)


func test_behind_motion_holds_below_the_least_speed():
	camera.reset_mode = ShoulderChaseCamera.RESET_BEHIND_MOTION
	for speed in [0.4, 0.6]:
		for i in 300:
			player.position += Vector3(-speed, 3.0, 0) / 60
			camera.advance(1.0 / 60)
		near(camera.yaw, PI / 2 if speed > 0.5 else 0.0)


func test_a_handler_may_steer_or_free_the_camera():
	var heard = _cardinal(30)
	camera.reset_started.connect(func(_heading): camera.snap())
	camera.reset_finished.connect(camera.queue_free)
	camera.auto_update = true
	camera.reset_delay = 0.0
	await frames(2)
	equal(heard, [0, "finished"])
	check(not is_instance_valid(camera))


func test_suspension_is_never_saved():
	camera.reset_suspended = true
	var scene = PackedScene.new()
	scene.pack(camera)
	check(not add(scene.instantiate()).reset_suspended)


func test_the_least_speed_can_be_changed():
	camera.reset_mode = ShoulderChaseCamera.RESET_BEHIND_MOTION
	camera.reset_min_speed = 0.2
	for i in 300:
		player.position.x -= 0.4 / 60
		camera.advance(1.0 / 60)
	near(camera.yaw, PI / 2)


func test_a_loop_or_a_roll_does_not_swing_the_heading():
	for mode in [ShoulderChaseCamera.RESET_BEHIND_TARGET, ShoulderChaseCamera.RESET_BEHIND_MOTION]:
		for axis in [Vector3.RIGHT, Vector3.LEFT, Vector3.BACK]:
			var plane = Props.player(self)
			var chase = Props.camera(
				plane, {auto_update = false, reset_mode = mode, reset_delay = 0.0, yaw = 0.7}
			)
			var fly = func(attitude: Basis):
				plane.basis = attitude
				plane.position -= attitude.z * 0.2
				chase.advance(1.0 / 60)
			for frame in 190:
				fly.call(Basis(Vector3.UP, 0.7) * Basis(axis, TAU * clampf(frame - 5, 0, 180) / 180))
				near(chase.yaw, 0.7, 0.01, "mode %d about %s" % [mode, axis])
			for frame in 180:
				fly.call(Basis(Vector3.UP, 2.7))
			near(chase.yaw, 2.7, 0.01, "it still tracks")
