extends Control
## The tightest typed loop for plates that are a scene, with a name, a bar and a trail.
##
## It writes a bar only when that changes.

var camera: Camera3D
var targets: Array[Node3D] = []
var plates: Array[Control] = []
var bars: Array[Range] = []
var trails: Array[Range] = []
var values: PackedFloat32Array = []
var trail_values: PackedFloat32Array = []
var delays: PackedFloat32Array = []


## Each falls in steps, out of time with its neighbours.
static func health_of(index: int, frame: int) -> float:
	return 1.0 - ((frame + index) >> 6) % 10 * 0.1


func fill(view: Camera3D, nodes: Array[Node3D], scene: PackedScene) -> void:
	camera = view
	targets = nodes
	values.resize(targets.size())
	trail_values.resize(targets.size())
	delays.resize(targets.size())
	for index in targets.size():
		var plate: Control = scene.instantiate()
		add_child(plate)
		plate.get_node("%Text").set("text", "Guard %d" % index)
		plates.append(plate)
		bars.append(plate.get_node("%Value"))
		trails.append(plate.get_node("%Trail"))


func _process(delta: float) -> void:
	var to_view := camera.get_camera_transform().affine_inverse()
	var centre := get_viewport_rect().size * 0.5
	var focal := centre.y / tan(deg_to_rad(camera.fov) * 0.5)
	var frame := Engine.get_process_frames()
	for i in range((64 - frame % 64) % 64, targets.size(), 64):
		values[i] = health_of(i, frame)
		delays[i] = 0.5
		bars[i].set_as_ratio(values[i])
	for i in targets.size():
		var target := targets[i]
		var plate := plates[i]
		if not is_instance_valid(target) or not target.is_visible_in_tree():
			plate.hide()
			continue
		var seen := to_view * target.get_global_position()
		plate.set_visible(seen.z < 0.0)
		plate.set_position(centre + Vector2(seen.x, -seen.y) * focal / -seen.z)
		if trail_values[i] != values[i]:
			delays[i] -= delta
			if delays[i] < 0.0:
				trail_values[i] = maxf(trail_values[i] - delta * 0.2, values[i])
				trails[i].set_as_ratio(trail_values[i])
