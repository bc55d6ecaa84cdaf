extends "res://tests/support/camera_stage.gd"

const MIDDLE = Vector3(0, 0.9, 0)


func lock_on_a_figure(at: Vector3) -> CharacterBody3D:
	var enemy = Props.player(player.get_parent(), at)
	camera.lock_on_target = enemy
	await ticks()
	play(2.0)
	return enemy


## Of points over the enemy's front, by the geometry of the player's capsule.
func share_hidden(enemy: Node3D) -> float:
	var hidden = 0
	var core = [Vector3.UP * Props.PLAYER_RADIUS, Vector3.UP * (Props.PLAYER_HEIGHT - Props.PLAYER_RADIUS)]
	for index in 25:
		var point = enemy.position + Vector3.UP * (0.3 + index % 5 * 0.3)
		point += camera.global_basis.x * (floori(index / 5.0) - 2) * 0.15
		var nearest = Geometry3D.get_closest_points_between_segments(
			camera.global_position, point, core[0], core[1]
		)
		hidden += int(nearest[0].distance_to(nearest[1]) < Props.PLAYER_RADIUS)
	return hidden / 25.0


func check_rest(message: String):
	var rest = camera.global_position
	play(0.7, func(): near(camera.global_position, rest, 0.005, message))


func test_the_player_hides_at_most_a_fifth_of_the_enemy():
	for properties in [{}, {shoulder = 2}, {shoulder = 1, shoulder_offset = 0.2}, {aiming = true}]:
		for distance in [1.2, 2.5, 12.0]:
			begin(properties.merged({yaw = 2.0}))
			var enemy = await lock_on_a_figure(Vector3(0, 0, -distance))
			var message = "%s at %s m" % [properties, distance]
			near(share_hidden(enemy), 0.0, 0.2, message)
			near(pixel(enemy.position + MIDDLE), CENTRE, 25.0, message)
			equal(judge.headless_frames, 0, message)


func test_a_respawn_is_a_cut():
	var enemy = await lock_on_a_figure(Vector3(0, 0, -4))
	player.position = Vector3(0, 0, -30)
	play(step)
	near(pixel(enemy.position + MIDDLE), CENTRE, 25.0)


func test_it_takes_the_shoulder_that_has_room_and_settles():
	var rooms = {
		"a wall on the right": [[Vector3(1.0, 3, 0), Vector3(1, 6, 40)]],
		"a wall a little way off": [[Vector3(2.2, 3, 0), Vector3(1, 6, 40)]],
		"a wall behind": [[Vector3(0, 3, 2.5), Vector3(40, 6, 1)]],
		"a corner": [[Vector3(1.0, 3, 0), Vector3(1, 6, 40)], [Vector3(0, 3, 3), Vector3(40, 6, 1)]],
		"a ceiling": [[Vector3(0, 2.7, 0), Vector3(40, 1, 40)]],
	}
	for title in rooms:
		begin()
		for wall in rooms[title]:
			box(wall[0], wall[1])
		var enemy = await lock_on_a_figure(Vector3(0, 0, -3))
		near(share_hidden(enemy), 0.0, 0.2, title)
		near(pixel(enemy.position + MIDDLE), CENTRE, 35.0, title)
		check(boom() > (1.5 if "behind" in title or "corner" in title else 4.4), "%s: %.2f" % [title, boom()])
		check_rest(title)


func test_in_a_corridor_it_looks_over_the_player():
	for side in [-1, 1]:
		box(Vector3(side, 3, 0), Vector3(1, 6, 40))
	var enemy = await lock_on_a_figure(Vector3(0, 0, -4))
	near(pixel(enemy.position + MIDDLE), CENTRE, 5.0)
	check(boom() > 4.5 and camera.global_position.y > 2.8, str(camera.global_position))
	check_rest("")


func test_for_a_flyer_the_camera_stays_up_and_back():
	for at in [Vector3(0, 3.5, -4), Vector3(3, 6, -8), Vector3(0, 8, -3), Vector3(-2, 12, -6)]:
		begin({yaw = 2.0})
		camera.lock_on_target = add(Node3D.new(), player.get_parent())
		camera.lock_on_target.position = at
		await ticks()
		play(2.0)
		var arm = (camera.global_position - Props.PIVOT) * camera.global_basis
		var bend = rad_to_deg(atan2(arm.y, arm.z))
		check(camera.global_position.y > 0.8 and boom() > 4.5 and bend < 25.1, "%s: %s" % [at, arm])
		check(pixel(at).is_finite() and pixel(MIDDLE).is_finite(), "both are in the picture")
		near(pixel(at).x, CENTRE.x, 2.0)
		check(pixel(at).y < CENTRE.y if at.y > 7 else absf(pixel(at).y - CENTRE.y) < 2.0, str(pixel(at)))


func test_it_follows_the_body_and_not_its_sword():
	for has_shape in [true, false]:
		begin()
		var enemy = Props.player(player.get_parent()) if has_shape else add(Node3D.new(), player.get_parent())
		enemy.position.z = -2.5
		var parts = [
			[Vector3(0.6, 1.8, 0.4), MIDDLE, enemy],
			[Vector3(0.1, 1.5, 0.1), Vector3.UP, add(Node3D.new(), enemy)]
		]
		for part in parts:
			var mesh = add(MeshInstance3D.new(), part[2])
			mesh.mesh = BoxMesh.new()
			mesh.mesh.size = part[0]
			mesh.position = part[1]
		parts[1][2].position.y = 1.3
		camera.lock_on_target = enemy
		camera.snap()
		var view = camera.global_rotation
		play(1.0, func(): parts[1][2].rotate_z(step * 6.0))
		near(camera.global_rotation, view)
		enemy.position.x += 4.0
		play(1.5)
		near(pixel(enemy.position + MIDDLE), CENTRE, 1.0)


func test_the_turn_has_a_top_speed():
	for limit in [0.0, 1.0]:
		begin({lock_on_max_speed = limit, shoulder = 2})
		camera.snap()
		camera.lock_on_target = Props.player(player.get_parent(), Vector3(-6, 2, 3))
		var views = []
		play(3.0, func(): views.append(Vector2(camera.global_rotation.y, camera.global_rotation.x)))
		var fastest = (
			range(1, views.size()).map(func(i): return views[i].distance_to(views[i - 1]) / step).max()
		)
		near(fastest, limit if limit else deg_to_rad(270), 0.01)
		near(pixel(Vector3(-6, 2, 3) + MIDDLE), CENTRE, 1.0)


func test_with_its_back_to_a_wall_it_goes_along_the_wall_and_not_into_the_head():
	box(Vector3(0, 3, 0.9), Vector3(40, 6, 1))
	var enemy = await lock_on_a_figure(Vector3(0, 0, -3))
	play(1.0)
	check(camera.global_position.distance_to(Props.PIVOT) > 1.4 and pixel(Props.PIVOT).is_finite())
	near(pixel(enemy.position + MIDDLE), CENTRE, 35.0)
	near(camera.get_move_direction(Vector2.UP), Vector3.FORWARD, 1e-4, "forward is still at the enemy")
	check_rest("")


func test_the_pitch_goes_back_afterwards_unless_the_player_has_looked():
	for look in [0.0, 0.1]:
		begin()
		await lock_on_a_figure(Vector3(0, 5, -5))
		var locked = camera.pitch
		camera.lock_on_target = null
		camera.orbit(Vector2(0, look))
		play(1.0)
		check(locked > 0.2)
		near(camera.pitch, locked - look if look else deg_to_rad(-10))


func test_all_that_a_lock_changed_is_given_back():
	begin({shoulder = 2, collision_enabled = false})
	await lock_on_a_figure(Vector3(3, 5, -3))
	camera.lock_on_target = null
	play(1.5)
	var turn = Basis.from_euler(Vector3(camera.pitch, camera.yaw, 0))
	near(camera.global_position, Props.PIVOT + turn.z * 5.0, 1e-4)
	near(camera.global_basis.z, turn.z, 1e-5)


func steer(stick: Vector2, seconds: float, each := Callable()):
	var stride = func():
		player.position += camera.get_move_direction(stick) * 4.0 * step
		if each:
			each.call()
	play(seconds, stride)


func test_circling_keeps_the_range_and_the_enemy_in_sight():
	for case in [[1.2, 1], [1.2, -1], [2.5, 1]]:
		begin()
		var enemy = await lock_on_a_figure(Vector3(0, 0, -case[0]))
		steer(Vector2(case[1], 0), 1.0)
		var gaps = []
		var note = func():
			gaps.append(absf(camera.to_local(player.position).x - camera.to_local(enemy.position).x))
		steer(Vector2(case[1], 0), 3.0, note)
		near(player.position.distance_to(enemy.position), case[0], 0.1, str(case))
		check(gaps.min() > 0.35, "%s: %.2f m apart in the picture" % [case, gaps.min()])


func test_walking_forward_stops_under_a_flyer():
	await lock_on_a_figure(Vector3(0, 3, -4))
	steer(Vector2.UP, 2.5)
	var rest = player.position
	near(rest, Vector3(0, 0, -4), 0.5)
	steer(Vector2.UP, 0.5, func(): near(player.position, rest, 0.005))
	steer(Vector2.DOWN, 0.5)
	near(player.position.distance_to(rest), 2.0, 0.1)
