extends "res://tests/support/stage.gd"
## The eye is 1.6 m up. The enemy is 10 m away and 1.8 m tall, and its plate floats a metre over it.

var enemy: CharacterBody3D


func before_each():
	super()
	camera.position.y = 1.6
	with(style, {occlusion_enabled = true, occlusion_test = IndicatorStyle.OCCLUSION_TARGET})
	style.world_offset = Vector3.UP * 2.8
	enemy = figure(Vector3(0, 0, -10))


func figure(at: Vector3) -> CharacterBody3D:
	var body = with(CharacterBody3D.new(), {position = at})
	var build = {radius = 0.35, height = 1.8}
	add(
		with(MeshInstance3D.new(), {mesh = with(CapsuleMesh.new(), build), position = Vector3.UP * 0.9}), body
	)
	add(
		with(
			CollisionShape3D.new(), {shape = with(CapsuleShape3D.new(), build), position = Vector3.UP * 0.9}
		),
		body
	)
	return add(body)


## A metre in front of the enemy.
func cover(bottom: float, top: float) -> Node3D:
	return solid_at(Vector3(0, (bottom + top) / 2, -9), Vector3(40, top - bottom, 0.2))


## By the body, and then by the anchor.
func verdicts() -> Array:
	var by_anchor = with(style.duplicate(), {occlusion_test = IndicatorStyle.OCCLUSION_ANCHOR})
	var plates = [mark(enemy), mark(enemy, {style = by_anchor})]
	await ticks(5)
	return plates.map(func(plate): return plate.is_occluded())


func test_in_the_open_its_own_body_does_not_hide_it():
	solid_at(Vector3(0, -0.5, 0), Vector3(100, 1, 100))
	equal(await verdicts(), [false, false])


func test_a_plate_over_a_fence_does_not_give_the_enemy_away():
	cover(-1, 2.0)
	equal(await verdicts(), [true, false])


func test_a_plate_behind_a_beam_stays_while_the_enemy_is_in_sight():
	cover(2.2, 3.2)
	equal(await verdicts(), [false, true])


func test_a_head_over_a_wall_is_enough():
	cover(-1, 1.65)
	equal(await verdicts(), [false, false])


func test_feet_under_a_door_are_enough():
	cover(0.4, 5)
	equal(await verdicts(), [false, true])


func test_a_marker_with_no_body_is_judged_by_its_anchor():
	var plates = [mark(Vector3(0, 0, -10)), mark(node_at(Vector3(0, 0, -10)))]
	cover(-1, 2.0)
	await ticks(5)
	equal(plates.map(func(plate): return plate.is_occluded()), [false, false])
	cover(2.2, 3.2)
	await ticks(5)
	equal(plates.map(func(plate): return plate.is_occluded()), [true, true])


## With one ray in a tick, a body of many points cannot be found hidden at once.
func test_the_budget_holds_and_every_verdict_still_comes():
	layer.occlusion_rays_per_tick = 1
	var plates = [mark(enemy), mark(figure(Vector3(2, 0, -10)))]
	await ticks(5)
	var fence = cover(-1, 2.0)
	await ticks(10)
	equal(plates.map(func(plate): return plate.is_occluded()), [false, false])
	await ticks(30)
	equal(plates.map(func(plate): return plate.is_occluded()), [true, true])
	fence.free()
	await ticks(4)
	equal(plates.map(func(plate): return plate.is_occluded()), [false, false])
