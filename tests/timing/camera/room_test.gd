extends "res://tests/support/camera_stage.gd"
## The camera uses the room that there is, and sees what is coming.


func test_it_gives_up_the_shoulder_before_the_distance():
	for case in [[0.9, 5.0, 1], [0.5, 2.0, 1], [0.4, 20.0, -1], [1.5, 12.0, -1], [0.36, 0.0, 1]]:
		begin({shoulder = 0 if case[2] > 0 else 1})
		box(Vector3(case[2] * (case[0] + 0.5), 3, 0), Vector3(1, 6, 60), Basis.IDENTITY, case[2] < 0)
		await settle()
		camera.yaw = case[2] * deg_to_rad(case[1])
		judge.cut()
		play(1.5)
		var room = minf(5.0, (case[0] - 0.22) / sin(deg_to_rad(case[1])) / cos(camera.pitch))
		check(boom() >= room * 0.9, "%s: %.2f of %.2f" % [case, boom(), room])
		near(absf(camera.global_position.x), case[0] - 0.2, 0.05, "it keeps what shoulder it can")
		equal(judge.clipped_frames, 0)


func test_it_ducks_by_up_to_20_degrees_before_it_comes_in():
	for case in [[2.0, -10.0, 4.9], [2.2, -20.0, 4.6], [2.0, -30.0, 1.4], [2.6, -45.0, 1.8]]:
		begin({pitch = deg_to_rad(case[1])})
		box(Vector3(0, case[0] + 0.5, 0), Vector3(60, 1, 60))
		await settle()
		play(0.5)
		var arm = (camera.global_position - Props.PIVOT) * camera.global_basis
		check(boom() >= case[2] and atan2(-arm.y, arm.z) < deg_to_rad(20.1), "%s: %s" % [case, arm])
		near(camera.global_position.y, case[0] - 0.2, 0.03, "it ducks no more than it must")
		near(camera.global_rotation.x, deg_to_rad(case[1]))
		check_picture(str(case))


func test_pillars_are_seen_coming_from_either_side():
	for case in [[0.6, 1.5, 2.0], [0.3, 1.0, -1.5], [1.2, 2.5, 4.0], [0.4, 3.5, -4.0], [0.5, 0.8, 3.0]]:
		for is_round in [false, true]:
			begin()
			if is_round:
				column(Vector3(0, 3, case[1]), case[0] / 2, Basis.IDENTITY, case[2] < 0)
			else:
				box(Vector3(0, 3, case[1]), Vector3(case[0], 6, case[0]), Basis.IDENTITY, case[2] > 2)
			player.position.x = -4.5 * signf(case[2])
			await settle()
			walk(Vector3(case[2], 0, 0), 8.0)
			play(0.8)
			check(judge.fastest_inward > 1.0 and boom() > 4.99, "it came in, and went out again")
			check_picture("%s, round %s" % [case, is_round])


func test_a_door_costs_the_shoulder_and_the_rise_and_not_the_distance():
	for case in [[1.0, 0.0, -2.0], [1.2, 0.2, -4.0], [0.9, -0.05, 2.0], [1.4, 0.0, 4.0]]:
		begin()
		for side in [-1, 1]:
			box(Vector3(side * (5 + case[0] / 2), 3, 0), Vector3(10, 6, 0.3))
		box(Vector3(0, 4.05, 0), Vector3(2, 3.9, 0.3))
		player.position = Vector3(case[1], 0, 3 if case[2] < 0 else -8)
		await settle()
		var booms = []
		walk(Vector3(0, 0, case[2]), 11.0, func(): booms.append(boom()))
		check(booms.min() > 4.5, "%s: %.2f" % [case, booms.min()])
		check_picture(str(case))


func test_turning_a_corner():
	for speed in [2.0, 4.0]:
		begin()
		box(Vector3(5, 3, 5.5), Vector3(10, 6, 10))
		player.position.x = -3.0
		await settle()
		walk(Vector3(speed, 0, 0), 6.0)
		walk(Vector3(-speed, 0, 0), 6.0)
		check_picture(str(speed))


func test_a_stairway_with_a_sloping_roof():
	var slope = Basis(Vector3.RIGHT, atan(0.6))
	for stair in 20:
		box(Vector3(0, 0.09 * (stair + 1), -0.3 * stair - 0.15), Vector3(1.6, 0.18 * (stair + 1), 0.3))
	box(Vector3(0, 4.4, -3), Vector3(1.6, 0.2, 7), slope)
	for side in [-1, 1]:
		box(Vector3(side * 0.9, 3, -3), Vector3(0.2, 6, 6))
	player.position.z = 3.0
	await settle()
	var booms = []
	var climb = func():
		player.position.y = move_toward(
			player.position.y, maxf(ceilf(-player.position.z / 0.3), 0) * 0.18, step * 3
		)
		booms.append(boom())
	walk(Vector3(0, 0, -2), 8.5, climb)
	# The arm ducks no lower than level, where this roof is about a metre behind the head.
	check(booms.min() > 0.8, str(booms.min()))
	check_picture()


func test_a_camera_that_stops_short_of_a_pillar_goes_back_and_rests():
	box(Vector3(0, 3, 1.5), Vector3(0.6, 6, 0.6))
	player.position.x = -4.0
	await settle()
	walk(Vector3(2, 0, 0), 2.4)
	play(1.5)
	var rest = camera.global_position
	play(0.5)
	equal(camera.global_position, rest)
	near(boom(), 5.0)


func test_the_head_stays_in_the_picture_however_the_player_moves():
	var lenses = [
		{aiming = true}, {distance = 1.5}, {fov = 30.0}, {distance = 2.0, aiming = true, fov = 50.0}
	]
	var velocities = [
		Vector3(0, -25, 0), Vector3(0, 20, 0), Vector3(9, 0, 0), Vector3(-9, 0, 0), Vector3(0, 0, 9)
	]
	for lens in lenses:
		for velocity in velocities:
			begin(lens.merged({horizontal_half_life = 0.3, vertical_half_life = 0.2}))
			player.position.y = 50.0
			camera.snap()
			walk(velocity, velocity.length() * 0.5)
			var lag = camera.get_pivot_position().distance_to(player.position + Props.PIVOT)
			equal([judge.headless_frames, lag > 0.05], [0, true], "%s at %s" % [lens, velocity])


func test_an_idle_reset_waits_while_it_would_put_the_camera_in_the_head():
	begin({reset_mode = ShoulderChaseCamera.RESET_CARDINAL, reset_delay = 0.2, yaw = deg_to_rad(40)})
	box(Vector3(-0.9, 1.5, 0.9), Vector3(1.8, 3, 0.6))
	await settle()
	play(2.0)
	near(camera.yaw, deg_to_rad(40))
	check(boom() > 4.9, str(boom()))
	walk(Vector3(2, 0, 0), 2.0)
	play(2.0)
	near(camera.yaw, 0.0)
	player.position = Vector3.ZERO
	camera.yaw = deg_to_rad(40)
	camera.reset_now()
	play(2.0)
	near(camera.yaw, 0.0, 0.001, "when asked for")


func test_a_jump_under_a_ceiling_is_no_cut():
	box(Vector3(0, 2.9, 0), Vector3(30, 0.2, 30))
	await settle()
	var heights = [camera.global_position.y]
	var clock = [0.0]
	var jump = func():
		clock[0] += step
		player.position.y = clampf(6.0 * clock[0] - 10.0 * clock[0] ** 2, 0.0, 0.95)
		heights.append(camera.global_position.y)
	var booms = []
	play(1.5, func(): booms.append([jump.call(), boom()][1]))
	check(booms.min() > 4.8, str(booms.min()))
	var drops = range(1, heights.size()).map(func(i): return (heights[i - 1] - heights[i]) / step)
	check(drops.max() < 15.0, "%.1f m/s" % drops.max())
	check_picture()
