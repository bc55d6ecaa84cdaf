extends RefCounted
## Judges a locked fight from the camera's pose and the engine's own rays. Scenery is on layer 1.

const CourseJudge = preload("res://tests/support/course_judge.gd")
## The most that each figure may be. All are percentages of frames, but for the last two.
const LIMITS = {
	enemy_lost = 6.0,
	player_lost = 4.0,
	in_scenery = 0.0,
	whips = 0.5,
	stick_wrong = 8.0,
	sway = 3.0,
	cuts_a_minute = 3.0,
	degrees_a_second_at_rest = 4.0,
}
const HEAD = Vector3.UP * 1.5
## No gentle camera keeps up with a dash, so the enemy and the stick are judged only this long after one.
const SETTLING_TIME = 0.6
const RESTING_TIME = 1.5
## Four swings of the view running, each of this many degrees within this many seconds, are sway.
const LEAST_SWAY = 1.0
const SLOWEST_SWAY = 0.6

## The RIDs of bodies that are no scenery.
var ignored := []

## By figure: the sum, and the seconds that it is out of.
var _tallies := {}
var _poses := []
var _swings := []
var _angles := Vector2.ZERO


## For the start of a fight.
func forget():
	_poses.clear()
	_swings = [CourseJudge.Swings.new(), CourseJudge.Swings.new()]


## `fight` has the fighters, the stick and its result, and the seconds since a dash and since either moved.
func watch(camera: Camera3D, fight, delta: float):
	var pose = camera.global_transform
	var space = camera.get_world_3d().direct_space_state
	var head = fight.player.global_position + HEAD
	var chest = fight.enemy.global_position + Vector3.UP * fight.enemy_height * 0.6
	var is_settled = fight.since_dash > SETTLING_TIME
	if is_settled and _is_clear(space, head, chest):
		var nearest = Geometry3D.get_closest_points_between_segments(
			pose.origin, chest, head, head - HEAD * 0.8
		)
		var is_covered = nearest[0].distance_to(nearest[1]) < 0.2
		_count("enemy_lost", 100 * int(is_covered or not _shows(camera, space, chest)), delta)
	_count(
		"player_lost",
		100 * int(pose.origin.distance_to(head) < 1.0 or not _shows(camera, space, head)),
		delta
	)
	var size = camera.get_viewport().get_visible_rect().size
	var corners = [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN].map(
		func(at): return camera.project_position(at * size, camera.near)
	)
	_count(
		"in_scenery",
		100 * int(range(4).any(func(i): return not _is_clear(space, corners[i], corners[i - 1]))),
		delta
	)
	if fight.stick and is_settled:
		_count("stick_wrong", 100 * int(fight.walked.angle_to(fight.meant) > deg_to_rad(15)), delta)
	# A moving floor carries the whole picture, which is no jump.
	_poses = _poses.slice(-2) + [fight.floor_body.global_transform.affine_inverse() * pose]
	if _poses.size() == 3:
		_judge_motion(fight.since_move > RESTING_TIME, delta)


func figures() -> Dictionary:
	var all = {}
	for figure in LIMITS:
		all[figure] = snappedf(_tallies[figure].x / _tallies[figure].y, 0.01) if figure in _tallies else NAN
	return all


## The figures that are over their limits, or were never measured.
func faults() -> Array:
	var all = figures()
	return LIMITS.keys().filter(func(figure): return not all[figure] <= LIMITS[figure])


func _judge_motion(is_at_rest: bool, delta: float):
	var steps = [1, 2].map(func(i): return _poses[i].origin - _poses[i - 1].origin)
	var spins = [1, 2].map(
		func(i): return (_poses[i].basis.z - _poses[i - 1].basis.z) * rad_to_deg(1.0) / delta
	)
	var longest = maxf(0.5, 30.0 * delta)
	var is_cut = (
		steps[1].length() > maxf(longest, steps[0].length()) and steps[1].distance_to(steps[0]) > longest
	)
	_count("cuts_a_minute", 60.0 / delta * int(is_cut), delta)
	_count(
		"whips",
		100 * int(spins[1].length() > 300.0 or spins[1].distance_to(spins[0]) > 3000.0 * delta),
		delta
	)
	if is_at_rest:
		_count("degrees_a_second_at_rest", spins[1].length(), delta)
	var angles = [1, 2].map(func(i): return _poses[i].basis.get_euler())
	var sways = range(2).map(
		func(axis):
			_angles[axis] += rad_to_deg(angle_difference(angles[0][axis], angles[1][axis]))
			var size = _swings[axis].follow(_angles[axis], ceili(SLOWEST_SWAY / delta))
			return size if _swings[axis].is_swinging(ceili(SLOWEST_SWAY / delta)) else 0.0
	)
	if not is_at_rest:
		_count("sway", 100 * int(sways.max() > LEAST_SWAY), delta)


func _count(figure: String, value: float, delta: float):
	_tallies[figure] = _tallies.get(figure, Vector2.ZERO) + Vector2(value, 1.0) * delta


func _shows(camera: Camera3D, space: PhysicsDirectSpaceState3D, point: Vector3) -> bool:
	return camera.is_position_in_frustum(point) and _is_clear(space, camera.global_position, point)


func _is_clear(space: PhysicsDirectSpaceState3D, from: Vector3, to: Vector3) -> bool:
	var query = PhysicsRayQueryParameters3D.create(from, to, 1, ignored)
	query.hit_from_inside = true
	return space.intersect_ray(query).is_empty()
