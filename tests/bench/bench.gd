extends Node
## What the benchmarks share: a turning camera, a seeded world, and the timing of whole frames.

const TURN_PER_FRAME = deg_to_rad(1.0)

## The processor's caches take some fifteen frames to settle after a change of rival.
var warm_up_frames := 20
var camera := Camera3D.new()
var random := RandomNumberGenerator.new()

var _moving: Array[Node3D] = []
## What moving the targets took in this frame. That is the game's work, and no rival's.
var _moving_time := 0


func _ready():
	random.seed = 1
	add_child(camera)


func _process(_delta):
	move_camera()
	var start := Time.get_ticks_usec()
	var phase := Engine.get_process_frames() * 0.02
	for i in _moving.size():
		_moving[i].position += Vector3(cos(phase + i), 0.0, sin(phase + i)) * 0.05
	_moving_time = Time.get_ticks_usec() - start


## The camera circles as well as turns, so that distances and the depth order change too.
func move_camera():
	camera.rotate_y(TURN_PER_FRAME)
	camera.position = camera.basis.x * 3.0


## Anywhere round the camera, so that about three quarters are off screen.
func somewhere() -> Vector3:
	var level = Vector3.FORWARD.rotated(Vector3.UP, random.randf() * TAU) * random.randf_range(10.0, 100.0)
	return level + Vector3.UP * random.randf_range(-10.0, 10.0)


func make_targets(count: int) -> Array[Node3D]:
	var holder = Node3D.new()
	add_child(holder)
	var targets: Array[Node3D] = []
	for i in count:
		var target = Node3D.new()
		target.position = somewhere()
		holder.add_child(target)
		targets.append(target)
	return targets


## Each walks round a circle at 3 m/s, until `clear`.
func keep_moving(targets: Array[Node3D]):
	_moving = targets


func make_layer(style_values := {}) -> IndicatorLayer:
	var layer = IndicatorLayer.new()
	layer.default_style = IndicatorStyle.new()
	layer.default_style.clamp_to_screen = true
	for property in style_values:
		layer.default_style.set(property, style_values[property])
	add_child(layer)
	return layer


## The median time of a whole frame, in microseconds, with each of `rivals` running alone. They take
## turns, so that a change in the machine's load falls on all alike.
func race(rivals: Array, rounds := 6, frames_per_round := 15) -> Array:
	var times = rivals.map(func(_rival): return [])
	for _round in rounds:
		for index in rivals.size():
			for rival in rivals:
				_switch(rival, rival == rivals[index])
			for frame in warm_up_frames + frames_per_round:
				var start = Time.get_ticks_usec()
				await get_tree().process_frame
				if frame >= warm_up_frames:
					times[index].append(Time.get_ticks_usec() - start - _moving_time)
	return times.map(median)


func median(samples: Array) -> float:
	samples.sort()
	return samples[samples.size() >> 1]


func print_header(title: String):
	print("| %s | Baseline | Sightline | Times faster | Target |\n|---|---|---|---|---|" % title)


func print_row(work: String, baseline: float, ours: float, target: String):
	var cells = [work, baseline / 1000.0, ours / 1000.0, baseline / ours, target]
	print("| %s | %.2f ms | %.2f ms | %.1f | %s |" % cells)


func clear():
	_moving = []
	_moving_time = 0
	for child in get_children():
		if child != camera:
			child.free()


func _switch(rival: Node, is_on: bool):
	rival.process_mode = PROCESS_MODE_INHERIT if is_on else PROCESS_MODE_DISABLED
	if rival is CanvasItem:
		rival.visible = is_on
