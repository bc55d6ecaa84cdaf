extends "res://tests/support/course_solids.gd"
## Scores the picture that a camera gives, frame by frame and once it has settled.

## Nearer than this, the target fills the picture and is faded out.
const NEAREST_JUDGED := 0.8
const HEAD_RADIUS := 0.25
const SWEEP_RADIUS := 0.2
const IN_THE_HEAD := 0.5
const FASTEST_AT_A_WALK := 30.0
const MOST_JITTER := 0.5
## Four swings running, each of this many metres within this many seconds, are pumping.
const LEAST_PUMP := 0.3
const SLOWEST_PUMP := 0.5

var frames := 0
var clipped_frames := 0
## Frames in which something wide hid the head, or it was outside the picture.
var headless_frames := 0
## Metres that the camera moved away from the pivot in one frame.
var largest_jump := 0.0
## Metres a second.
var fastest_outward := 0.0
var fastest_inward := 0.0
## Pixels by which the target shivered to and fro on screen.
var jitter := 0.0
## Metres by which the camera went in and out, and in and out again.
var pumping := 0.0
## The frame in which each score was last made worse.
var worst := {}

var poses := 0
## Poses with under 90% of the distance that a centred sweep would get.
var close_poses := 0
## Poses inside the head, with a metre of room behind it.
var poses_in_the_head := 0

var _moving := {}
var _last_reach := NAN
var _swings: Array[Swings] = [Swings.new(), Swings.new()]
var _strokes := Swings.new()


func move_box(index: int, pose: Transform3D) -> void:
	_moving[index] = true
	move(index, pose)


## The next frame need not follow from the last.
func cut() -> void:
	_last_reach = NAN
	_swings = [Swings.new(), Swings.new()]
	excuse_stroke()


## The camera's present movement in or out was asked for, and so is no part of a pump.
func excuse_stroke() -> void:
	_strokes = Swings.new()


## What is wrong so far. The limit on speed is for a walk, in which all can be foreseen.
func faults(most_outward := FASTEST_AT_A_WALK, most_inward := FASTEST_AT_A_WALK) -> Dictionary:
	var scores := {
		clipped = [clipped_frames, 0],
		headless = [headless_frames, 0],
		outward = [fastest_outward, most_outward],
		inward = [fastest_inward, most_inward],
		jitter = [jitter, MOST_JITTER],
		pumping = [pumping, LEAST_PUMP],
		close = [close_poses, poses * 0.01],
		in_the_head = [poses_in_the_head, 0],
	}
	var found := {}
	for score: String in scores:
		if not scores[score][0] <= scores[score][1]:
			found[score] = "%.2f, last at %s" % [scores[score][0], worst.get(score)]
	return found


func watch(camera: Camera3D, pivot: Vector3, delta: float) -> void:
	var corners := near_corners(camera)
	var reach := camera.global_position.distance_to(pivot)
	# With a body this near the pivot there is no right answer.
	var has_room := func() -> bool: return clearance(pivot) >= corners[0].distance_to(camera.global_position)
	if _is_clipped(corners, pivot) and has_room.call():
		clipped_frames += 1
		worst.clipped = frames
	var is_out := reach > NEAREST_JUDGED and not camera.is_position_in_frustum(pivot)
	if (is_out or hides(camera.global_position, pivot)) and has_room.call():
		headless_frames += 1
		worst.headless = frames
	if reach - _last_reach > largest_jump:
		largest_jump = reach - _last_reach
		fastest_outward = largest_jump / delta
		worst.outward = frames
	if (_last_reach - reach) / delta > fastest_inward:
		fastest_inward = (_last_reach - reach) / delta
		worst.inward = frames
	var stroke := _strokes.follow(reach, ceili(SLOWEST_PUMP / delta))
	if stroke > pumping:
		pumping = stroke
		worst.pumping = frames
	_last_reach = reach
	_watch_jitter(camera, pivot, delta)
	frames += 1


## For a camera on its way to or from another, which need not see the player.
func watch_flight(camera: Camera3D) -> void:
	var corners := near_corners(camera)
	if cuts(corners[0], corners[3]) or cuts(corners[1], corners[2]):
		clipped_frames += 1
		worst.clipped = "%d, in a blend" % frames
	cut()
	frames += 1


## For a camera that has come to rest, and would be `distance` back with nothing in the way.
func watch_pose(camera: Camera3D, pivot: Vector3, distance: float) -> void:
	var back := camera.global_basis.z
	# The engines' sweeps keep a centimetre or two more than plain geometry does.
	var room := room_along(pivot, back, SWEEP_RADIUS + 0.02, distance)
	if (camera.global_position - pivot).dot(back) < room * 0.9:
		close_poses += 1
		worst.close = poses
	if room >= 1.0 and camera.global_position.distance_to(pivot) < IN_THE_HEAD:
		poses_in_the_head += 1
		worst.in_the_head = poses
	poses += 1


static func near_corners(camera: Camera3D) -> Array[Vector3]:
	var size := camera.get_viewport().get_visible_rect().size
	var corners: Array[Vector3] = []
	for share: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
		corners.append(camera.project_position(size * share, camera.near))
	return corners


## Something wide cuts a corner of the near plane off from the pivot, or anything at all cuts the plane.
func _is_clipped(corners: Array[Vector3], pivot: Vector3) -> bool:
	for corner in corners:
		if hides(pivot, corner):
			return true
	return cuts(corners[0], corners[3]) or cuts(corners[1], corners[2])


func _watch_jitter(camera: Camera3D, pivot: Vector3, delta: float) -> void:
	if -camera.to_local(pivot).z < NEAREST_JUDGED or _is_run_over(pivot):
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
## only a shiver or a pump makes four quick swings running.
class Swings:
	var _last := NAN
	var _travelled := 0.0
	var _frames := 0
	var _sizes: Array[float] = [0.0, 0.0, 0.0, 0.0]

	## Returns the least of the last four swings. One of over `most_frames` counts as none.
	func follow(value: float, most_frames: int) -> float:
		var step := 0.0 if is_nan(_last) else value - _last
		_last = value
		if step * _travelled < 0.0:
			_sizes.pop_front()
			_sizes.append(absf(_travelled) if _frames <= most_frames else 0.0)
			_travelled = 0.0
			_frames = 0
		_travelled += step
		_frames += 1
		return _sizes.min()

	## Whether it has turned within that many frames.
	func is_swinging(most_frames: int) -> bool:
		return _frames <= most_frames
