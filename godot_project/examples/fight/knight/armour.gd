@tool
extends RefCounted
## A knight's meshes. Every part is a faceted, tapered tube.

const GOLD := Color(1.0, 0.78, 0.27)
const LEATHER := Color(0.2, 0.17, 0.22)
const BLADE := Color(0.93, 0.96, 1.0)
const SIDES := 6

var _surface := SurfaceTool.new()
## The bone that the next parts follow, and where it rests.
var _bone := -1
var _origin := Vector3.ZERO


func _init() -> void:
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	_surface.set_smooth_group(-1)


static func body(skeleton: Skeleton3D, cloth: Color, steel: Color, has_horns: bool) -> Mesh:
	var parts := new()
	parts.follow(skeleton, "Hips")
	parts.tube(Vector3(0, -0.22, 0), Vector3(0, 0.06, 0), 0.27, 0.19, cloth, 0.75)
	parts.tube(Vector3(0, 0.04, 0), Vector3(0, 0.12, 0), 0.2, 0.2, LEATHER, 0.78)
	parts.follow(skeleton, "Spine")
	parts.tube(Vector3.ZERO, Vector3(0, 0.32, 0), 0.18, 0.27, cloth, 0.72)
	parts.tube(Vector3(0, 0.32, 0), Vector3(0, 0.47, 0), 0.27, 0.13, steel, 0.72)
	parts.follow(skeleton, "Head")
	parts.tube(Vector3(0, -0.02, 0), Vector3(0, 0.2, 0), 0.14, 0.155, steel)
	parts.tube(Vector3(0, 0.2, 0), Vector3(0, 0.29, 0), 0.155, 0.05, steel)
	parts.tube(Vector3(-0.1, 0.14, -0.125), Vector3(0.1, 0.14, -0.125), 0.028, 0.028, LEATHER)
	if not has_horns:
		parts.tube(Vector3(0, 0.27, -0.02), Vector3(0, 0.25, 0.24), 0.06, 0.01, cloth)
	for side: String in ["Left", "Right"]:
		if has_horns:
			var outward := -1.0 if side == "Left" else 1.0
			parts.follow(skeleton, "Head")
			parts.tube(Vector3(outward * 0.1, 0.18, 0), Vector3(outward * 0.3, 0.38, -0.05), 0.055, 0.0, GOLD)
		parts.follow(skeleton, side + "Arm")
		parts.tube(Vector3(0, -0.08, 0), Vector3(0, 0.09, 0), 0.13, 0.07, steel)
		parts.tube(Vector3(0, -0.3, 0), Vector3.ZERO, 0.06, 0.075, LEATHER)
		parts.follow(skeleton, side + "Forearm")
		parts.tube(Vector3(0, -0.33, 0), Vector3(0, 0.02, 0), 0.06, 0.078, steel)
		parts.follow(skeleton, side + "Thigh")
		parts.tube(Vector3(0, -0.44, 0), Vector3.ZERO, 0.08, 0.11, LEATHER)
		parts.follow(skeleton, side + "Shin")
		parts.tube(Vector3(0, -0.42, 0), Vector3(0, 0.04, 0), 0.07, 0.098, steel)
		parts.tube(Vector3(0, -0.4, 0.08), Vector3(0, -0.42, -0.2), 0.075, 0.05, LEATHER)
	return parts.finish()


static func sword() -> Mesh:
	var parts := new()
	parts.tube(Vector3(0, 0, 0.13), Vector3(0, 0, -0.1), 0.025, 0.025, LEATHER)
	parts.tube(Vector3(0, -0.14, -0.1), Vector3(0, 0.14, -0.1), 0.028, 0.028, GOLD)
	parts.tube(Vector3(0, 0, -0.1), Vector3(0, 0, -0.95), 0.025, 0.02, BLADE, 2.6)
	parts.tube(Vector3(0, 0, -0.95), Vector3(0, 0, -1.12), 0.02, 0.0, BLADE, 2.6)
	return parts.finish()


static func shield(cloth: Color) -> Mesh:
	var parts := new()
	parts.tube(Vector3(-0.07, -0.17, 0), Vector3(-0.11, -0.17, 0), 0.3, 0.3, GOLD)
	parts.tube(Vector3(-0.11, -0.17, 0), Vector3(-0.16, -0.17, 0), 0.26, 0.06, cloth)
	return parts.finish()


func follow(skeleton: Skeleton3D, bone: String) -> void:
	_bone = skeleton.find_bone(bone)
	_origin = skeleton.get_bone_global_rest(_bone).origin


## `depth` flattens it, or widens it.
func tube(from: Vector3, to: Vector3, first: float, last: float, color: Color, depth := 1.0) -> void:
	var turn := Quaternion(Vector3.UP, from.direction_to(to))
	var rim: Array[Vector3] = []
	for side in SIDES + 1:
		rim.append(turn * Vector3(cos(TAU * side / SIDES), 0, sin(TAU * side / SIDES) * depth))
	for side in SIDES:
		var low: Array[Vector3] = [from + rim[side] * first, from + rim[side + 1] * first]
		var high: Array[Vector3] = [to + rim[side] * last, to + rim[side + 1] * last]
		_triangle([low[0], low[1], high[0]], color)
		_triangle([from, low[1], low[0]], color)
		if last > 0.0:
			_triangle([low[1], high[1], high[0]], color)
			_triangle([to, high[0], high[1]], color)


func finish() -> Mesh:
	_surface.generate_normals()
	return _surface.commit()


func _triangle(corners: Array[Vector3], color: Color) -> void:
	for corner in corners:
		_surface.set_color(color)
		if _bone >= 0:
			_surface.set_bones([_bone, 0, 0, 0])
			_surface.set_weights([1.0, 0.0, 0.0, 0.0])
		_surface.add_vertex(_origin + corner)
