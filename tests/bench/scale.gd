extends "res://tests/bench/bench.gd"
## Ordinary set-ups in a small level and a large one. What Sightline costs should follow its own work.

const FRAMES = 31

var _level: Node3D
var _box := BoxMesh.new()


func _process(_delta):
	pass


func run():
	print("| Set-up | Sizes | Small | Large | Growth |\n|---|---|---|---|---|")
	await _grow("64 occluded markers, beside so many props", [50, 5000], _occluded)
	await _grow("So many candidates behind a wall", [50, 500], _hidden)
	await _grow("A spawn each frame under a collision exception of so many nodes", [100, 10_000], _exception)
	await _grow("10 box markers on so many meshes, with a spawn each frame", [100, 1000], _boxes)
	await _grow("So many remote players, each with a camera and a picker", [32, 320], _players)
	await _grow("The first frame of a box marker, on a terrain so many points wide", [33, 1025], _terrain)
	await _grow("The worst frame after clearing so many labels", [5000, 50_000], _clearing)


## `measure` builds a level of one size, and returns microseconds.
func _grow(title: String, sizes: Array, measure: Callable):
	var times = []
	for size in sizes:
		_level = _under(self, Node3D.new())
		times.append(await measure.call(size))
		clear()
		camera.make_current()
	var cells = [title, sizes[0], sizes[1], times[0] / 1000.0, times[1] / 1000.0, float(times[1]) / times[0]]
	print("| %s | %d, %d | %.2f ms | %.2f ms | %.1f |" % cells)


## Their times, from the shortest.
func _frames(count: int, each := Callable()) -> Array:
	var times = []
	for frame in count:
		var start = Time.get_ticks_usec()
		if each:
			each.call()
		await get_tree().process_frame
		times.append(Time.get_ticks_usec() - start)
	times.sort()
	return times


func _median(each := Callable()) -> int:
	await _frames(warm_up_frames, each)
	return (await _frames(FRAMES, each))[FRAMES >> 1]


func _under(parent: Node, node: Node, at := Vector3.ZERO) -> Node:
	if node is Node3D:
		node.position = at
	parent.add_child(node)
	return node


func _ahead() -> Vector3:
	return Vector3(random.randf_range(-3, 3), random.randf_range(-2, 2), -random.randf_range(10, 25))


func _meshes(parent: Node, count: int) -> Array:
	var meshes = range(count).map(func(_index): return _under(parent, MeshInstance3D.new(), _ahead()))
	for mesh in meshes:
		mesh.mesh = _box
	return meshes


func _body(shape: Shape3D, at: Vector3) -> Node3D:
	var body = _under(_level, StaticBody3D.new(), at)
	_under(body, CollisionShape3D.new()).shape = shape
	return body


func _wall() -> Node3D:
	var shape = BoxShape3D.new()
	shape.size = Vector3(50, 50, 0.2)
	return _body(shape, Vector3(0, 0, -2))


## Each call frees the last bullet and adds another.
func _spawner() -> Callable:
	var bullets = _under(_level, Node3D.new())
	return func():
		if bullets.get_child_count():
			bullets.get_child(0).free()
		_meshes(bullets, 1)


func _occluded(count: int) -> int:
	make_layer({occlusion_enabled = true})
	var props = _under(_wall(), Node3D.new())
	_meshes(props, count)
	for index in 64:
		_under(props, Indicator3D.new(), _ahead())
	return await _median()


func _hidden(count: int) -> int:
	_wall()
	for mesh in _meshes(_level, count):
		mesh.add_to_group(&"focusable")
	_under(_level, FocusPicker.new()).max_distance = 30.0
	return await _median()


func _exception(count: int) -> int:
	for index in count:
		_under(_level, Node3D.new())
	var chase = _under(_under(self, Node3D.new()), ShoulderChaseCamera.new())
	chase.make_current()
	chase.add_collision_exception(_level)
	return await _median(_spawner())


func _boxes(count: int) -> int:
	var layer = make_layer({projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX})
	_meshes(_level, count)
	for index in 10:
		layer.add_indicator(_level)
	return await _median(_spawner())


func _players(count: int) -> int:
	for index in count:
		var player = _under(_level, CharacterBody3D.new())
		for part in [ShoulderChaseCamera.new(), FocusPicker.new()]:
			_under(player, part).owner = player
	return await _median()


func _terrain(width: int) -> int:
	var shape = HeightMapShape3D.new()
	shape.map_width = width
	shape.map_depth = width
	var body = _body(shape, Vector3.DOWN)
	var layer = make_layer({projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX})
	await _frames(3)
	return (await _frames(1, layer.add_indicator.bind(body)))[0]


func _clearing(count: int) -> int:
	var layer = make_layer()
	for index in count:
		layer.add_indicator_at(_ahead()).text = "Guard"
	await _frames(warm_up_frames)
	return (await _frames(warm_up_frames, layer.clear))[-1]
