extends "res://tests/support/picture_stage.gd"
## What a Label or a ColorRect would show, a marker shows.

const TOP = Rect2i(0, 0, 640, 300)
const BOTTOM = Rect2i(0, 300, 640, 300)


func text_marker(settings: Dictionary) -> IndicatorHandle:
	with(style, {show_icon = false, label_settings = with(LabelSettings.new(), settings)})
	return mark(behind_pixel(300, 150), {text = "Guard"})


func label_with(settings: LabelSettings) -> Label:
	return add(with(Label.new(), {text = "Guard", label_settings = settings, position = Vector2(100, 400)}))


func check_alike(image: Image, message := ""):
	var inks = [TOP, BOTTOM].map(func(area): return extent(image, GREEN, area))
	check(inks[1].size.x > 20, message)
	check(image.get_region(inks[0]).get_data() == image.get_region(inks[1]).get_data(), message)


func test_scaled_text_is_as_sharp_as_a_larger_font():
	var handle = text_marker({font_color = Color.GREEN})
	var label = label_with(style.label_settings.duplicate())
	for scale in [2.0, 3.0, 1.5, 1.0]:
		handle.scale = scale
		label.label_settings.font_size = 16 * scale
		var image = await picture()
		check_alike(image, str(scale))
		check(handle.get_screen_rect().grow(2).encloses(extent(image, GREEN, TOP)))


func test_stacked_outlines_and_shadows():
	text_marker({font_size = 40, font_color = Color.RED, outline_size = 4, outline_color = Color.BLUE})
	var settings = style.label_settings
	if not "stacked_outline_count" in settings:
		equal(Engine.get_version_info().minor, 4, "only Godot 4.4 has none")
		return
	label_with(settings)
	await frames()
	with(settings, {stacked_outline_count = 2, stacked_shadow_count = 2})
	for index in 2:
		settings.call("set_stacked_outline_size", index, 6)
		settings.call("set_stacked_outline_color", index, [Color.YELLOW, Color.GREEN][index])
		settings.call("set_stacked_shadow_offset", index, Vector2(6, 8) * (index + 1))
		settings.call("set_stacked_shadow_outline_size", index, index * 3)
		settings.call("set_stacked_shadow_color", index, [Color.CYAN, Color.WHITE][index])
	check_alike(await picture())


func test_the_layers_material_is_on_every_part_but_an_arrow_with_its_own():
	var painted = func(rgb):
		var code = "shader_type canvas_item; void fragment() { COLOR.rgb = vec3(%s); }" % rgb
		return with(ShaderMaterial.new(), {shader = with(Shader.new(), {code = code})})
	with(style, {show_bar = true, show_frame = true, show_distance = true, clamp_to_screen = true})
	mark(node_at(P), {text = "Guard"})
	mark(Vector3(5, 0, 5))
	var before = extent(await picture(), GREEN)
	layer.material = painted.call("0, 0, 1")
	var image = await picture()
	equal(extent(image, GREEN), Rect2())
	check(extent(image, BLUE).encloses(before) and before.has_area())
	style.arrow_material = painted.call("0, 1, 0")
	near(extent(await picture(), GREEN).size, style.arrow_size, 2.0)


func test_a_bar_tells_nearly_empty_from_empty_and_nearly_full_from_full():
	with(style, {show_icon = false, show_bar = true, bar_size = Vector2(42, 10)})
	with(style, {bar_color = Color.GREEN, bar_background = Color.RED})
	var handle = mark(P)
	for case in [[0.0, 0], [0.004, 1], [0.000001, 1], [0.5, 20], [0.996, 39], [1.0, 40]]:
		handle.value = case[0]
		equal(extent(await picture(), GREEN, Rect2i(600, 300, 200, 50)).size.x, case[1], str(case[0]))
	layer.reparent(add(with(CanvasLayer.new(), {scale = Vector2.ONE * 0.75})), false)
	with(layer, {snap_to_pixels = false})
	handle.value = 0.004
	for step in 4:
		handle.world_position = behind_pixel(712 + step * 0.25, 324)
		equal(extent(await picture(), GREEN, Rect2i(600, 300, 200, 50)).size.x, 1)
