extends Node3D
## A walled room with seeded random obstacles, each of which is also told to a judge.

const Props := preload("res://tests/support/course_props.gd")
const Judge := preload("res://tests/support/course_judge.gd")
const HALF_WIDTH := 7.0
## From this seed up, a room also has round columns, poles, a railing, a ramp and stairs.
const FIRST_FURNISHED := 1000
const HIGHEST_STEP := 0.3
const HEAD := Vector3(0.0, 1.5, 0.0)

var judge := Judge.new()

var _random := RandomNumberGenerator.new()
## The judge's indices of what the player cannot walk through.
var _upright: Array[int] = []
## And of what the player stands on, besides the floor.
var _raised: Array[int] = []
var _movers: Array[Dictionary] = []
var _time := 0.0


func _init(room_seed: int, has_movers := true) -> void:
	_random.seed = room_seed
	_add(Vector3(0.0, -0.5, 0.0), Vector3(16.0, 1.0, 16.0))
	for quarter in 4:
		var turn := Basis(Vector3.UP, quarter * PI / 2.0)
		var at := turn * Vector3(0.0, 3.0, HALF_WIDTH + 0.25)
		_upright.append(_add(at, Vector3(16.0, 6.0, 0.5), turn, quarter == 0))
	for i in 8:
		var is_pillar := i < 4
		var width := _between(0.15, 1.0) if is_pillar else _between(2.0, 5.0)
		var size := Vector3(width, 5.0, _between(0.05, 0.8))
		_upright.append(_add(_spot(2.5), size, Basis(Vector3.UP, _between(0.0, TAU)), i % 4 == 0))
	# A 2 m ceiling, and a sloping roof.
	_add(_spot(2.1), Vector3(_between(2.0, 5.0), 0.2, _between(2.0, 5.0)))
	_add(_spot(3.2), Vector3(4.0, 0.1, 4.0), Basis.from_euler(Vector3(0.4, _between(0.0, TAU), 0.0)), true)
	if has_movers:
		_add_mover(Vector3(0.6, 4.0, 0.6), 2.0)
		_add_mover(Vector3(2.5, 0.3, 2.5), 2.2)
	if room_seed >= FIRST_FURNISHED:
		_furnish()


func _physics_process(delta: float) -> void:
	_time += delta
	for mover in _movers:
		var at: Vector3 = mover.from.lerp(mover.to, 0.5 - 0.5 * cos(_time * mover.pace))
		mover.body.transform = Transform3D(Basis(Vector3.UP, _time * 0.5), at)
		judge.move_box(mover.index, mover.body.transform)


## Where feet at `to` end up when they slide along what is upright, or `otherwise` if they are wedged.
func slide(to: Vector3, radius: float, otherwise: Vector3) -> Vector3:
	for attempt in 3:
		var before := to
		for index in _upright:
			var away := to + HEAD - judge.nearest(index, to + HEAD)
			if away.length() < 0.001:
				return otherwise
			if away.length() < radius - 0.0001:
				to += away.normalized() * (radius - away.length())
		if to == before:
			return to
	return otherwise


## The height of what is underfoot. Infinite where the head would then be in or above a roof.
func ground(at: Vector3) -> float:
	var height := 0.0
	for index in _raised:
		var top := Vector3(at.x, 3.0, at.z)
		for attempt in 12:
			top.y = judge.nearest(index, top).y
		if judge.nearest(index, top).distance_to(top) < 0.01:
			height = maxf(height, top.y)
	var feet := Vector3(at.x, height, at.z)
	for index in _raised:
		if judge.nearest(index, feet + HEAD * 0.5).distance_to(feet + HEAD * 0.5) < 0.4:
			return INF
	return INF if height > 0.0 and judge.cuts(feet + HEAD * 0.25, feet + HEAD * 1.4) else height


## A place to stand that touches something upright.
func spot_by_a_wall(radius: float) -> Vector3:
	var spot := Vector3.INF
	while not spot.is_finite():
		var from := _spot(HEAD.y)
		var wall := judge.nearest(_upright[_random.randi() % _upright.size()], from)
		spot = _grounded(slide(wall.move_toward(from, radius) - HEAD, radius, Vector3.INF))
	return spot


func any_spot(radius: float) -> Vector3:
	var spot := Vector3.INF
	while not spot.is_finite():
		spot = _grounded(slide(_spot(0.0), radius, Vector3.INF))
	return spot


func _grounded(spot: Vector3) -> Vector3:
	return Vector3(spot.x, ground(spot), spot.z) if spot.is_finite() else spot


func _furnish() -> void:
	for i in 5:
		var radius := _between(0.2, 0.6) if i < 2 else _between(0.02, 0.1)
		var pose := Transform3D(Basis.IDENTITY, _spot(2.5))
		Props.solid(self, pose, Props.column(radius, 5.0, i % 2 == 1))
		_upright.append(judge.add_column(pose, radius, 5.0))
	var turn := Basis(Vector3.UP, _between(0.0, TAU))
	var foot := _spot(0.0)
	_add(foot + Vector3.UP * 2.2, Vector3(4.0, 0.08, 0.08), turn)
	for side in [-1.9, 1.9]:
		_upright.append(_add(foot + turn * Vector3(side, 1.2, 0.0), Vector3(0.1, 2.4, 0.1), turn, side > 0.0))
	_raised.append(
		_add(
			_spot(0.3), Vector3(2.5, 0.2, 4.0), Basis.from_euler(Vector3(0.3, _between(0.0, TAU), 0.0)), true
		)
	)
	turn = Basis(Vector3.UP, _between(0.0, TAU))
	foot = _spot(0.0)
	for step in 5:
		var height := 0.18 * (step + 1)
		_raised.append(
			_add(foot + turn * Vector3(0.0, height / 2.0, step * 0.3), Vector3(2.0, height, 0.3), turn)
		)


func _add(at: Vector3, size: Vector3, turn := Basis.IDENTITY, of_triangles := false) -> int:
	var pose := Transform3D(turn, at)
	if of_triangles:
		Props.solid(self, pose, Props.trimesh(size))
	else:
		Props.box(self, at, size).basis = turn
	return judge.add_box(pose, size)


## It passes through everything, the player included.
func _add_mover(size: Vector3, height: float) -> void:
	var from := _spot(height)
	var body := AnimatableBody3D.new()
	body.sync_to_physics = false
	Props.box(self, from, size, body)
	var index := judge.add_box(body.transform, size)
	_movers.append({body = body, index = index, from = from, to = _spot(height), pace = _between(0.5, 1.5)})


func _spot(height: float) -> Vector3:
	return Vector3(_between(-6.0, 6.0), height, _between(-6.0, 6.0))


func _between(low: float, high: float) -> float:
	return _random.randf_range(low, high)
