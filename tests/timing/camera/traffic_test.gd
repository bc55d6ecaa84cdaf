extends "res://tests/support/camera_stage.gd"
## What does not go along with the player's floor is foreseen by how it moves beside the player.

const PILLAR = Vector3(0.8, 8, 0.8)


func before_each():
	super()
	camera.auto_update = true


func mover(at: Vector3, size: Vector3) -> Node3D:
	var body = AnimatableBody3D.new()
	body.sync_to_physics = false
	return Props.box(player.get_parent(), at, size, body)


## Moves the nodes in each frame. Returns the shortest arm, and its fastest step in, in metres a second.
func drive(velocities: Dictionary, seconds: float) -> Vector2:
	await settle()
	var seen = Vector2(INF, 0.0)
	for frame in roundi(seconds / step):
		var before = boom()
		for node in velocities:
			node.position += velocities[node] * step
		await frames()
		seen = Vector2(minf(seen.x, boom()), maxf(seen.y, (before - boom()) / step))
	return seen


func test_a_pillar_that_is_ridden_past_is_seen_coming():
	var deck = mover(Vector3(-12, 0.2, 0), Vector3(3, 0.2, 2))
	player.position = deck.position + Vector3.UP * 0.1
	box(Vector3(0, 4, 2), PILLAR)
	var seen = await drive({deck: Vector3(6, 0, 0), player: Vector3(6, 0, 0)}, 3.0)
	check(seen.x < 2.0 and seen.y < 30.0, str(seen))


func test_a_wagon_that_passes_behind_is_seen_coming():
	var wagon = mover(Vector3(-12, 2, 2.5), Vector3(3, 4, 1.5))
	var seen = await drive({wagon: Vector3(6, 0, 0)}, 3.0)
	check(seen.x < 2.0 and seen.y < 30.0, str(seen))


func test_a_static_body_that_a_script_moves_is_seen_coming_among_hundreds():
	for index in 300:
		box(Vector3(index % 20 - 10, 1, -6 - index / 20.0), Vector3.ONE * 0.5)
	var wagon = Props.box(player.get_parent(), Vector3(-12, 2, 2.5), Vector3(3, 4, 1.5))
	equal(wagon.get_class(), "StaticBody3D")
	var seen = await drive({wagon: Vector3(6, 0, 0)}, 3.0)
	check(seen.x < 2.0 and seen.y < 30.0, str(seen))


func test_a_wagon_far_off_does_not_set_the_walls_moving():
	box(Vector3(-2, 4, 2), PILLAR)
	box(Vector3(3, 4, 2), PILLAR)
	near((await drive({mover(Vector3(-9, 2, -6), Vector3.ONE): Vector3(6, 0, 0)}, 3.0)).x, 5.0)


func test_cargo_that_is_a_body_of_its_own_rides_along():
	var deck = mover(Vector3(0, 0.2, 0), Vector3(12, 0.2, 12))
	player.position.y = 0.3
	for x in [-2.0, 3.0]:
		Props.box(deck, Vector3(x, 4, 2), PILLAR)
	await drive({deck: Vector3(5, 0, 0), player: Vector3(5, 0, 0)}, 0.5)
	near((await drive({deck: Vector3(5, 0, 0), player: Vector3(5, 0, 0)}, 3.0)).x, 5.0)


func test_a_beam_that_passes_through_the_chest_is_no_ceiling():
	var beam = mover(Vector3(-3, 0.9, 0), Vector3(1, 0.3, 1))
	await settle()
	for frame in roundi(2.0 / step):
		beam.position.x += 3.0 * step
		await frames()
		near(camera.get_pivot_position(), Props.PIVOT)


func test_a_lift_sees_the_landings_coming():
	for speed in [1.0, 3.0, -2.0]:
		begin({auto_update = true})
		var lift = mover(Vector3(0, 10, 0), Vector3(3, 0.2, 3))
		player.position.y = 10.1
		for height in [7.5, 15.5]:
			box(Vector3(0, height, 5.6), Vector3(10, 0.4, 8))
		var seen = await drive({lift: Vector3.UP * speed, player: Vector3.UP * speed}, 5.5 / absf(speed))
		check(seen.x < 2.5 and seen.y < 30.0, "%s: %s" % [speed, seen])
