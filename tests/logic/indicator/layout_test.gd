extends "res://tests/support/stage.gd"
## Wrapping, units, backgrounds, the icon's side, scale, theme and data.


func before_each():
	super()
	style.show_icon = false


func size_of(text: String, values := {}) -> Vector2:
	return mark(P, {text = text, style = with(style.duplicate(), values)}).get_screen_rect().size


func test_text_wraps_between_words_and_ends_in_an_ellipsis():
	var text = "Find the keeper of the light"
	var width = size_of("Find the keeper").x + 10
	equal(size_of(text, {text_max_width = width}), size_of("Find the keeper\nof the light"))
	equal(size_of(text, {text_max_width = width + 8, text_max_lines = 1}), size_of("Find the keeper…"))
	equal(size_of("A\nB\nC", {text_max_lines = 2}), size_of("A\nB…"))
	equal(size_of("A\nB", {text_max_lines = 2}), size_of("A\nB"))
	near(size_of(text, {text_max_width = width, scale = 2.0}), size_of(text, {text_max_width = width}) * 2)


func test_any_text_keeps_within_the_width():
	for text in [
		"W".repeat(200), "日本語の文章".repeat(9), "مرحبا بالعالم ".repeat(9), "😀".repeat(30), "e\u0301 ".repeat(50)
	]:
		for lines in [0, 1, 2]:
			var size = size_of(text, {text_max_width = 100.0, text_max_lines = lines})
			check(size.x > 50 and size.x <= 102, "%s: %s" % [text.left(4), size])
			check(size.y > 60 if lines == 0 else size.y < 40 * lines, "%s: %s" % [text.left(4), size])
	check(size_of("Guard", {text_max_width = 0.1, text_max_lines = 1}).x < 40)


func test_distances_read_in_their_units():
	var metric = {long_distance_format = "%.1f km"}
	var imperial = {
		distance_format = "%d ft",
		distance_unit = 0.3048,
		long_distance_format = "%.2f miles",
		long_distance_unit = 1609.344
	}
	for case in [
		[metric, 999.0, "999 m"],
		[metric, 999.7, "1.0 km"],
		[metric, 12345.0, "12.3 km"],
		[imperial, 100.0, "328 ft"],
		[imperial, 3218.7, "2.00 miles"]
	]:
		var own = with(with(style.duplicate(), case[0]), {show_distance = true})
		equal(mark(Vector3(0, 0, -case[1]), {style = own}).get_screen_rect().size, size_of(case[2]), case[2])


func test_a_wrong_long_format_gets_one_error_and_the_usual_one_goes_on():
	var expected = size_of("2000 m")
	expect_log("IndicatorStyle.long_distance_format")
	with(style, {show_distance = true, long_distance_format = "%d km %d m"})
	var handle = mark(Vector3(0, 0, -2000))
	await frames(5)
	equal(handle.get_screen_rect().size, expected)


func test_a_background_adds_its_margins_as_they_change():
	var bare = size_of("Guard")
	var box = with(
		StyleBoxFlat.new(), {content_margin_left = 10, content_margin_right = 4, content_margin_top = 3}
	)
	with(style, {background = box, pivot = Vector2(0.5, 1)})
	var handle = mark(P, {text = "Guard"})
	near(handle.get_screen_rect().size, bare + Vector2(14, 3))
	box.content_margin_bottom = 7
	layer.advance(STEP)
	near(handle.get_screen_rect().size, bare + Vector2(14, 10))
	near(handle.get_screen_rect().end.y, P_ON_SCREEN.y)
	equal(mark(P).get_screen_rect().size, Vector2.ZERO, "nothing has no background")


func test_the_icon_may_be_left_of_the_text_and_stays_on_the_target():
	var text = size_of("Guard")
	layer.clear()
	with(
		style,
		{show_icon = true, icon_side = IndicatorStyle.ICON_LEFT, spacing = 7.0, icon_size = Vector2(40, 40)}
	)
	var handle = mark(P, {text = "Guard"})
	near(handle.get_screen_rect(), Rect2(P_ON_SCREEN - Vector2(20, 20), Vector2(47 + text.x, 40)))
	equal(layer.get_indicator_at_screen(P_ON_SCREEN), handle)
	style.icon_side = IndicatorStyle.ICON_BELOW
	layer.advance(STEP)
	near(handle.get_screen_rect().size.y, 47 + text.y)


func test_marker_scale_multiplies_every_scale():
	with(style, {show_icon = true, scale = 2.0})
	layer.marker_scale = 1.5
	near(mark(P, {scale = 0.5}).get_screen_rect(), Rect2(P_ON_SCREEN - Vector2(18, 18), Vector2(36, 36)))


func test_text_follows_the_layers_theme_items_and_else_labels():
	var sized = func(size):
		return size_of("Guard", {label_settings = with(LabelSettings.new(), {font_size = size})})
	var theme = with(Theme.new(), {default_font_size = 12})
	layer.reparent(add(with(Control.new(), {theme = theme, size = Vector2(1280, 720)})))
	theme.set_font_size("font_size", "Label", 30)
	await frames(2)
	equal(size_of("Guard"), sized.call(30))
	theme.set_font_size("font_size", "IndicatorLayer", 12)
	await frames(2)
	equal(size_of("Guard"), sized.call(12))
	layer.add_theme_font_size_override("font_size", 40)
	equal(size_of("Guard"), sized.call(40))
	var narrow = size_of("Guard").x
	theme.set_font("font", "IndicatorLayer", with(FontVariation.new(), {spacing_glyph = 10}))
	await frames(2)
	check(size_of("Guard").x > narrow + 35)


func test_displacing_upward_stacks_a_pile_and_never_moves_down_or_aside():
	with(
		style, {show_icon = true, icon_size = Vector2(10, 20), overlap_mode = IndicatorStyle.OVERLAP_DISPLACE}
	)
	style.displace_direction = IndicatorStyle.DISPLACE_UP
	var handles = range(4).map(func(index): return mark(P * (1 + index)))
	layer.advance(1.0)
	for index in 4:
		near(handles[index].get_screen_position(), P_ON_SCREEN + Vector2(0, -25 * index), 0.2)


func test_data_reaches_widgets_and_is_each_instances_own():
	var scene = scene_of(with(Indicator3D.new(), {data = {level = 1}, position = P}))
	var nodes = [add(scene.instantiate()), add(scene.instantiate())]
	var handle = nodes[0].get_handle(layer)
	nodes[0].data.level = 2
	equal([handle.data.level, nodes[1].data.level], [2, 1])
	var changes = record(handle.changed)
	nodes[0].data = {level = 3}
	nodes[0].bar_color = Color.BLUE
	equal([changes.size(), handle.data, handle.bar_color], [2, {level = 3}, Color.BLUE])
	var plain = mark(P)
	plain.data.name = "Ann"
	equal([plain.data, mark(P).data], [{name = "Ann"}, {}])
