extends "res://tests/support/picture_stage.gd"
## A marker beside the engine's own Control, under each stretch mode. The marker is in the right half of the
## window, and the Control at the same place in the left.

const WINDOW = Vector2i(960, 480)
const STRETCHES = [
	[Window.CONTENT_SCALE_MODE_DISABLED, 1.0],
	[Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, 1.5],
	[Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, 3.0],
	[Window.CONTENT_SCALE_MODE_VIEWPORT, 2.0],
]
const STRIPE = """<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32">
<circle cx="16" cy="16" r="11" fill="white"/><rect x="14" width="3" height="32" fill="red"/></svg>"""
const SCRIPTED = """extends Texture2D
func _get_width(): return 8
func _get_height(): return 8
func _draw_rect(item, rect, _tile, tint, _transpose):
	var upper_half = Rect2(rect.position, rect.size * Vector2(1, 0.5))
	RenderingServer.canvas_item_add_rect(item, upper_half, tint * Color.GREEN)
"""
const TINTED = """shader_type canvas_item;
instance uniform vec4 tint : source_color = vec4(1.0);
void fragment() { COLOR *= tint; }"""

var handle: IndicatorHandle


func before_each():
	super()
	get_window().size = WINDOW
	with(style, {icon_size = Vector2(32, 32), icon_keep_aspect = false, pivot = Vector2.ZERO})
	handle = layer.add_indicator_at(Vector3.FORWARD)
	handle.screen_offset = Vector2(8, -40)


func stretch(case: Array):
	with(get_window(), {content_scale_mode = case[0], content_scale_size = Vector2i(WINDOW / case[1])})


## The two halves of the picture, with `twin` put where the marker is.
func halves(twin: Control) -> Array:
	await frames(2)
	var rect = handle.get_screen_rect()
	with(twin, {position = rect.position - Vector2(layer.size.x / 2, 0), size = rect.size})
	var image = await picture()
	image.convert(Image.FORMAT_RGB8)
	var half = Vector2i(image.get_width() >> 1, image.get_height())
	return [
		image.get_region(Rect2i(Vector2i.ZERO, half)), image.get_region(Rect2i(Vector2i(half.x, 0), half))
	]


func same_pixels(twin: Control, message: String):
	var pair = await halves(twin)
	var nothing = Image.create_empty(pair[0].get_width(), pair[0].get_height(), false, Image.FORMAT_RGB8)
	check(pair[0].compute_image_metrics(nothing, false).max > 50, message + ": the Control shows")
	near(pair[0].compute_image_metrics(pair[1], false).max, 0.0, 6.0, message)


func picture_rect(texture: Texture2D) -> TextureRect:
	style.icon = texture
	return add(with(TextureRect.new(), {expand_mode = TextureRect.EXPAND_IGNORE_SIZE, texture = texture}))


func label(settings: LabelSettings, text: String) -> Label:
	with(style, {show_icon = false, label_settings = settings})
	with(handle, {text = text})
	var values = {label_settings = settings, text = text, horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER}
	return add(with(Label.new(), values))


func sheet() -> Texture2D:
	var image = Image.create_empty(16, 8, false, Image.FORMAT_RGBA8)
	image.fill(Color.RED)
	image.fill_rect(Rect2i(0, 0, 8, 8), Color.GREEN)
	image.fill_rect(Rect2i(2, 2, 3, 4), Color.BLUE)
	return ImageTexture.create_from_image(image)


func triangle() -> MeshTexture:
	var arrays = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector2Array([Vector2.ZERO, Vector2(8, 0), Vector2(0, 5.3)])
	arrays[Mesh.ARRAY_TEX_UV] = PackedVector2Array([Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN])
	var mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return with(MeshTexture.new(), {mesh = mesh, base_texture = sheet(), image_size = Vector2(8, 8)})


func bitmap_font(mode: TextServer.FixedSizeScaleMode) -> FontFile:
	var font = with(
		FontFile.new(), {fixed_size = 8, fixed_size_scale_mode = mode, allow_system_fallback = false}
	)
	var size = Vector2i(8, 0)
	font.set_texture_image(0, size, 0, flat_image(Color.WHITE))
	font.set_cache_ascent(0, 8, 8)
	font.set_glyph_advance(0, 8, 65, Vector2(8, 0))
	font.set_glyph_offset(0, size, 65, Vector2(0, -8))
	font.set_glyph_size(0, size, 65, Vector2(6, 8))
	font.set_glyph_uv_rect(0, size, 65, Rect2(0, 0, 6, 8))
	font.set_glyph_texture_idx(0, size, 65, 0)
	return font


func test_every_class_of_texture():
	var animated = ClassDB.instantiate(&"AnimatedTexture")
	animated.set_frame_texture(0, sheet())
	var textures = {
		image = sheet(),
		atlas = with(AtlasTexture.new(), {atlas = sheet(), region = Rect2(0, 0, 8, 8)}),
		clipped = with(AtlasTexture.new(), {atlas = sheet(), region = Rect2(0, 0, 8, 8), filter_clip = true}),
		canvas = with(CanvasTexture.new(), {diffuse_texture = sheet(), texture_filter = 1}),
		gradient = with(GradientTexture2D.new(), {gradient = Gradient.new()}),
		animated = animated,
		mesh = triangle(),
		scripted = script_of(SCRIPTED).new(),
	}
	if ClassDB.class_exists(&"DPITexture"):
		textures.dpi = ClassDB.class_call_static(&"DPITexture", &"create_from_string", STRIPE)
	handle.modulate = Color(1, 0.8, 1)
	for case in STRETCHES:
		stretch(case)
		for kind in textures:
			var twin = with(picture_rect(textures[kind]), {modulate = handle.modulate})
			await same_pixels(twin, "%s under %s" % [kind, case])
			twin.free()


func test_every_kind_of_font():
	# With that, a Label draws a box after the text of a bitmap font.
	if skip_without_complex_text():
		return
	var spaced = {base_font = ThemeDB.fallback_font, spacing_glyph = 4, spacing_top = 5, spacing_space = 6}
	var cases = {
		plain = [{}, "Guard 12"],
		spaced = [{font = with(FontVariation.new(), spaced)}, "A GOAL"],
		paragraphs = [{paragraph_spacing = 12.0, line_spacing = 4.0}, "Here\nand there"],
		arabic = [{}, "افتح الباب 2"],
	}
	for mode in 3:
		cases["bitmap %d" % mode] = [{font = bitmap_font(mode)}, "AAAA"]
	for case in STRETCHES:
		stretch(case)
		for kind in cases:
			var twin = label(with(LabelSettings.new(), cases[kind][0]), cases[kind][1])
			var pair = await halves(twin)
			var what = "%s under %s" % [kind, case]
			near(handle.get_screen_rect().size, twin.get_minimum_size(), 1.5, what)
			check(extent(pair[0], RED).has_area(), what)
			near(extent(pair[1], RED), extent(pair[0], RED), maxf(2.0, case[1]), what)
			twin.free()


func test_a_wrapped_line_keeps_its_paragraphs_direction():
	if skip_without_complex_text():
		return
	var twin = label(LabelSettings.new(), "افتحافتحافتح HHHH .")
	style.text_max_width = 120.0
	with(twin, {autowrap_mode = TextServer.AUTOWRAP_WORD_SMART, custom_minimum_size = Vector2(120, 0)})
	var pair = await halves(twin)

	# The stop ends the paragraph, and so is at the left of the last line. There, only the letters are tall.
	var gaps = pair.map(
		func(half):
			var all = Rect2i(extent(half, RED))
			var line = Rect2i(0, all.end.y - 11, half.get_width(), 11)
			return (
				extent(half, RED, line.grow_side(SIDE_BOTTOM, -5)).position.x
				- extent(half, RED, line).position.x
			)
	)
	check(gaps[0] > 4)
	near(gaps[1], gaps[0], 2.0)


func test_the_canvas_items_own_properties_as_they_change():
	# With that, a Label draws a box after the text of a bitmap font.
	if skip_without_complex_text():
		return
	var light = {texture = white, texture_scale = 400.0, color = Color.RED, position = WINDOW / 2.0}
	add(with(PointLight2D.new(), light))
	var material = with(ShaderMaterial.new(), {shader = with(Shader.new(), {code = TINTED})})
	var changes = [
		{light_mask = 0},
		{self_modulate = Color.YELLOW},
		{texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST},
		{
			texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR,
			texture_repeat = CanvasItem.TEXTURE_REPEAT_ENABLED
		},
		{material = material},
		{"instance_shader_parameters/tint": Color(0.6, 0.5, 1)},
		{"instance_shader_parameters/tint": Color(0.4, 1, 1)},
		{material = null, light_mask = 1, self_modulate = Color.WHITE},
	]
	var grey = with(LabelSettings.new(), {font = bitmap_font(2), font_color = Color.GRAY})
	for make_twin in [picture_rect.bind(sheet()), label.bind(grey, "AAAA")]:
		var twin = make_twin.call()
		twin.texture_repeat = layer.texture_repeat
		twin.set_instance_shader_parameter(&"tint", layer.get_instance_shader_parameter(&"tint"))
		for change in changes:
			for property in change:
				for control in [layer, twin]:
					control.set(property, change[property])
			await same_pixels(twin, "%s with %s" % [twin.get_class(), change])
		twin.free()


func test_a_radar_has_its_own_properties_too():
	var radar = add(with(IndicatorRadar.new(), {self_modulate = Color.GREEN, light_mask = 0}))
	add(with(PointLight2D.new(), {texture = white, texture_scale = 400.0, color = Color.WHITE}))
	var area = Rect2i(radar.get_rect())
	var image = await picture()
	check(extent(image, GREEN, area).has_area() and not extent(image, RED, area).has_area())
	var backdrop = image.get_pixel(60, 130)
	radar.light_mask = 1
	check((await picture()).get_pixel(60, 130).g > backdrop.g)
