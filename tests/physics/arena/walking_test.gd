extends "res://tests/logic/arena/play.gd"
## The character and its camera in the arena. A tick is 1/60 s, and north is -Z.

const OPEN_GROUND := Vector3(10, 0, 12)


func before_each():
	await open_arena()


func test_each_key_walks_two_metres_a_second_relative_to_the_camera():
	# The camera looks west, so its right is north.
	var ways = {
		Vector3(-1, 0, 0): [KEY_W, KEY_UP],
		Vector3(1, 0, 0): [KEY_S, KEY_DOWN],
		Vector3(0, 0, 1): [KEY_A, KEY_LEFT],
		Vector3(0, 0, -1): [KEY_D, KEY_RIGHT],
	}
	await place(OPEN_GROUND, 90.0)
	for way in ways:
		for code in ways[way]:
			key(code)
			near(await measure_velocity(), way * 2.0, 0.02, OS.get_keycode_string(code))
			key(code, false)
	key(KEY_W)
	key(KEY_D)
	near(await measure_velocity(), Vector3(-1.414, 0, -1.414), 0.02, "a diagonal is no faster")


func test_r_toggles_four_times_the_speed():
	await place(OPEN_GROUND)
	key(KEY_W)
	await tap(key, KEY_R)
	near(await measure_velocity(), Vector3(0, 0, -8), 0.02)
	await tap(key, KEY_R)
	near(await measure_velocity(), Vector3(0, 0, -2), 0.02)


func test_the_left_stick_walks_any_way_and_its_click_runs():
	await place(OPEN_GROUND)
	tilt(JOY_AXIS_LEFT_X, 0.6)
	tilt(JOY_AXIS_LEFT_Y, -0.8)
	near(await measure_velocity(), Vector3(1.2, 0, -1.6), 0.02)
	await tap(button, JOY_BUTTON_LEFT_STICK)
	near(await measure_velocity(), Vector3(4.8, 0, -6.4), 0.05)


func test_it_turns_four_degrees_a_tick_and_never_overshoots():
	await place(OPEN_GROUND)
	key(KEY_A)
	for tick in range(1, 31):
		await ticks()
		near(player.rotation_degrees.y, minf(tick * 4.0, 90.0), 0.01, "tick %d" % tick)


func test_it_turns_the_short_way_across_south():
	await place(OPEN_GROUND)
	player.rotation_degrees.y = 170.0
	key(KEY_S)
	key(KEY_D)
	await ticks(5)
	near(player.rotation_degrees.y, -170.0, 0.01)
	await ticks(20)
	near(-player.basis.z, Vector3(0.7071, 0, 0.7071))


func test_holding_forward_through_a_reset_keeps_the_line():
	await place(OPEN_GROUND, 30.0)
	key(KEY_W)
	for i in 24:
		await ticks(10)
		var walked = player.position - OPEN_GROUND
		near(walked.dot(Vector3(0.866025, 0, -0.5)), 0.0, 0.01, "off the line")
	near(player.position.distance_to(OPEN_GROUND), 8.0, 0.05)
	near(camera.global_basis.x, Vector3.RIGHT, 0.001, "the camera has turned north")
	key(KEY_W, false)
	await ticks(2)
	key(KEY_W)
	near(await measure_velocity(), Vector3(0, 0, -2), 0.02, "a new press follows the camera")


func test_the_mouse_and_the_stick_orbit_a_character_that_stands_still():
	await place(OPEN_GROUND)
	await tap(click, MOUSE_BUTTON_LEFT)
	move_mouse(Vector2(500, 0))
	await ticks(2)
	near(camera.global_rotation.y, -1.0)
	tilt(JOY_AXIS_RIGHT_X, -1.0)
	await ticks(30)
	near(camera.global_rotation.y, -1.0 + PI / 2.0, 0.06)
	near(player.position, OPEN_GROUND, 0.01)
	near(player.rotation, Vector3.ZERO)


func test_the_camera_rises_over_the_character_at_a_wall():
	await place(Vector3(10, 0, 23.3))
	check(camera.global_position.z < 23.7, "the camera is inside the south wall's face")
	check(camera.global_position.y > 2.3, str(camera.global_position))


func test_the_camera_stays_inside_the_corridor_and_under_its_ceiling():
	await place(Vector3(-14, 0, 10), 0.0, -30.0)
	key(KEY_W)
	var frames_under_the_ceiling = 0
	for i in 470:
		await ticks()
		var eye = camera.global_position
		if eye.z < 8.0 and eye.y < 3.0:
			check(absf(eye.x + 14.0) < 1.1, "between the walls at %s" % eye)
		if eye.z < -0.05:
			frames_under_the_ceiling += 1
			check(eye.y < 2.0, "under the ceiling at %s" % eye)
	check(frames_under_the_ceiling > 0)
	check(player.position.z < -5.0, "nothing stopped the walk")


func test_the_ramp_leads_to_a_platform_that_carries_the_player():
	await place(Vector3(10, 0, -5))
	await tap(key, KEY_R)
	await tap(key, KEY_W, 80)
	near(player.position.y, 2.0, 0.02, "on the deck")
	await open_arena()
	await place(Vector3(13.25, 2.01, -15))
	await ticks(280)
	near(player.position, Vector3(17.25, 2, -15), 0.1, "beside the island")


func test_a_fall_off_the_world_ends_at_the_start():
	await place(Vector3(200, -19, 0))
	await ticks(40)
	near(player.position, Vector3(0, 0, 10), 0.05)
	check(camera.global_position.distance_to(player.position) < 6.0)


func measure_velocity() -> Vector3:
	await ticks(2)
	var start = player.position
	await ticks(15)
	return (player.position - start) * 4.0
