extends "res://tests/support/camera_stage.gd"
## A wall behind the player, and a wall that the shoulder swaps toward.

const HEAD = Props.PIVOT


func back_to_a_wall(properties := {}):
	begin(properties)
	box(Vector3(0, 4, 0.85), Vector3(30, 8, 1))
	await settle()
	play(1.0)


func test_the_camera_is_above_the_head_and_looks_the_players_way():
	for case in [[0.0, 0.0], [0.0, -10.0], [25.0, -10.0], [-50.0, -20.0], [0.0, -45.0]]:
		await back_to_a_wall({yaw = deg_to_rad(case[0]), pitch = deg_to_rad(case[1])})
		var offset = camera.global_position - HEAD
		check(offset.length() > 1.0 and offset.y > 0.6, "%s: %s" % [case, offset])
		check(camera.is_position_in_frustum(HEAD), str(case))
		near(camera.global_rotation.y, deg_to_rad(case[0]))
		near(Vector2(camera.yaw, camera.pitch), Vector2(case[0], case[1]) * deg_to_rad(1.0))
		near(camera.get_move_direction(Vector2.UP), Vector3.FORWARD.rotated(Vector3.UP, camera.yaw))
		equal(camera.get_target_fade(), 0.0)
		check_picture(str(case))


func test_backing_into_it_and_walking_off_is_smooth_and_leaves_nothing_behind():
	for speed in [1.5, 6.0]:
		begin()
		box(Vector3(0, 4, 6.85), Vector3(30, 8, 1))
		await settle()
		var pitches = []
		var note = func(): pitches.append(camera.global_rotation.x)
		walk(Vector3(0, 0, speed), 6.0, note)
		play(1.0, note)
		check(camera.global_position.y > HEAD.y + 0.9)
		walk(Vector3(0, 0, -speed), 6.0, note)
		play(1.5, note)
		var turns = range(1, pitches.size()).map(func(i): return absf(pitches[i] - pitches[i - 1]) / step)
		check(turns.max() < deg_to_rad(160), "%.0f°/s" % rad_to_deg(turns.max()))
		near(camera.global_rotation.x, deg_to_rad(-10))
		near(boom(), 5.0)
		check_picture(str(speed))


func test_looking_up_always_turns_the_view_up_and_never_from_inside_the_head():
	await back_to_a_wall({pitch = deg_to_rad(-70)})
	while camera.pitch < deg_to_rad(50):
		var before = camera.global_rotation.x
		camera.pitch += deg_to_rad(5)
		play(0.4)
		check(camera.global_rotation.x > before + deg_to_rad(1), "at %.0f°" % rad_to_deg(camera.pitch))
		check(camera.global_position.distance_to(HEAD) > 0.6, "at %.0f°" % rad_to_deg(camera.pitch))
	equal(judge.clipped_frames, 0)


func test_it_rises_only_as_far_as_the_ceiling_allows():
	await back_to_a_wall()
	box(Vector3(0, 2.8, 0), Vector3(30, 1, 30))
	await settle()
	judge.cut()
	play(1.0)
	near(camera.global_position.y, 2.08, 0.03)
	check_picture()


func test_sidling_along_it_the_camera_ducks_under_a_beam_in_good_time():
	for speed in [1.5, 4.0]:
		await back_to_a_wall()
		box(Vector3(4, 2.25, 0), Vector3(0.4, 0.4, 10))
		await ticks()
		var heights = []
		walk(Vector3(speed, 0, 0), 8.0, func(): heights.append(camera.global_position.y))
		var drops = range(1, heights.size()).map(func(i): return (heights[i - 1] - heights[i]) / step)
		check(drops.max() < 8.0, "it drops at %.1f m/s, walking at %s" % [drops.max(), speed])
		check(
			heights[heights.size() / 5] > HEAD.y + 0.9 and heights[-1] > HEAD.y + 0.9,
			"it is up before and after"
		)
		check_picture(str(speed))


func test_a_wall_that_leans_in_does_not_keep_it_in_the_head():
	for degrees in [3.0, 10.0]:
		for of_triangles in [false, true]:
			begin()
			var lean = Basis(Vector3.RIGHT, -deg_to_rad(degrees))
			box(HEAD + lean * Vector3(0, 0, 3.85), Vector3(30, 8, 1), lean, of_triangles)
			await settle()
			walk(Vector3(0, 0, 1.5), 3.0 / lean.z.z)
			play(1.0)
			var offset = camera.global_position - player.position - HEAD
			check(offset.length() > 0.7, "%s at %s°" % [offset, degrees])
			check_picture(str(degrees))


func test_an_aim_and_a_still_view_look_ahead_from_over_the_head():
	for properties in [{aiming = true}, {motion_scale = 0.0}]:
		await back_to_a_wall()
		for property in properties:
			camera.set(property, properties[property])
		play(1.0)
		check(camera.global_position.y > HEAD.y + 0.6, str(properties))
		near(camera.global_rotation.x, camera.pitch, 0.002, str(properties))
		check(camera.is_position_in_frustum(Vector3(0, 1.5, -8)), str(properties))


func test_first_person_and_the_floor_get_no_lift():
	await back_to_a_wall({min_distance = 0.0, distance = 0.0, shoulder = 2})
	near(camera.global_position.y, HEAD.y, 0.05)
	near(camera.global_rotation.x, deg_to_rad(-10))
	begin({pivot_height = 1.0, pitch = deg_to_rad(60)})
	await settle()
	play(1.0)
	near(camera.global_position.y, 0.2, 0.03)


func test_a_swap_toward_a_wall_comes_in_without_a_cut():
	for case in [[0.35, 0.2], [0.5, 0.25], [0.9, 0.3], [0.4, 0.08]]:
		begin({shoulder = ShoulderChaseCamera.SHOULDER_LEFT, yaw = case[1]})
		box(Vector3(case[0] + 0.5, 3, 0), Vector3(1, 6, 40))
		await settle()
		play(0.5)
		var before = boom()
		camera.swap_shoulder()
		play(1.5)
		var room = (case[0] - 0.2) / sin(case[1])
		check(before > room + 1.0 and boom() < room + 0.3, "%s: from %.2f to %.2f" % [case, before, boom()])
		check(judge.fastest_inward < 20.0, "%s: %.0f m/s" % [case, judge.fastest_inward])
		check_picture(str(case))


func test_a_swap_that_has_room_takes_its_usual_time():
	begin({shoulder = ShoulderChaseCamera.SHOULDER_LEFT})
	box(Vector3(2.0, 3, 0), Vector3(1, 6, 40))
	await settle()
	camera.swap_shoulder()
	play(camera.shoulder_swap_time + step)
	near(camera.global_position.x, 0.8)
