extends Node
## The tightest typed loop for the picker's pick, among candidates of one mesh each.
##
## It measures the angle to the point of a box that is nearest the axis, which is cheaper than the
## true least angle, and leaves every other test to the few that are in reach.

const REACH := 4.0

var camera: Camera3D
var to_bounds := true
var focused: Node3D


func _process(_delta: float) -> void:
	var eye := camera.get_global_position()
	var forward := -camera.get_global_basis().z
	var best := 0.9
	focused = null
	for node: MeshInstance3D in get_tree().get_nodes_in_group(&"focusable"):
		var point: Vector3
		if to_bounds:
			var box := node.get_global_transform() * node.get_aabb()
			if eye.distance_squared_to(eye.clamp(box.position, box.end)) > REACH * REACH:
				continue
			point = (eye + forward * forward.dot(box.get_center() - eye)).clamp(box.position, box.end)
		else:
			point = node.get_global_position()
			if eye.distance_squared_to(point) > REACH * REACH:
				continue
		var alignment := forward.dot(eye.direction_to(point))
		if alignment > best and node.is_visible_in_tree() and node.get_meta(&"focus_enabled", true):
			var query := PhysicsRayQueryParameters3D.create(eye, point)
			if node.get_world_3d().direct_space_state.intersect_ray(query).is_empty():
				best = alignment
				focused = node
