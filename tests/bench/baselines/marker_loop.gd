extends Control
## The tightest typed loop for markers: check the target, project, clamp, move a Control, turn its arrow.
##
## It projects by hand, calls methods and not properties, and turns a Sprite2D, which unlike a Control
## is not redrawn when it turns. Each of those is faster than the usual way.

const MARGIN := 50.0

var camera: Camera3D
var targets: Array[Node3D] = []
var markers: Array[Control] = []
var arrows: Array[Sprite2D] = []
## If it is filled, each marker goes on top of the merged box of its target's meshes.
var meshes: Array[Array] = []


static func picture(side: int) -> Texture2D:
	var image := Image.create_empty(side, side, false, Image.FORMAT_RGBA8)
	image.fill(Color.WHITE)
	return ImageTexture.create_from_image(image)


func fill(view: Camera3D, nodes: Array[Node3D], make_marker: Callable) -> void:
	camera = view
	targets = nodes
	var arrow_picture := picture(16)
	for target in targets:
		var marker: Control = make_marker.call()
		var arrow := Sprite2D.new()
		arrow.texture = arrow_picture
		arrow.offset.x = 20.0
		marker.add_child(arrow)
		add_child(marker)
		markers.append(marker)
		arrows.append(arrow)


func _process(_delta: float) -> void:
	var to_view := camera.get_camera_transform().affine_inverse()
	var centre := get_viewport_rect().size * 0.5
	var per_limit := Vector2.ONE / (centre - Vector2(MARGIN, MARGIN))
	var focal := centre.y / tan(deg_to_rad(camera.fov) * 0.5)
	var has_meshes := not meshes.is_empty()
	for i in targets.size():
		var target := targets[i]
		if not is_instance_valid(target) or not target.is_visible_in_tree():
			markers[i].hide()
			continue
		var seen := to_view * (_top_of(meshes[i]) if has_meshes else target.get_global_position())
		var offset := Vector2(seen.x, -seen.y)
		if seen.z < 0.0:
			offset *= focal / -seen.z
		var shares := offset.abs() * per_limit
		var excess := maxf(shares.x, shares.y)
		var arrow := arrows[i]
		if excess > 1.0 or seen.z >= 0.0:
			offset /= excess
			arrow.set_rotation(offset.angle())
			arrow.set_visible(true)
		else:
			arrow.set_visible(false)
		markers[i].set_position(centre + offset)


func _top_of(parts: Array[MeshInstance3D]) -> Vector3:
	var whole := AABB()
	var is_first := true
	for part in parts:
		if part.is_visible_in_tree():
			var box := part.get_global_transform() * part.get_aabb()
			whole = box if is_first else whole.merge(box)
			is_first = false
	return whole.position + whole.size * Vector3(0.5, 1.0, 0.5)
