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
