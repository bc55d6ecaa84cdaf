extends "res://tests/suite.gd"
## A red player on black, under a level camera.
## What may hide the player is blue, and what is inside a body is green.

const Props = preload("res://tests/support/course_props.gd")
const Stage = preload("res://tests/support/stage.gd")
const HEAD = Props.PIVOT
const BETWEEN = Vector3(0, 0, 2.5)

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	get_window().size = Vector2i(320, 180)
	var black = with(
		Environment.new(), {background_mode = Environment.BG_COLOR, background_color = Color.BLACK}
	)
	add(with(WorldEnvironment.new(), {environment = black}))
	player = person(Vector3.ZERO, Color.RED)
	camera = Props.camera(player, {shoulder = 2, min_distance = 0.0, current = true})


static func with(object: Object, values: Dictionary):
	return Stage.with(object, values)


static func paint(color: Color) -> StandardMaterial3D:
	var material = StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return material


static func coded(code: String) -> ShaderMaterial:
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type spatial;\nrender_mode unshaded;\n" + code
	return material


func block(parent: Node, at: Vector3, size: Vector3, material: Material) -> MeshInstance3D:
	var mesh = with(BoxMesh.new(), {size = size, material = material})
	return add(with(MeshInstance3D.new(), {mesh = mesh, position = at}), parent)


## Its children are a shape, a body and a green core.
func person(at: Vector3, color: Color) -> CharacterBody3D:
	var body = Props.player(self, at)
	block(body, Vector3.UP, Vector3(0.6, 2, 0.2), paint(color))
	block(body, Vector3.UP, Vector3(0.5, 1.9, 0.1), paint(Color.GREEN))
	return body


func tree(at: Vector3) -> MeshInstance3D:
	var trunk = block(self, at + Vector3.UP * 2.0, Vector3(1, 4, 1), paint(Color.BLUE))
	trunk.add_to_group(&"see_through")
	return trunk


## A `get_target_fade()` of 0.3 leaves half of the player.
func come_close(fade := 0.3):
	with(camera, {distance = 0.7, fade_distance = 0.7 / (1.0 - fade)})


## The mean colour round a point, once `wait` frames have passed. Only the last two are drawn in full.
func color_at(point: Vector3, wait := 24, lens: Camera3D = camera) -> Color:
	lens.get_viewport().disable_3d = wait > 2
	await frames(maxi(wait - 2, 0))
	lens.get_viewport().disable_3d = false
	await frames(mini(wait, 2))
	var picture = await screenshot(lens.get_viewport())
	var middle = Vector2i(lens.unproject_position(point))
	var sum = Color.BLACK
	for index in 81:
		sum += picture.get_pixelv(middle + Vector2i(index % 9 - 4, floori(index / 9.0) - 4))
	return Color(sum / 81.0, 1.0)


func shows(point: Vector3, color: Color, message := "", wait := 24):
	near(await color_at(point, wait), color, 0.07, message)
