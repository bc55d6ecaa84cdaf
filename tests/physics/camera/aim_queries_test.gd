extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {collision_enabled = false})
	await ticks()


func _wall(z: float, parent: Node = self) -> Node3D:
	return Props.box(parent, Vector3(0, 0, z - 0.5), Vector3(100, 100, 1))


func test_the_hit_is_what_the_middle_of_the_picture_is_on():
	var wall = _wall(-10)
	camera.orbit(Vector2(0.4, -0.2))
	await ticks()
	var hit = camera.get_aim_hit()
	equal(hit.collider, wall)
	near(hit.normal, Vector3.BACK)
	near(hit.position.z, -10.0)
	near(camera.unproject_position(hit.position), Vector2(640, 360), 0.05)
	equal(camera.get_aim_point(), hit.position)


func test_with_nothing_in_reach_the_point_is_that_far_ahead():
	near(camera.get_aim_point(), Vector3(0.8, 1.5, -195))
	_wall(-10)
	await ticks()
	equal(camera.get_aim_hit(14.0), {})
	near(camera.get_aim_point(14.0), Vector3(0.8, 1.5, -9))


func test_the_target_and_what_is_between_it_and_the_camera_are_ignored():
	_wall(3)
	_wall(-2, player)
	var far = _wall(-10)
	camera.shoulder = ShoulderChaseCamera.SHOULDER_CENTER
	camera.snap()
	await ticks()
	equal(camera.get_aim_hit().collider, far)


func test_the_aim_mask():
	_wall(-5).collision_layer = 1 << 20
	_wall(-10)
	await ticks()
	near(camera.get_aim_point().z, -5.0)
	camera.aim_mask = 1
	near(camera.get_aim_point().z, -10.0)


func test_it_may_be_asked_during_a_tick():
	_wall(-10)
	await ticks()
	await get_tree().physics_frame
	near(camera.get_aim_point(), Vector3(0.8, 1.5, -10))


func _first_under_the_crosshair() -> Dictionary:
	var ray = RayCast3D.new()
	ray.target_position = Vector3(0, 0, -100)
	ray.collision_mask = 3
	add(ray, camera).add_exception(player)
	await ticks(2)
	ray.queue_free()
	return {collider = ray.get_collider(), position = ray.get_collision_point()}


func test_a_wall_alongside_is_hit_at_any_slant_whatever_it_is_made_of():
	camera.collision_enabled = true
	Props.box(self, Vector3(6, 2, 0), Vector3(1, 4, 200))
	for kind in ["box", "triangles", "tiles"]:
		var wall = add(Node3D.new())
		var count = 40 if kind == "tiles" else 1
		for tile in count:
			var size = Vector3(0.05, 4, 20.0 / count)
			var shape = Props.trimesh(size) if kind == "triangles" else BoxShape3D.new()
			shape.set("size", size)
			Props.solid(wall, Transform3D(Basis(), Vector3(0.45, 2, (tile + 0.5) * size.z - 10)), shape)
		for degrees in [12, 25, 40, 60]:
			camera.yaw = -deg_to_rad(degrees)
			await ticks()
			camera.snap()
			var seen = await _first_under_the_crosshair()
			equal(seen.collider.get_parent(), wall)
			near(camera.get_aim_point(), seen.position, 0.002, "%s at %d°" % [kind, degrees])
		wall.free()


func test_an_enemy_at_the_shoulder_is_hit_and_one_behind_it_is_not():
	var far = _wall(-10)
	var enemy = Props.player(self)
	for case in [
		[0.75, -0.2, enemy], [0.95, -0.05, enemy], [0.8, 0.6, far], [1.12, 1.2, far], [0.5, 2.0, far]
	]:
		enemy.position = Vector3(case[0], 0.3, case[1])
		equal((await _first_under_the_crosshair()).collider, enemy)
		equal(camera.get_aim_hit().collider, case[2], str(case))


func test_one_behind_is_passed_over_beside_a_wall_too():
	var wall = Props.box(self, Vector3(0.5, 2, 0), Vector3(0.1, 4, 60))
	camera.yaw = -0.5
	camera.snap()
	var behind = Props.box(self, camera.to_global(Vector3(0, 0, -2)), Vector3.ONE * 0.3)
	equal((await _first_under_the_crosshair()).collider, behind)
	equal(camera.get_aim_hit().collider, wall)


func test_cover_blocks_the_gun_and_not_the_camera():
	var far = _wall(-10)
	var cover = Props.box(self, Vector3(0, 0.6, -1), Vector3(4, 1.2, 0.4))
	await ticks()
	equal(camera.get_aim_hit().collider, far)
	var blocked = camera.get_shot_hit(Vector3(0, 1, 0))
	equal([blocked.collider, blocked.keys()], [cover, camera.get_aim_hit().keys()])
	near(blocked.position, Vector3(0.064, 1.04, -0.8))
	var clear = camera.get_shot_hit(Vector3(0, 1.4, 0.5))
	equal(clear.collider, far, "through the player's own body")
	near(clear.position, camera.get_aim_point())
	equal(camera.get_shot_hit(Vector3(0, 1, -1)).collider, cover, "with the muzzle in it")
	far.free()
	equal(camera.get_shot_hit(Vector3(0, 1.4, 0)), {})
	expect_log("get_shot_hit: NaN")
	equal(camera.get_shot_hit(Vector3(NAN, 0, 0)), {})
