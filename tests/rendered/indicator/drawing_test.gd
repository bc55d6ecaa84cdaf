extends "res://tests/support/picture_stage.gd"

const SPOT = Vector2i(712, 324)


func color_at(pixel := SPOT) -> Color:
	return (await picture()).get_pixelv(pixel)


func widget_style(color: Color) -> IndicatorStyle:
	var scene = scene_of(with(ColorRect.new(), {color = color, size = Vector2(30, 30)}))
	return with(style.duplicate(), {widget_scene = scene})


func green_text():
	style.label_settings = with(LabelSettings.new(), {font_color = Color.GREEN})
	style.show_icon = false


func test_the_nearer_is_on_top_and_equals_keep_their_order():
	for each in [null, widget_style(Color.WHITE)]:
		var close = mark(P * 0.5, {modulate = Color.RED, style = each})
		mark(P, {modulate = Color.BLUE, style = each})
		near(await color_at(), Color.RED, 0.02)
		close.world_position = P * 2
		near(await color_at(), Color.BLUE, 0.02)
		close.world_position = P
		var first = await color_at()
		for frame in 3:
			mark(behind_pixel(100, 100), {style = each}).remove()
			near(await color_at(), first)
		layer.clear()


func test_priority_is_on_top_whatever_draws_it():
	var bar_values = {show_icon = false, show_bar = true, bar_size = Vector2(30, 30), bar_color = Color.BLUE}
	var text_settings = with(
		LabelSettings.new(), {font_color = Color.YELLOW, font_size = 60, outline_size = 60}
	)
	text_settings.outline_color = Color.YELLOW
	var kinds = {
		Color.RED: mark(P, {modulate = Color.RED}),
		Color.GREEN: mark(P, {style = widget_style(Color.GREEN)}),
		Color.BLUE: mark(P, {style = with(style.duplicate(), bar_values)}),
		Color.YELLOW:
		mark(
			P,
			{text = "H", style = with(style.duplicate(), {show_icon = false, label_settings = text_settings})}
		),
	}
	for turn in 8:
		var color = kinds.keys()[turn % 4]
		kinds[color].priority = turn + 1
		near(await color_at(), color, 0.02)
	add(with(ColorRect.new(), {size = Vector2(1280, 720)}), layer)
	near(await color_at(), Color.WHITE, 0.02, "the layer's own children are above all")


func test_within_a_style_bars_are_above_nearer_icons():
	with(style, {show_bar = true, bar_color = Color.BLUE, icon_color = Color.RED})
	mark(behind_pixel(712, 324 - 17, 20))
	mark(behind_pixel(712, 324, 5))
	near(await color_at(), Color.BLUE, 0.02)


func test_the_arrow_is_outside_the_marker_and_points_at_the_target():
	# The tail is blue and the head is red.
	var art = flat_image(Color.BLUE)
	art.fill_rect(Rect2i(4, 0, 4, 8), Color.RED)
	with(style, {clamp_to_screen = true, icon_color = Color.GREEN, arrow_size = Vector2(60, 12)})
	style.arrow_texture = ImageTexture.create_from_image(art)
	var handle = mark(P)
	check(not extent(await picture(), RED).has_area(), "none while on screen")
	for degrees in [0, 50, 135, 200, 270]:
		var way = Vector2.from_angle(deg_to_rad(degrees))
		handle.world_position = Vector3(way.x, -way.y, 3)
		var image = await picture()
		var parts = [GREEN, BLUE, RED].map(func(channel): return extent(image, channel))
		near((parts[2].get_center() - parts[1].get_center()).normalized(), way, 0.05)
		near((parts[2].get_center() - parts[0].get_center()).normalized(), way, 0.05)
		check(parts[0].size == Vector2(24, 24) and Rect2(16, 16, 1248, 688).encloses(parts[2]))


func test_the_built_in_arrow_points_its_way_and_takes_a_material():
	with(style, {clamp_to_screen = true, show_icon = false, arrow_size = Vector2(64, 64)})
	mark(Vector3(-5, 0, 5))
	var image = await picture()
	var rect = Rect2i(extent(image, RED))
	var tip = extent(image, RED, Rect2i(rect.position, Vector2i(8, rect.size.y)))
	check(tip.size.y < rect.size.y / 3.0, "it is narrow at its left end")
	var shader = with(
		Shader.new(), {code = "shader_type canvas_item; void fragment() { COLOR = vec4(0, 0, 1, 1); }"}
	)
	style.arrow_material = with(ShaderMaterial.new(), {shader = shader})
	near(extent(await picture(), BLUE).size, Vector2(64, 64), 1.0)


func test_an_atlas_texture_shows_its_region_inside_its_margin():
	var sheet = flat_image(Color.RED)
	sheet.fill_rect(Rect2i(4, 4, 4, 4), Color.BLUE)
	layer.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	var atlas = with(
		AtlasTexture.new(), {atlas = ImageTexture.create_from_image(sheet), region = Rect2(4, 4, 4, 4)}
	)
	mark(P, {icon = atlas})
	var image = await picture()
	equal([extent(image, BLUE), extent(image, RED)], [Rect2(700, 312, 24, 24), Rect2()])
	atlas.margin = Rect2(4, 0, 4, 0)
	equal(extent(await picture(), BLUE), Rect2(712, 312, 12, 24))


func test_the_bar_fills_from_the_left():
	with(style, {show_icon = false, show_bar = true, bar_size = Vector2(102, 10)})
	with(style, {bar_color = Color.GREEN, bar_background = Color.RED})
	mark(P, {value = 0.25})
	var image = await picture()
	equal([extent(image, RED), extent(image, GREEN)], [Rect2(661, 319, 102, 10), Rect2(662, 320, 25, 8)])


func test_the_frame_is_around_what_is_rendered():
	var plate = red_ball(P)
	plate.mesh = with(BoxMesh.new(), {size = Vector3(4, 3, 2), material = plate.mesh.material})
	plate.rotation = Vector3(0.3, 0.6, 0)
	with(style, {show_icon = false, show_frame = true, frame_color = Color.GREEN, frame_width = 3.0})
	var rendered = extent(await picture(), RED)
	mark(plate)
	near(extent(await picture(), GREEN), rendered.grow(3), 2.0)


func test_fades_and_no_ghost_after_a_cut():
	with(layer, {auto_update = false})
	style.fade_time = 0.2
	var handle = layer.add_indicator_at(P)
	var steps = [[func(): pass, 0.5], [func(): pass, 1.0], [handle.remove, 0.5], [func(): pass, 0.0]]
	for step in steps:
		step[0].call()
		layer.advance(0.1)
		near((await color_at()).g, step[1], 0.02)
	mark(P, {text = "Ghost"})
	layer.advance(1.0)
	camera.rotation.y = PI
	layer.advance(STEP)
	equal(extent(await picture(), GREEN), Rect2())


func test_drawing_snaps_to_pixels_and_reports_do_not():
	var handle = mark(behind_pixel(712.3, 324.3))
	near(handle.get_screen_position(), Vector2(712.3, 324.3))
	var stripes = Image.create_empty(24, 24, false, Image.FORMAT_RGBA8)
	stripes.fill(Color.BLACK)
	stripes.fill_rect(Rect2i(12, 0, 1, 24), Color.WHITE)
	style.icon = ImageTexture.create_from_image(stripes)
	near((await color_at()).r, 1.0, 0.01)
	layer.snap_to_pixels = false
	near((await color_at()).r, 0.7, 0.05)


func test_text_in_any_script_matches_a_label_and_stays_plain():
	green_text()
	style.pivot = Vector2.ZERO
	var handle = mark(behind_pixel(100, 100))
	var label = add(with(Label.new(), {label_settings = style.label_settings, position = Vector2(100, 400)}))
	for text in ["Éloïse", "日本語の名前", "مرحبا بالعالم", "שלום", "[b]bold[/b] %s"]:
		handle.text = text
		label.text = text
		var image = await picture()
		var inks = [Rect2i(0, 0, 640, 300), Rect2i(0, 300, 640, 300)].map(
			func(area): return extent(image, GREEN, area)
		)
		check(inks[0].size.x > 20 and handle.get_screen_rect().grow(1).encloses(inks[0]), text)
		equal(image.get_region(inks[0]).get_data(), image.get_region(inks[1]).get_data(), text)


func test_text_is_as_sharp_as_a_larger_font_when_the_canvas_is_scaled():
	green_text()
	var handle = mark(P, {text = "Guard"})
	style.label_settings.font_size = 32
	var large = await picture()
	style.label_settings.font_size = 16
	layer.reparent(add(with(CanvasLayer.new(), {scale = Vector2(2, 2)})), false)
	var scaled = await picture()
	equal(
		scaled.get_region(extent(scaled, GREEN)).get_data(), large.get_region(extent(large, GREEN)).get_data()
	)
	check(handle.is_shown())


func test_a_cluster_shows_its_count():
	green_text()
	with(style, {show_icon = true, icon_color = Color.RED, overlap_mode = IndicatorStyle.OVERLAP_CLUSTER})
	var widths = []
	for more in [1, 1, 110]:
		for i in more:
			layer.add_indicator_at(P)
		widths.append(extent(await picture(), GREEN).size.x)
	check(widths[0] == 0 and widths[1] > 0 and widths[2] > widths[1] * 2, str(widths))


func test_the_defaults_show_on_white_and_on_black():
	layer.default_style = with(IndicatorStyle.new(), {fade_time = 0.0, show_icon = false})
	var handles = [mark(P, {text = "Guard"}), mark(behind_pixel(300, 300), {style = IndicatorStyle.new()})]
	await frames(10)
	for background in [Color.WHITE, Color.BLACK]:
		camera.environment.background_color = background
		var image = await picture()
		for handle in handles:
			var shades = Array(image.get_region(handle.get_screen_rect()).get_data())
			check(shades.max() - shades.min() > 170)


func test_ten_thousand_icons_with_arrows_take_two_draw_calls():
	with(style, {clamp_to_screen = true, icon_size = Vector2(2, 2), arrow_size = Vector2(2, 2)})
	for i in 10_000:
		layer.add_indicator_at(Vector3(sin(i), cos(i * 7) * 0.2, cos(i)) * 20)
	await picture()
	await picture()
	equal(RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME), 2)


func test_text_follows_the_layers_texture_filter():
	green_text()
	mark(P, {text = "Hi", scale = 4.0})
	var pictures = []
	for filter in [CanvasItem.TEXTURE_FILTER_LINEAR, CanvasItem.TEXTURE_FILTER_NEAREST]:
		layer.texture_filter = filter
		pictures.append((await picture()).get_data())
	check(pictures[0] != pictures[1])


func test_the_arrow_has_its_own_colour():
	with(style, {clamp_to_screen = true, icon_color = Color.RED, arrow_color = Color.BLUE})
	mark(Vector3(5, 0, 5))
	var image = await picture()
	var arrow = extent(image, BLUE)
	check(arrow.has_area() and arrow.position.x >= extent(image, RED).end.x)


func test_labels_that_outlast_a_mass_removal_are_still_drawn():
	style.show_icon = false
	var kept = [-200, 200].map(func(y): return mark(behind_pixel(300, 360 + y), {text = "Guard"}))
	var before = extent(await picture(), RED)
	var crowd = range(400).map(func(_index): return layer.add_indicator_at(behind_pixel(900, 360)))
	for handle in crowd:
		handle.text = "Rat"
	check(extent(await picture(), RED).end.x > 900)
	kept[1].visible = false
	for handle in crowd:
		handle.remove()
	var upper = extent(await picture(), RED)
	check(upper.has_area() and upper.end.x < 400 and upper.end.y < 300, str(upper))
	kept[1].visible = true
	equal(extent(await picture(), RED), before)
