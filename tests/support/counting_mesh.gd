extends Mesh
## A cube 1 m wide that counts how often its box is asked for.

var reads := 0


func _get_aabb() -> AABB:
	reads += 1
	return AABB(-Vector3.ONE * 0.5, Vector3.ONE)


func _get_surface_count() -> int:
	return 0


func _get_blend_shape_count() -> int:
	return 0
