extends "res://tests/suite.gd"
## A camera at the origin facing -Z with a vertical field of view of 90°, under a 1280×720 layer.
## A point is then 360 px from the middle for each metre of offset over its depth.

const P = Vector3(2, 1, -10)
const P_ON_SCREEN = Vector2(712, 324)
const CENTRE = Vector2(640, 360)
const STEP = 1.0 / 60.0

var camera: Camera3D
var layer: IndicatorLayer
var style: IndicatorStyle


func before_each():
	camera = add(make_camera())
	layer = add(IndicatorLayer.new())
	style = IndicatorStyle.new()
	style.fade_time = 0.0
	layer.default_style = style


func make_camera() -> Camera3D:
	var made = Camera3D.new()
	made.fov = 90.0
	return made


func pixel_of(point: Vector3) -> Vector2:
	return CENTRE + Vector2(point.x, -point.y) * 360.0 / -point.z


func behind_pixel(x: float, y: float, depth := 10.0) -> Vector3:
	return Vector3((x - CENTRE.x) / 360.0, (CENTRE.y - y) / 360.0, -1.0) * depth


static func with(object: Object, values: Dictionary) -> Variant:
	for property in values:
		assert(property in object, "no property %s" % property)
		object.set(property, values[property])
	return object


func node_at(position: Vector3, parent: Node = self) -> Node3D:
	return add(with(Node3D.new(), {position = position}), parent)


func box_at(position: Vector3, size := Vector3.ONE, parent: Node = self) -> MeshInstance3D:
	return add(
		with(MeshInstance3D.new(), {mesh = with(BoxMesh.new(), {size = size}), position = position}), parent
	)


## A physics object with one box shape.
func solid_at(position: Vector3, size: Vector3, body: Node3D = null, parent: Node = self) -> Node3D:
	body = with(body if body else StaticBody3D.new(), {position = position})
	add(with(CollisionShape3D.new(), {shape = with(BoxShape3D.new(), {size = size})}), body)
	return add(body, parent)


## A marker after one update.
func mark(target, values := {}) -> IndicatorHandle:
	var handle = layer.add_indicator_at(target) if target is Vector3 else layer.add_indicator(target)
	with(handle, values)
	layer.advance(STEP)
	return handle


## The arguments of each emission from now on.
func record(from: Signal) -> Array:
	var emissions = []
	from.connect(
		func(a = "none", b = "none"):
			emissions.append([a, b].filter(func(value): return str(value) != "none"))
	)
	return emissions


func script_of(source: String) -> GDScript:
	var made = GDScript.new()
	made.source_code = source
	made.reload()
	return made


## Frees `root`.
func scene_of(root: Node) -> PackedScene:
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func translate_into_french(messages: Dictionary) -> Translation:
	var french = with(Translation.new(), {locale = "fr"})
	for message in messages:
		french.add_message(message, messages[message])
	TranslationServer.add_translation(french)
	tree_exiting.connect(TranslationServer.remove_translation.bind(french))
	TranslationServer.set_locale("fr")
	return french
