extends Node3D
## The obstacle course: a seeded random walk through a random room, with the camera turned,
## zoomed, swapped and aimed on the way.

const Props := preload("res://tests/support/course_props.gd")
const Room := preload("res://tests/support/course_room.gd")
const Suite := preload("res://tests/suite.gd")
## The player turns on the spot and zooms, and bodies move, so cuts inward are allowed.
const FASTEST_OUTWARD := 45.0
const CLIMBING_SPEED := 3.0
## Thinner than the camera's probe, so that the probe starts inside every wall that is touched.
const THIN_RADIUS := 0.12
const HOP_HEIGHT := 0.15

var room: Room
var player: CharacterBody3D
var camera: ShoulderChaseCamera

var _random := RandomNumberGenerator.new()
var _radius: float
var _velocity := Vector3.ZERO
var _turn_rate := Vector2.ZERO
var _hop_rate := 0.0
var _hop := 0.0
var _height := 0.0
var _time_to_change := 0.0


func _init(course_seed: int) -> void:
	_random.seed = hash(course_seed)
	_radius = THIN_RADIUS if course_seed % 3 == 2 else Props.PLAYER_RADIUS
	room = Room.new(course_seed)
	add_child(room)
	player = Props.player(self, room.spot_by_a_wall(_radius))
	_height = player.position.y
	camera = Props.camera(player, {yaw = _random.randf_range(-PI, PI), pitch = -0.2})
	if course_seed % 4 == 1:
		camera.horizontal_half_life = 0.1
	if course_seed % 5 == 3:
		camera.near = 0.12


## Runs each course for `seconds`, and fails `suite` for every score that is out of bounds.
static func prove(
	suite: Suite, seeds: Array, seconds: float, thin_width := 0.25, kind: GDScript = null
) -> void:
	for course_seed: int in seeds:
		var course: Node = suite.add(kind.new(course_seed) if kind else new(course_seed))
		var judge: Room.Judge = course.room.judge
		judge.thin_width = thin_width
		course.camera.thin_obstacle_width = thin_width
		await suite.ticks(2)
		await course.run(seconds)
		suite.equal(judge.faults(FASTEST_OUTWARD, INF), {}, "course %d" % course_seed)
		course.free()


func run(seconds: float) -> void:
	while seconds > 0.0:
		await get_tree().process_frame
		var delta := get_process_delta_time()
		seconds -= delta
		_act(delta)
		await get_tree().create_timer(0.0).timeout
		_watch(delta)


func _watch(delta: float) -> void:
	room.judge.watch(camera, player.position + Props.PIVOT, delta)


func _act(delta: float) -> void:
	_time_to_change -= delta
	if _time_to_change <= 0.0:
		_change_course()
	_hop += _hop_rate * delta
	var feet := Vector3(player.position.x, 0.0, player.position.z)
	# In short steps, so as not to pass through a thin wall.
	var steps := ceili(_velocity.length() * delta / 0.08)
	for i in steps:
		var next := room.slide(feet + _velocity * delta / steps, _radius, feet)
		feet = next if room.ground(next) < _height + Room.HIGHEST_STEP else feet
	_height = move_toward(
		_height, minf(room.ground(feet), _height + Room.HIGHEST_STEP), CLIMBING_SPEED * delta
	)
	player.position = feet + Vector3.UP * (_height + HOP_HEIGHT * (0.5 - 0.5 * cos(_hop)))
	camera.orbit(_turn_rate * delta)


func _change_course() -> void:
	_time_to_change = _random.randf_range(0.4, 1.6)
	_velocity = Vector3.FORWARD.rotated(Vector3.UP, _random.randf() * TAU) * _pick([0.0, 2.0, 2.0, 6.0])
	_turn_rate.x = deg_to_rad(_pick([0.0, 0.0, 20.0, 90.0, 360.0]) * _pick([-1.0, 1.0]))
	_turn_rate.y = (camera.pitch - deg_to_rad(_pick([-70.0, -30.0, -10.0, -10.0, 40.0]))) / _time_to_change
	_hop_rate = _pick([0.0, 0.0, 8.0])
	match _random.randi() % 8:
		0, 1:
			camera.swap_shoulder()
		2:
			camera.zoom(_random.randf_range(-2.0, 2.0))
		3:
			camera.aiming = not camera.aiming
		4:
			player.position = room.spot_by_a_wall(_radius)
			_height = player.position.y
			camera.snap()
			room.judge.cut()


func _pick(choices: Array[float]) -> float:
	return choices[_random.randi() % choices.size()]
