extends "res://tests/support/picture_stage.gd"
## The compass's middle is at (280, 115), with 2 px to a degree.
## The radar's is at (900, 400), with 2 px to a metre.

const COMPASS = Rect2i(60, 90, 440, 90)
const RADAR = Rect2i(760, 260, 280, 280)

var compass: IndicatorCompass
var radar: IndicatorRadar


func before_each():
	super()
	with(style, {views = 14, icon_color = Color.RED, icon_size = Vector2(16, 16)})
	compass = add(with(IndicatorCompass.new(), {position = Vector2(100, 100), size = Vector2(360, 50)}))
	radar = add(with(IndicatorRadar.new(), {position = Vector2(800, 300), size = Vector2(200, 200)}))
	var theme = Theme.new()
	for dial in [compass, radar]:
		dial.theme = theme
		for item in ["line_color", "accent_color", "background_color"]:
			theme.set_color(item, dial.get_class(), Color.BLACK)
		theme.set_color("font_color", dial.get_class(), Color.GREEN)


func test_icons_are_drawn_in_their_colour_where_they_are_said_to_be():
	with(style, {show_icon = false, pivot = Vector2.ZERO})
	radar.icon_scale = 0.5
	mark(Vector3(20, 0, -20))
	var image = await picture()
	equal(extent(image, RED, COMPASS), Rect2(362, 107, 16, 16))
	equal(extent(image, RED, RADAR), Rect2(936, 356, 8, 8))


func test_under_every_stretch_mode():
	mark(Vector3(20, 0, -20))
	get_window().size = Vector2i(1920, 1080)
	get_window().content_scale_size = Vector2i(1280, 720)
	for mode in [
		[Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, 1.5],
		[Window.CONTENT_SCALE_MODE_VIEWPORT, 1.0],
		[Window.CONTENT_SCALE_MODE_DISABLED, 1.0]
	]:
		get_window().content_scale_mode = mode[0]
		await frames(2)
		var image = await picture()
		for each in [[COMPASS, Vector2(362, 107)], [RADAR, Vector2(932, 352)]]:
			var area = Rect2i(each[0].position * mode[1], each[0].size * mode[1])
			near(
				extent(image, RED, area), Rect2(each[1] * mode[1], Vector2(16, 16) * mode[1]), 0.51, str(mode)
			)


func test_the_rings_arrow_points_at_the_target():
	add(with(IndicatorRing.new(), {position = Vector2(200, 300), size = Vector2(200, 200), radius = 80.0}))
	with(
		style,
		{
			views = IndicatorStyle.VIEW_RING,
			arrow_texture = white,
			arrow_color = Color.BLUE,
			arrow_size = Vector2(10, 40)
		}
	)
	var handle = mark(Vector3(20, 0, 0))
	equal(extent(await picture(), BLUE), Rect2(375, 380, 10, 40))
	handle.world_position = Vector3(0, 0, 20)
	equal(extent(await picture(), BLUE), Rect2(280, 475, 40, 10))


func test_the_letters_turn_with_the_camera_and_north_and_are_translated():
	compass.span = deg_to_rad(90)
	camera.rotation_degrees.y = 20
	var image = await picture()
	near(extent(image, GREEN, COMPASS).get_center(), Vector2(360, 115), 2.0)
	near(
		extent(image, GREEN, RADAR).get_center(),
		Vector2(900, 400) + Vector2.UP.rotated(deg_to_rad(20)) * 88,
		2.0
	)
	compass.north = deg_to_rad(30)
	var letter = extent(await picture(), GREEN, COMPASS)
	near(letter.get_center().x, 240.0, 2.0)
	translate_into_french({N = "Nord"})
	await frames()
	check(extent(await picture(), GREEN, COMPASS).size.x > letter.size.x * 2.5)


func test_the_marker_nearest_the_middle_is_named_under_the_strip():
	var under = Rect2i(60, 131, 440, 40)
	mark(Vector3(-10, 0, -20), {text = "A long, long name"})
	var long = extent(await picture(), GREEN, under)
	near(long.get_center().x, 280 - 2 * 26.57, 3.0)
	var nearer = mark(Vector3(5, 0, -20))
	var short = extent(await picture(), GREEN, under)
	near(short.get_center().x, 280 + 2 * 14.04, 3.0)
	check(short.size.x > 20 and long.size.x > short.size.x + 100, "a distance alone, and a name with one")
	nearer.remove()
	equal(extent(await picture(), GREEN, under), long)


func test_a_marker_well_above_or_below_has_a_cue_on_that_side():
	var handle = mark(Vector3(20, 3, -20))
	var level = extent(await picture(), RED, RADAR)
	equal(level.size, Vector2(16, 16))
	handle.world_position.y = 5
	var above = extent(await picture(), RED, RADAR)
	check(above.position.y < level.position.y - 2 and above.end == level.end)
	handle.world_position.y = -5
	var below = extent(await picture(), RED, RADAR)
	check(below.end.y > level.end.y + 2 and below.position == level.position)


func test_a_removed_marker_fades_out_and_priority_is_on_top():
	style.fade_time = 0.5
	radar.add_theme_color_override("line_color", Color.TRANSPARENT)
	mark(Vector3(20, 0, -20), {style = with(style.duplicate(), {icon_color = Color.BLUE})})
	var top = mark(Vector3(20, 0, -20), {priority = 1})
	layer.auto_update = false
	layer.advance(1.0)
	near((await picture()).get_pixel(940, 360), Color.RED, 0.01)
	top.remove()
	layer.advance(0.25)
	near((await picture()).get_pixel(940, 360), Color(0.5, 0, 0.5), 0.02)


func test_the_map_lies_on_the_world_and_stays_within_the_rim():
	with(
		radar,
		{
			map_texture = ImageTexture.create_from_image(flat_image(Color.BLUE)),
			map_rect = Rect2(10, -30, 20, 10)
		}
	)
	near(extent(await picture(), BLUE), Rect2(920, 340, 40, 20), 0.51)
	camera.rotation_degrees.y = -90
	camera.position.x = 10
	near(extent(await picture(), BLUE), Rect2(840, 360, 20, 40), 0.51)
	radar.map_rect = Rect2(-500, -500, 1000, 1000)
	near(extent(await picture(), BLUE), Rect2(802, 302, 196, 196), 1.01)
	radar.map_rect = Rect2()
	equal(extent(await picture(), BLUE), Rect2())


func test_the_maps_top_right_is_the_north_east():
	var image = flat_image(Color.BLACK)
	image.fill_rect(Rect2i(4, 0, 4, 4), Color.BLUE)
	with(radar, {map_texture = ImageTexture.create_from_image(image), map_rect = Rect2(-20, -20, 40, 40)})
	# The player's arrow and cone are black here, and cover a corner of it.
	radar.theme.set_color("line_color", "IndicatorRadar", Color.TRANSPARENT)
	near(extent(await picture(), BLUE), Rect2(900, 360, 40, 40), 1.01)


func test_the_player_shows_over_a_marker_and_a_map_keeps_within_a_panels_border():
	var panel = with(StyleBoxFlat.new(), {bg_color = Color.BLACK})
	panel.set_content_margin_all(10)
	radar.add_theme_stylebox_override("panel", panel)
	radar.add_theme_color_override("accent_color", Color.WHITE)
	with(radar, {shape = IndicatorRadar.SHAPE_RECT, map_rect = Rect2(-99, -99, 198, 198)})
	radar.map_texture = ImageTexture.create_from_image(flat_image(Color.BLUE))
	mark(Vector3(0, 0, -0.1))
	var image = await picture()
	near(image.get_pixel(900, 400), Color.WHITE, 0.01)
	near(extent(image, BLUE), Rect2(810, 310, 180, 180), 0.51)


func test_a_themes_panel_replaces_the_backdrop_at_once():
	await picture()
	compass.theme.set_stylebox("panel", "IndicatorCompass", with(StyleBoxFlat.new(), {bg_color = Color.BLUE}))
	await frames()
	equal(extent(await picture(), BLUE), Rect2(100, 100, 360, 30))


func test_a_dial_whose_layer_is_gone_shows_no_markers():
	mark(Vector3(20, 0, -20))
	await picture()
	allow_log("There is no IndicatorLayer")
	layer.free()
	var image = await picture()
	equal(extent(image, RED), Rect2())
	check(extent(image, GREEN, COMPASS).has_area())


func test_a_thousand_markers_take_at_most_six_draw_calls_on_each_view():
	var ring = add(IndicatorRing.new())
	with(style, {clamp_to_screen = true})
	radar.map_texture = white
	for index in 1000:
		var place = Vector3(0, index % 13 - 6, 5 + index * 0.1).rotated(Vector3.UP, index)
		layer.add_indicator_at(place).text = "Guard"
	var counts = []
	for dial in [null, compass, radar, ring]:
		if dial:
			dial.hide()
		await picture()
		counts.append(
			get_viewport().get_render_info(
				Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
			)
		)
	for index in 3:
		check(counts[index] - counts[index + 1] in range(1, 7), str(counts))


func test_floors_are_counted_from_the_players_feet_with_any_camera():
	var player = add(with(CharacterBody3D.new(), {position = Vector3(0, 10, 0)}))
	var handle = mark(Vector3(20, 10, -20))
	var eyes = add(with(make_camera(), {position = Vector3(0, 1.7, 0)}), player)
	for each in [eyes, add(with(ShoulderChaseCamera.new(), {environment = eyes.environment}), player)]:
		each.make_current()
		for case in [[0, false], [5, true], [-3, false], [-5, true]]:
			handle.world_position.y = 10
			await frames()
			handle.world_position.y += case[0]
			equal(extent(await picture(), RED, RADAR).size.y > 18, case[1], "%s m" % case[0])
