extends "res://tests/support/picture_stage.gd"
## A red ball that is blue while it is lit.

var picker: FocusPicker
var ball: MeshInstance3D
var use: FocusInteractable3D
var glow = paint(Color.BLUE)


static func paint(color: Color) -> StandardMaterial3D:
	var material = StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	return material


func before_each():
	super()
	get_window().size = Vector2i(320, 180)
	picker = add(with(FocusPicker.new(), {show_tip = false}))
	ball = red_ball(Vector3(0, 0, -3))
	use = add(with(FocusInteractable3D.new(), {highlight_material = glow}), ball)
	await ticks(2)


func shows(color: Color, message := "", node := ball):
	near((await picture()).get_pixelv(camera.unproject_position(node.global_position)), color, 0.05, message)


func test_every_mesh_is_lit_while_focused_and_then_has_its_own_overlay():
	var handle = red_ball(Vector3(1.5, 0, 0), ball)
	handle.material_overlay = paint(Color.GREEN)
	await shows(Color.BLUE)
	await shows(Color.BLUE, "a new part", handle)
	picker.enabled = false
	await shows(Color.RED)
	await shows(Color.GREEN, "", handle)


func test_a_flash_shows_and_the_highlight_is_back_after_it_even_in_a_pause():
	get_tree().paused = true
	var before = ball.material_overlay
	ball.material_overlay = paint(Color.WHITE)
	await shows(Color.WHITE)
	ball.material_overlay = before
	await shows(Color.BLUE)
	ball.material_overlay = paint(Color.GREEN)
	picker.enabled = false
	await shows(Color.GREEN)


func test_a_copy_is_dark():
	var copy = add(with(ball.duplicate(), {position = Vector3(5, 0, -6)}))
	await shows(Color.RED, "", copy)
	await shows(Color.BLUE)


func test_it_stays_until_the_second_picker_leaves():
	var second = add(with(FocusPicker.new(), {show_tip = false}))
	await ticks(2)
	picker.free()
	await shows(Color.BLUE)
	second.free()
	await shows(Color.RED)


func test_two_lines_may_be_freed_in_either_order():
	var kick = add(with(FocusInteractable3D.new(), {highlight_material = paint(Color.GREEN)}), ball)
	await shows(Color.GREEN)
	kick.free()
	await shows(Color.BLUE)
	add(with(FocusInteractable3D.new(), {highlight_material = paint(Color.GREEN)}), ball)
	use.free()
	await shows(Color.GREEN)


func test_a_mesh_that_is_taken_away_goes_dark():
	var handle = red_ball(Vector3(1.5, 0, 0), ball)
	await shows(Color.BLUE, "", handle)
	handle.reparent(self)
	await shows(Color.RED, "", handle)
	await shows(Color.BLUE)
