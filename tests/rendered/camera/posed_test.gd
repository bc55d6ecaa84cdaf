extends "res://tests/support/stage.gd"
## A skinned character dissolves for its body as it is posed: not for its sword, nor for a shape that
## goes on standing.

const Knight = preload("res://examples/fight/knight/knight.gd")

var chase: ShoulderChaseCamera
var body: CharacterBody3D
var knight: Node3D


func before_each():
	var values = {current = true, shoulder = 2, pitch = deg_to_rad(-5.0), collision_enabled = false}
	chase = add(with(ShoulderChaseCamera.new(), values), node_at(Vector3.ZERO))
	body = add(with(CharacterBody3D.new(), {position = Vector3(0, 0, 2.4)}))
	add(with(CollisionShape3D.new(), {shape = CapsuleShape3D.new(), position = Vector3.UP}), body)
	knight = add(Knight.new(), body)


func dissolves_in(move: StringName, time: float) -> bool:
	knight.animation.play(move, 0.0)
	knight.animation.seek(time, true)
	knight.animation.pause()
	chase.see_through_characters = true
	await frames(30)
	var seen = await screenshot()
	chase.see_through_characters = false
	await frames(30)
	return seen.get_data() != (await screenshot()).get_data()


func test_one_that_stands_in_the_way_dissolves_and_one_that_has_fallen_does_not():
	check(await dissolves_in(&"idle", 0.0))
	check(not await dissolves_in(&"fall", 0.6))


func test_one_whose_sword_alone_is_in_the_way_stays():
	with(body, {position = Vector3(1.1, 0, 2.4), rotation = Vector3.UP * PI / 2})
	check(not await dissolves_in(&"slash", 0.24))
