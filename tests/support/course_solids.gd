extends RefCounted
## Boxes and round columns, and questions about them that plain geometry answers with no physics query.

## The camera's `thin_obstacle_width`. A thing within a tenth of it may fairly be taken either way.
var thin_width := 0.25

var _solids: Array[Solid] = []


## Returns an index for `move` and `nearest`.
func add_box(pose: Transform3D, size: Vector3) -> int:
	_solids.append(Solid.new(pose, size, false))
	return _solids.size() - 1


func add_column(pose: Transform3D, radius: float, height: float) -> int:
	_solids.append(Solid.new(pose, Vector3(radius * 2.0, height, radius * 2.0), true))
	return _solids.size() - 1


func move(index: int, pose: Transform3D) -> void:
	_solids[index].place(pose)


## The nearest point of a solid, which is `point` itself when that is inside.
func nearest(index: int, point: Vector3) -> Vector3:
	return _solids[index].nearest(point)


## To the nearest solid that is at least `least_girth` across.
func clearance(point: Vector3, least_girth := 0.0) -> float:
	var least := INF
	for solid in _solids:
		if solid.girth >= least_girth:
			least = minf(least, solid.nearest(point).distance_to(point))
	return least


## Whether a solid that is at least `least_girth` across cuts a segment, or holds an end of it.
func cuts(from: Vector3, to: Vector3, least_girth := 0.0) -> bool:
	for solid in _solids:
		if solid.girth >= least_girth and solid.cuts(from, to):
			return true
	return false


func hides(from: Vector3, to: Vector3) -> bool:
	return cuts(from, to, thin_width * 1.1)


## How far a sphere goes before it meets what may be taken for wide.
func room_along(from: Vector3, way: Vector3, radius: float, most: float) -> float:
	var gone := 0.0
	while gone < most:
		var gap := clearance(from + way * gone, thin_width * 0.9) - radius
		if gap < 0.0:
			return maxf(gone - 0.01, 0.0)
		gone += maxf(gap, 0.01)
	return most


class Solid:
	## Its middle measure: a pole is thin two ways, and a panel only one.
	var girth: float

	var _pose: Transform3D
	var _inverse: Transform3D
	var _box: AABB
	var _is_round: bool

	func _init(pose: Transform3D, size: Vector3, is_round: bool) -> void:
		place(pose)
		_box = AABB(-size / 2.0, size)
		_is_round = is_round
		girth = size.x + size.y + size.z - _box.get_longest_axis_size() - _box.get_shortest_axis_size()

	func place(pose: Transform3D) -> void:
		_pose = pose
		_inverse = pose.inverse()

	func nearest(point: Vector3) -> Vector3:
		var local := _inverse * point
		var boxed := local.clamp(_box.position, _box.end)
		if _is_round:
			var level := Vector2(local.x, local.z).limit_length(_box.end.x)
			boxed = Vector3(level.x, boxed.y, level.y)
		return _pose * boxed

	func cuts(from: Vector3, to: Vector3) -> bool:
		from = _inverse * from
		to = _inverse * to
		var entry: Variant = _box.intersects_segment(from, to)
		if entry == null or not _is_round:
			return entry != null
		var exit: Variant = _box.intersects_segment(to, from)
		exit = exit if exit != null else entry
		var ends := [Vector2(entry.x, entry.z), Vector2(exit.x, exit.z)]
		return Geometry2D.get_closest_point_to_segment(Vector2.ZERO, ends[0], ends[1]).length() < _box.end.x
