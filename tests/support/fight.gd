extends Node3D
## A seeded duel under a locked camera. The fighters are on layer 2, and the camera's mask has that layer too.

enum Ground { LEVEL, SLOPE, STAIRS, DECK }

const Props = preload("res://tests/support/course_props.gd")
const DECK_VELOCITY = Vector3(5, 0, -3)
## The stick, what the enemy does, and for how many seconds.
const MOVES = [
	[Vector2.UP, "wait", 2.0],
	[Vector2.ZERO, "duck", 3.0],
	[Vector2.DOWN, "chase", 2.5],
	[Vector2(0.7, 0.7), "chase", 1.5],
	[Vector2.LEFT, "wait", 1.5],
	[Vector2.RIGHT, "circle", 1.5],
	[Vector2.ZERO, "dash", 1.5],
	[Vector2.ZERO, "leap", 2.0],
]

var player: CharacterBody3D
var enemy: CharacterBody3D
var enemy_height: float
var camera: ShoulderChaseCamera
var floor_body := AnimatableBody3D.new()
var stick := Vector2.ZERO
## Where the camera said that the stick leads, and where it should.
var walked := Vector3.ZERO
var meant := Vector3.ZERO
var since_dash := 0.0
var since_move := 0.0
var is_over := false

var _random := RandomNumberGenerator.new()
var _ground: Ground
var _moves := []
var _time := -1.0
var _dash := Vector3.ZERO
var _chest := LockPoint3D.new()


func _init(fight_seed: int):
	_random.seed = hash(fight_seed)
	_ground = fight_seed % 4 as Ground
	var left = MOVES.duplicate()
	while left:
		_moves.append(left.pop_at(_random.randi() % left.size()))


func _ready():
	_build_room()
	player = Props.player(self, Vector3(0, 0.7, 2))
	enemy = Props.player(self, Vector3(_random.randf_range(-1, 1), 0.7, -2))
	enemy_height = [1.8, 1.8, 2.8][_random.randi() % 3]
	enemy.get_child(0).shape.height = enemy_height
	enemy.get_child(0).position.y = enemy_height / 2.0
	enemy.add_child(_chest)
	for fighter in [player, enemy]:
		fighter.collision_layer = 2
		fighter.collision_mask = 3
		fighter.platform_floor_layers = 1
		fighter.platform_on_leave = CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING
	camera = Props.camera(player, {current = true, collision_mask = 3, lock_on_target = _chest})


func _physics_process(delta: float):
	_time += delta
	if _time > _moves[0][2]:
		is_over = _moves.size() == 1
		_time = 0.0
		_moves = _moves if is_over else _moves.slice(1)
	var drift = DECK_VELOCITY if _ground == Ground.DECK else Vector3.ZERO
	floor_body.position += drift * delta
	var line = (enemy.position - player.position) * Vector3(1, 0, 1)
	stick = _moves[0][0] if _time >= 0.0 else Vector2.ZERO
	meant = line.normalized() * -stick.y + line.normalized().cross(Vector3.UP) * stick.x
	walked = camera.get_move_direction(stick)
	since_dash += delta
	var enemy_velocity = _enemy_velocity(_moves[0][1] if _time >= 0.0 else "wait", -line)
	var is_still = not stick and not enemy_velocity and _time >= 0.0 and enemy.is_on_floor()
	since_move = since_move + delta if is_still else 0.0
	for each in [[player, walked * 3.5], [enemy, enemy_velocity]]:
		var body = each[0]
		var fall = 0.0 if body.is_on_floor() else body.velocity.y - 20.0 * delta
		var carried = Vector3.ZERO if body.is_on_floor() else drift
		body.velocity = each[1] + carried + Vector3.UP * (fall if each[1].y == 0.0 else 0.0)
		body.move_and_slide()


func _enemy_velocity(move: String, line: Vector3) -> Vector3:
	var dip = maxf(sin(_time * 5.0), 0.0) if move == "duck" else 0.0
	_chest.position.y = enemy_height * (0.7 - 0.2 * dip)
	var across = line.normalized().cross(Vector3.UP)
	match move:
		"chase":
			return line.normalized() * clampf((line.length() - 1.3) * 5.0, 0.0, 3.5)
		"circle":
			return across * 2.0 + line.normalized() * clampf(line.length() - 2.5, -1.0, 2.0)
		"dash", "leap" when _time < 0.9:
			if _time < 0.1:
				_dash = (line + across * (0.9 if move == "dash" else 0.0)).normalized() * 6.0
			since_dash = 0.0
			return _dash + Vector3.UP * (9.0 if move == "leap" and _time < 0.05 else 0.0)
	return Vector3.ZERO


## One body, so that it can all move: a floor, four walls and a pillar, and in some rooms a roof.
func _build_room():
	var half = Vector2(_random.randf_range(2.5, 8), _random.randf_range(4.5, 8))
	var tilt = Basis(Vector3.RIGHT, deg_to_rad(10) if _ground == Ground.SLOPE else 0.0)
	var parts = [[Transform3D(tilt, Vector3(0, -0.5, 0)), Vector3(20, 1, 20)]]
	for side in [-1, 1]:
		parts.append([Transform3D(Basis.IDENTITY, Vector3(side * (half.x + 0.5), 4, 0)), Vector3(1, 14, 20)])
		parts.append([Transform3D(Basis.IDENTITY, Vector3(0, 4, side * (half.y + 0.5))), Vector3(20, 14, 1)])
	parts.append(
		[
			Transform3D(
				Basis(Vector3.UP, _random.randf()), Vector3(half.x * 0.7, 4, _random.randf_range(-3, 3))
			),
			Vector3(0.7, 14, 0.7)
		]
	)
	if _random.randf() < 0.5:
		parts.append(
			[Transform3D(Basis.IDENTITY, Vector3.UP * _random.randf_range(5.5, 7)), Vector3(20, 1, 20)]
		)
	for stair in 16 if _ground == Ground.STAIRS else 0:
		parts.append(
			[
				Transform3D(Basis.IDENTITY, Vector3(0, 0, 7.5 + stair * 0.3)),
				Vector3(20, 0.16 * (stair + 1), 10)
			]
		)
	for part in parts:
		var shape = CollisionShape3D.new()
		shape.transform = part[0]
		shape.shape = BoxShape3D.new()
		shape.shape.size = part[1]
		floor_body.add_child(shape)
	add_child(floor_body)
