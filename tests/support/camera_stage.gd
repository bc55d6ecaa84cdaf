extends "res://tests/suite.gd"
## A player on a floor, a camera that is stepped by hand, and a judge that is told of every obstacle.

const Props := preload("res://tests/support/course_props.gd")
const Judge := preload("res://tests/support/course_judge.gd")
const CENTRE := Vector2(640, 360)

var player: CharacterBody3D
var camera: ShoulderChaseCamera
var judge: Judge
var step := 1.0 / 60.0

var _scene: Node3D


func before_each():
	step = get_process_delta_time()
	begin()


## Starts afresh.
func begin(properties := {}):
	if _scene:
		_scene.free()
	_scene = add(Node3D.new())
	judge = Judge.new()
	player = Props.player(_scene)
	camera = Props.camera(player, properties.merged({auto_update = false, pitch = deg_to_rad(-10)}))
	box(Vector3(0, -0.5, 0), Vector3(200, 1, 200))


func box(at: Vector3, size: Vector3, turn := Basis.IDENTITY, of_triangles := false):
	var shape = Props.trimesh(size) if of_triangles else BoxShape3D.new()
	if not of_triangles:
		shape.size = size
	Props.solid(_scene, Transform3D(turn, at), shape)
	judge.add_box(Transform3D(turn, at), size)


func column(at: Vector3, radius: float, turn := Basis.IDENTITY, of_triangles := false):
	Props.solid(_scene, Transform3D(turn, at), Props.column(radius, 6.0, of_triangles))
	judge.add_column(Transform3D(turn, at), radius, 6.0)


## Once the obstacles are in the physics world, the camera takes its place among them.
func settle():
	await ticks()
	camera.snap()


## Calls `act` before each step.
func play(seconds: float, act := Callable()):
	for i in roundi(seconds / step):
		if act:
			act.call()
		camera.advance(step)
		judge.watch(camera, player.position + Props.PIVOT, step)


func walk(velocity: Vector3, metres: float, each := Callable()):
	var stride = func():
		if each:
			each.call()
		player.position += velocity * step
	play(metres / velocity.length(), stride)


## How far behind the pivot the camera is, along its own axis.
func boom() -> float:
	return (camera.global_position - player.position - Props.PIVOT).dot(camera.global_basis.z)


func pixel(point: Vector3) -> Vector2:
	return camera.unproject_position(point) if camera.is_position_in_frustum(point) else Vector2.INF


## For a check that holds in the physics engine and at the frame rate of each run.
func check_picture(message := ""):
	equal(judge.faults(), {}, message)
