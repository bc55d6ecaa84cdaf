extends RefCounted
## Scores a camera frame by frame against boxes, with plain geometry and no physics query.

## Nearer than this, the target fills the picture and is faded out.
const NEAREST_JUDGED_FOR_JITTER := 0.8
const HEAD_RADIUS := 0.25

var frames := 0
var clipped_frames := 0
## Metres that the camera moved away from the pivot in one frame.
var largest_jump := 0.0
## Metres a second.
var fastest_outward := 0.0
## Pixels by which the target shivered to and fro on screen.
var jitter := 0.0
## The frame in which each score was last made worse.
var worst := {}

var _poses: Array[Transform3D] = []
var _inverses: Array[Transform3D] = []
var _boxes: Array[AABB] = []
var _moving := {}
var _last_reach := NAN
var _swings: Array[Swings] = [Swings.new(), Swings.new()]


## Returns an index for `move_box`.
func add_box(pose: Transform3D, size: Vector3) -> int:
	_poses.append(pose)
	_inverses.append(pose.inverse())
	_boxes.append(AABB(-size / 2.0, size))
	return _boxes.size() - 1


func move_box(index: int, pose: Transform3D) -> void:
	_moving[index] = true
	_poses[index] = pose
	_inverses[index] = pose.inverse()


## The nearest point of a box, which is `point` itself when that is inside.
func nearest(index: int, point: Vector3) -> Vector3:
	return _poses[index] * (_inverses[index] * point).clamp(_boxes[index].position, _boxes[index].end)


func clearance(point: Vector3) -> float:
	var least := INF
	for i in _boxes.size():
		least = minf(least, nearest(i, point).distance_to(point))
	return least


## The next frame need not follow from the last.
func cut() -> void:
	_last_reach = NAN
	_swings = [Swings.new(), Swings.new()]


func watch(camera: Camera3D, pivot: Vector3, delta: float) -> void:
	var corners := near_corners(camera)
	if _is_cut_off(corners, pivot):
		# With a body this near the pivot there is no right answer.
		if clearance(pivot) >= corners[0].distance_to(camera.global_position):
			clipped_frames += 1
			worst.clipped = frames
	var reach := camera.global_position.distance_to(pivot)
	if reach - _last_reach > largest_jump:
		largest_jump = reach - _last_reach
		fastest_outward = largest_jump / delta
		worst.jump = frames
	_last_reach = reach
	_watch_jitter(camera, pivot, delta)
	frames += 1


static func near_corners(camera: Camera3D) -> Array[Vector3]:
	var size := camera.get_viewport().get_visible_rect().size
	var corners: Array[Vector3] = []
	for share: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
		corners.append(camera.project_position(size * share, camera.near))
	return corners


## A corner that is inside a box is cut off by it too.
func _is_cut_off(corners: Array[Vector3], pivot: Vector3) -> bool:
	for i in _boxes.size():
		var from := _inverses[i] * pivot
		for corner in corners:
			if _boxes[i].intersects_segment(from, _inverses[i] * corner) != null:
				return true
	return false


func _watch_jitter(camera: Camera3D, pivot: Vector3, delta: float) -> void:
	if -camera.to_local(pivot).z < NEAREST_JUDGED_FOR_JITTER or _is_run_over(pivot):
		_swings = [Swings.new(), Swings.new()]
		return
	var on_screen := camera.unproject_position(pivot)
	for axis in 2:
		var shiver := _swings[axis].follow(
			on_screen[axis], ceili(1.0 / (delta * Engine.physics_ticks_per_second))
		)
		if shiver > jitter:
			jitter = shiver
			worst.jitter = frames


## A body that moves through the player's head shoves the camera aside, a step for each physics tick.
func _is_run_over(pivot: Vector3) -> bool:
	for index: int in _moving:
		if nearest(index, pivot).distance_to(pivot) < HEAD_RADIUS:
			return true
	return false


## One coordinate's movements between turning points. A collision may turn it a few times, but
## only a shiver makes four swings running that each last no longer than a frame or a physics tick.
class Swings:
	var _last := NAN
	var _travelled := 0.0
	var _frames := 0
	var _sizes: Array[float] = [0.0, 0.0, 0.0, 0.0]

	## Returns the least of the last four swings.
	func follow(value: float, frames_per_tick: int) -> float:
		var step := 0.0 if is_nan(_last) else value - _last
		_last = value
		if step * _travelled < 0.0:
			_sizes.pop_front()
			_sizes.append(absf(_travelled) if _frames <= frames_per_tick else 0.0)
			_travelled = 0.0
			_frames = 0
		_travelled += step
		_frames += 1
		return _sizes.min()
