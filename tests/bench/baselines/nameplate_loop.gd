extends Control
## The tightest typed loop for a HUD of nameplates: a name, a health bar and a distance for each target.
##
## It projects by hand, calls methods and not properties, and sets a distance only when it reads differently.

var camera: Camera3D
var targets: Array[Node3D] = []
var plates: Array[Control] = []
var bars: Array[ProgressBar] = []
var distances: Array[Label] = []
var shown_metres: PackedInt32Array = []


func fill(view: Camera3D, nodes: Array[Node3D], names: Array, settings: LabelSettings) -> void:
	camera = view
	targets = nodes
	shown_metres.resize(targets.size())
	var flat := StyleBoxFlat.new()
	for title: String in names:
		var plate := Control.new()
		var bar := ProgressBar.new()
		bar.show_percentage = false
		bar.max_value = 1.0
		bar.step = 0.0
		bar.add_theme_stylebox_override("fill", flat)
		bar.add_theme_stylebox_override("background", flat)
		bar.position = Vector2(-24, -3)
		bar.size = Vector2(48, 6)
		plate.add_child(bar)
		_add_label(plate, settings, -28.0).text = title
		distances.append(_add_label(plate, settings, 5.0))
		add_child(plate)
		plates.append(plate)
		bars.append(bar)


func _process(_delta: float) -> void:
	var to_view := camera.get_camera_transform().affine_inverse()
	var centre := get_viewport_rect().size * 0.5
	var focal := centre.y / tan(deg_to_rad(camera.fov) * 0.5)
	var health := fmod(Engine.get_process_frames() * 0.01, 1.0)
	for i in targets.size():
		var target := targets[i]
		var plate := plates[i]
		bars[i].set_value(health)
		if not is_instance_valid(target) or not target.is_visible_in_tree():
			plate.hide()
			continue
		var seen := to_view * target.get_global_position()
		plate.set_visible(seen.z < 0.0)
		plate.set_position(centre + Vector2(seen.x, -seen.y) * focal / -seen.z)
		var metres := roundi(seen.length())
		if metres != shown_metres[i]:
			shown_metres[i] = metres
			distances[i].set_text("%d m" % metres)


func _add_label(plate: Control, settings: LabelSettings, top: float) -> Label:
	var label := Label.new()
	label.label_settings = settings
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.position = Vector2(-60, top)
	label.size.x = 120.0
	plate.add_child(label)
	return label
