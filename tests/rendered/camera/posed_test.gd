extends "res://tests/support/stage.gd"
## A character that lies on the ground hides nobody, though its collision shape still stands.

const Knight = preload("res://examples/fight/knight/knight.gd")


func test_one_that_stands_in_the_way_dissolves_and_one_that_has_fallen_does_not():
	var chase = add(with(ShoulderChaseCamera.new(), {current = true, shoulder = 2}), node_at(Vector3.ZERO))
	chase.pitch = deg_to_rad(-5.0)
	var body = add(with(CharacterBody3D.new(), {position = Vector3(0, 0, 2.4)}))
	add(with(CollisionShape3D.new(), {shape = CapsuleShape3D.new(), position = Vector3.UP}), body)
	var knight = add(Knight.new(), body)
	for move in [&"flinch", &"fall"]:
		knight.animation.play(move)
		knight.animation.advance(1.0)
		chase.see_through_characters = true
		await frames(40)
		var seen = await screenshot()
		chase.see_through_characters = false
		chase.collision_enabled = false
		await frames(40)
		equal(seen.get_data() == (await screenshot()).get_data(), move == &"fall", move)
