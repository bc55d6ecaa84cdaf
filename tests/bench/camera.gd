extends Node
## The camera against a rig of two SpringArm3Ds, over the same scripted paths.

const Props = preload("res://tests/support/course_props.gd")
const Judge = preload("res://tests/support/course_judge.gd")
const JUDGED_FRAMES = 240
const POSES = 12
const SETTLING_FRAMES = 90
const ROUNDS = 15
const WARM_UP_FRAMES = 10
const FLOOR = [Vector3(0, -0.5, 0), Vector3(60, 1, 60)]
const WALL_RIGHT = [Vector3(0.6, 3, 0), Vector3(0.5, 6, 40)]
const WALL_BEHIND = [Vector3(0, 3, 0.6), Vector3(40, 6, 0.5)]
const CEILING = [Vector3(0, 2.1, 0), Vector3(40, 0.2, 40)]
const PILLAR = [Vector3(0, 2, 1.5), Vector3(0.8, 4, 0.8)]
const POLE = [Vector3(0, 2, 1.5), Vector3(0.1, 4, 0.1)]

var _rigs: Array[Rig] = []


func run() -> void:
	_rigs.assign([StockRig.new(false), StockRig.new(true), ChaseRig.new()])
	for rig in _rigs:
		add_child(rig)
	var columns = [
		"Camera: plain arms / arms with spheres / Sightline",
		"Frames clipped, of %d" % JUDGED_FRAMES,
		"Frames with the head hidden or out",
		"Poses needlessly close, of %d" % POSES,
		"Fastest in, m/s",
		"Fastest out, m/s",
		"Pumping, m",
		"Frame time over the faster arms' (target: at most 4)",
	]
	print("| %s |\n%s|" % [" | ".join(columns), "|---".repeat(columns.size())])
	await _compare("Running in the open", [], _run_in_circles)
	await _compare("Backing into a wall at 6 m/s", [WALL_BEHIND], _back_up)
	await _compare("A full orbit in a corner", [WALL_RIGHT, WALL_BEHIND], _orbit.bind(90.0))
	await _compare("A 2 m ceiling", [CEILING], _nod)
	await _compare("Swapping shoulder into a wall", [WALL_RIGHT], _swap)
	await _compare("A 360°/s turn beside a wall", [WALL_RIGHT], _orbit.bind(360.0))
	await _compare("Passing a pillar", [PILLAR], _strafe)
	await _compare("Passing a pole", [POLE], _strafe)


func _compare(title: String, boxes: Array, path: Callable) -> void:
	boxes = boxes + [FLOOR]
	var bodies = boxes.map(func(box): return Props.box(self, box[0], box[1]))
	var judges = []
	for rig in _rigs:
		judges.append(await _judge(rig, boxes, path))
	var cells = [title]
	for score in ["clipped_frames", "headless_frames", "close_poses", "fastest_inward", "fastest_outward"]:
		cells.append(" / ".join(judges.map(func(judge): return str(roundi(judge[score])))))
	cells.append(" / ".join(judges.map(func(judge): return String.num(judge.pumping, 1).trim_suffix(".0"))))
	var times = await _race(path)
	print("| %s | %.1f |" % [" | ".join(cells), times[2] / minf(times[0], times[1])])
	for body in bodies:
		body.free()


func _judge(rig: Rig, boxes: Array, path: Callable) -> Judge:
	var judge = Judge.new()
	for box in boxes:
		judge.add_box(Transform3D(Basis.IDENTITY, box[0]), box[1])
	await _start(rig, path)
	for frame in JUDGED_FRAMES:
		await get_tree().create_timer(0.0).timeout
		judge.watch(rig.camera, rig.player.position + Props.PIVOT, get_process_delta_time())
		await get_tree().process_frame
	for pose in POSES:
		var moment = (pose + 0.5) / POSES * JUDGED_FRAMES / 60.0
		await _start(rig, func(still_rig, _time): path.call(still_rig, moment))
		for frame in SETTLING_FRAMES:
			await get_tree().process_frame
		judge.watch_pose(rig.camera, rig.player.position + Props.PIVOT, 5.0)
	return judge


## Each rig's median time for the whole path, since a median frame would leave out the costly ones.
## They take turns, so that a change in the machine's load falls on all alike.
func _race(path: Callable) -> Array:
	var times = _rigs.map(func(_rig): return [])
	for _round in ROUNDS:
		for index in _rigs.size():
			await _start(_rigs[index], path)
			var start = Time.get_ticks_usec()
			for frame in JUDGED_FRAMES:
				await get_tree().process_frame
			times[index].append(Time.get_ticks_usec() - start)
	for samples in times:
		samples.sort()
	return times.map(func(samples): return float(samples[samples.size() >> 1]))


## Lets one rig run alone, from the start of the path.
func _start(rig: Rig, path: Callable) -> void:
	for other in _rigs:
		other.process_mode = PROCESS_MODE_INHERIT if other == rig else PROCESS_MODE_DISABLED
	rig.camera.make_current()
	rig.restart(path, -WARM_UP_FRAMES / 60.0)
	for frame in WARM_UP_FRAMES:
		await get_tree().process_frame


func _run_in_circles(rig: Rig, time: float) -> void:
	rig.player.position = Vector3(8, 0, 0).rotated(Vector3.UP, time)
	rig.look(time, -0.2)


func _back_up(rig: Rig, time: float) -> void:
	rig.player.position.z = minf(time * 6.0 - 12.0, 0.0)
	rig.look(0.0, -0.2)


func _orbit(rig: Rig, time: float, degrees_per_second: float) -> void:
	rig.look(deg_to_rad(degrees_per_second) * time, -0.2)


func _nod(rig: Rig, time: float) -> void:
	rig.look(time, -0.6 + 0.6 * cos(time * PI))


func _swap(rig: Rig, time: float) -> void:
	rig.look(0.2, -0.2)
	rig.take_side(int(time) % 2 == 1)


func _strafe(rig: Rig, time: float) -> void:
	rig.player.position.x = time * 2.0 - 4.0
	rig.look(0.0, -0.2)


## The path is played at the start of each tick, which is when spring arms can best use it.
class Rig:
	extends Node

	var player: CharacterBody3D
	var camera: Camera3D

	var _path: Callable
	var _time := 0.0

	func _init() -> void:
		player = Props.player(self)
		# The rigs share one world, and must not meet each other's players.
		player.collision_layer = 0

	func _physics_process(delta: float) -> void:
		_time += delta
		_path.call(self, maxf(_time, 0.0))

	func restart(path: Callable, time: float) -> void:
		_path = path
		_time = time
		player.position = Vector3.ZERO
		take_side(true)
		path.call(self, 0.0)

	func look(_yaw: float, _pitch: float) -> void:
		pass

	func take_side(_right: bool) -> void:
		pass


class ChaseRig:
	extends Rig

	var _chase: ShoulderChaseCamera

	func _ready() -> void:
		_chase = Props.camera(player)
		camera = _chase

	func restart(path: Callable, time: float) -> void:
		super(path, time)
		_chase.snap()

	func look(yaw: float, pitch: float) -> void:
		_chase.yaw = yaw
		_chase.pitch = pitch

	func take_side(right: bool) -> void:
		_chase.shoulder = ShoulderChaseCamera.SHOULDER_RIGHT if right else ShoulderChaseCamera.SHOULDER_LEFT


## One arm to the shoulder and one back from there, with the same lengths, swap time and height smoothing.
class StockRig:
	extends Rig

	var _pivot := Node3D.new()
	var _shoulder := SpringArm3D.new()
	var _boom := SpringArm3D.new()
	var _side := 1.0
	var _wanted_side := 1.0

	## Without spheres, the first arm casts a ray and the second the camera's near plane.
	func _init(with_spheres: bool) -> void:
		super()
		camera = Camera3D.new()
		add_child(_pivot)
		_pivot.add_child(_shoulder)
		_shoulder.add_child(_boom)
		_boom.add_child(camera)
		_boom.spring_length = 5.0
		if with_spheres:
			# The first is the larger, so that the second does not start in contact.
			_shoulder.shape = _sphere(0.22)
			_boom.shape = _sphere(0.2)

	func _physics_process(delta: float) -> void:
		super(delta)
		var goal := player.position + Props.PIVOT
		goal.y = lerpf(goal.y, _pivot.position.y, pow(0.5, delta / 0.05))
		_pivot.position = goal
		_side = move_toward(_side, _wanted_side, 2.0 * delta / 0.2)
		_shoulder.spring_length = absf(_side) * 0.8
		_shoulder.rotation.y = PI / 2.0 if _side >= 0.0 else -PI / 2.0
		_boom.rotation.y = -_shoulder.rotation.y

	func restart(path: Callable, time: float) -> void:
		super(path, time)
		_side = _wanted_side
		_pivot.position = player.position + Props.PIVOT

	func look(yaw: float, pitch: float) -> void:
		_pivot.rotation.y = yaw
		_boom.rotation.x = pitch

	func take_side(right: bool) -> void:
		_wanted_side = 1.0 if right else -1.0

	func _sphere(radius: float) -> SphereShape3D:
		var sphere := SphereShape3D.new()
		sphere.radius = radius
		return sphere
