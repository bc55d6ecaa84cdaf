extends "res://tests/support/stage.gd"
## A lock sinks to look up at a giant. It must not sink onto a low wall that it is over.


func test_a_giant_comes_and_goes_before_a_player_with_a_low_wall_behind():
	solid_at(Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	var wall = solid_at(Vector3(0, 0.5, 1.5), Vector3(20, 1, 0.6))
	var giant = box_at(Vector3(0, 2, -14), Vector3(1, 4, 1))
	var chase = add(with(ShoulderChaseCamera.new(), {current = true}), node_at(Vector3.ZERO))
	chase.lock_on_target = giant
	await ticks(60)
	var nearest = INF
	for tick in 360:
		giant.position.z = -8.0 - 6.0 * cos(tick * TAU / 240.0)
		var before = chase.position
		await ticks()
		check(chase.position.distance_to(before) < 0.2, "a jump from %s to %s" % [before, chase.position])
		nearest = minf(nearest, chase.position.z)
	check(nearest > 3.0, "it came in to %s" % nearest)
	wall.free()
	await ticks(90)
	check(chase.position.y < 1.15, "with no wall it sinks, but is at %s" % chase.position.y)
