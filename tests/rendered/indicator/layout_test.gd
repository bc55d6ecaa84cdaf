extends "res://tests/support/picture_stage.gd"
## What the style's layout, detail and age look like.


func falling() -> Curve:
	var curve = Curve.new()
	curve.add_point(Vector2(0, 1), 0, -1)
	curve.add_point(Vector2(1, 0), -1, 0)
	return curve


func test_a_background_is_behind_the_icon_and_fills_the_markers_rectangle():
	var box = with(StyleBoxFlat.new(), {bg_color = Color.BLUE})
	box.set_content_margin_all(6)
	with(style, {background = box, icon_color = Color.RED, scale = 2.0})
	var handle = mark(P)
	var image = await picture()
	equal(extent(image, BLUE), Rect2(P_ON_SCREEN - Vector2(36, 36), Vector2(72, 72)))
	equal(extent(image, RED), Rect2(P_ON_SCREEN - Vector2(24, 24), Vector2(48, 48)))
	box.bg_color = Color.GREEN
	equal(extent(await picture(), GREEN), extent(image, BLUE))
	handle.visible = false
	equal(extent(await picture(), GREEN), Rect2())


func test_beside_the_icon_the_text_and_bar_start_from_one_line():
	with(
		style,
		{
			icon_side = IndicatorStyle.ICON_LEFT,
			icon_color = Color.RED,
			spacing = 6.0,
			show_bar = true,
			bar_background = Color.BLUE,
			bar_color = Color.BLUE
		}
	)
	layer.add_theme_color_override("font_color", Color.GREEN)
	mark(P, {text = "Hello there"})
	var image = await picture()
	near(extent(image, BLUE).position.x, P_ON_SCREEN.x + 18)
	near(extent(image, GREEN).position.x, P_ON_SCREEN.x + 19, 2.0)
	check(extent(image, GREEN).end.y < extent(image, BLUE).position.y)


func test_the_themes_outline_is_drawn():
	style.show_icon = false
	layer.add_theme_color_override("font_color", Color.GREEN)
	layer.add_theme_color_override("font_outline_color", Color.RED)
	layer.add_theme_constant_override("outline_size", 16)
	mark(P, {text = "HH"})
	var image = await picture()
	near(extent(image, RED), extent(image, GREEN).grow(4), 2.01)


func test_an_icon_keeps_its_aspect():
	var wide = with(AtlasTexture.new(), {atlas = white, region = Rect2(0, 0, 8, 4)})
	with(style, {icon = wide, icon_size = Vector2(40, 40), icon_keep_aspect = true})
	mark(P)
	equal(extent(await picture(), RED), Rect2(P_ON_SCREEN - Vector2(20, 10), Vector2(40, 20)))


func test_a_markers_bar_colour_stands_in_for_the_styles():
	with(style, {show_icon = false, show_bar = true, bar_color = Color.GREEN})
	mark(behind_pixel(300, 300))
	mark(behind_pixel(500, 300), {bar_color = Color.BLUE})
	var image = await picture()
	near(image.get_pixel(300, 300), Color.GREEN, 0.01)
	near(image.get_pixel(500, 300), Color.BLUE, 0.01)


func test_parts_that_are_left_out_are_not_drawn_and_come_back():
	with(style, {show_bar = true, show_distance = true, detail_distance = 15.0, bar_color = Color.WHITE})
	var handle = mark(P, {text = "Guard"})
	var whole = extent(await picture(), RED)
	check(whole.size.y > 60)
	handle.world_position = P * 2
	equal(extent(await picture(), RED), Rect2(P_ON_SCREEN - Vector2(12, 12), Vector2(24, 24)))
	handle.world_position = P
	equal(extent(await picture(), RED), whole)


func test_a_marker_fades_as_it_nears_the_crosshair():
	with(style, {center_fade_radius = 100.0, center_fade_alpha = 0.2})
	for x in [640, 702, 760]:
		mark(behind_pixel(x, 360))
	var image = await picture()
	for each in [[640, 0.2], [702, 0.6], [760, 1.0]]:
		near(image.get_pixel(each[0], 360).r, each[1], 0.02)


func test_a_marker_fades_with_age_on_a_radar_too():
	add(with(IndicatorRadar.new(), {size = Vector2(200, 200)})).add_theme_stylebox_override(
		"panel", StyleBoxEmpty.new()
	)
	with(style, {age_alpha_curve = falling(), age_time = 4.0})
	layer.auto_update = false
	layer.add_indicator_at(Vector3(0, 0, 20))
	layer.add_indicator_at(P)
	layer.advance(3.0)
	layer.advance(0.0)
	var image = await picture()
	near(image.get_pixelv(P_ON_SCREEN).r, 0.25, 0.02)
	near(image.get_pixel(100, 140).r, 0.25, 0.02)
