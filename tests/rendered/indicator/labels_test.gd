extends "res://tests/support/picture_stage.gd"
## Labels share draw calls, and still look as Labels would that were drawn one after another.

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789éøßñçÅ"
const LEFT = Rect2i(0, 0, 640, 720)
const RIGHT = Rect2i(640, 0, 640, 720)

var random = RandomNumberGenerator.new()


func before_each():
	super()
	random.seed = 1
	var values = {outline_size = 8, outline_color = Color.BLUE}
	with(style, {show_icon = false, pivot = Vector2.ZERO, label_settings = with(LabelSettings.new(), values)})


func word(length: int) -> String:
	return "".join(range(length).map(func(_index): return LETTERS[random.randi() % LETTERS.length()]))


func draw_calls() -> int:
	await picture()
	await picture()
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)


## On the right half, where the markers are on the left. `handles` are farthest first.
func copy_as_labels(handles: Array) -> Node:
	var holder = add(Control.new())
	for handle in handles:
		var rect = handle.get_screen_rect()
		var values = {text = handle.text, modulate = handle.modulate, label_settings = style.label_settings}
		var label = add(with(Label.new(), values), holder)
		label.position = rect.position.round() + Vector2(640, 0)
	return holder


func check_halves_alike(message := ""):
	var image = await picture()
	check(extent(image, BLUE, LEFT).get_area() > 1000, message)
	var metrics = image.get_region(LEFT).compute_image_metrics(image.get_region(RIGHT), false)
	check(metrics.max <= 2, "%s: they differ by %s" % [message, metrics.max])


func test_three_hundred_nameplates_take_a_few_draw_calls():
	with(style, {show_bar = true, show_distance = true, bar_size = Vector2(30, 3), pivot = Vector2(0.5, 0.5)})
	with(style.label_settings, {font_size = 11, outline_size = 5})
	var handles = []
	for index in 300:
		var pixel = Vector2(index % 20 + 0.5, floori(index / 20.0) + 0.5) * Vector2(64, 48)
		handles.append(layer.add_indicator_at(behind_pixel(pixel.x, pixel.y, random.randf_range(5, 90))))
		with(handles[index], {text = word(5), value = random.randf(), modulate = Color(1, index % 2, 1)})
	var calls = await draw_calls()
	check(calls <= 12, "%d calls" % calls)
	var image = await picture()
	for handle in handles.slice(0, 300, 23):
		check(extent(image, RED, handle.get_screen_rect()).size.y > 25, "its name and its distance are drawn")


func test_glyphs_on_many_textures_take_a_call_for_each_texture():
	if skip_if(OS.has_feature("web"), "a browser lends no Chinese font"):
		return
	for index in 300:
		var handle = layer.add_indicator_at(behind_pixel(index % 15 * 84 + 4, floori(index / 15.0) * 35 + 4))
		handle.text = "".join(range(4).map(func(_index): return char(0x4e00 + random.randi() % 500)))
	var calls = await draw_calls()
	check(calls > 4 and calls <= 30, "%d calls" % calls)


func test_in_a_crowd_the_nearer_label_is_wholly_on_top():
	var handles = range(120).map(func(_index): return layer.add_indicator_at(P))
	for handle in handles:
		with(handle, {text = word(6), modulate = Color(random.randf(), random.randf(), 1.0)})
	for spread in [Vector2(450, 600), Vector2(200, 100), Vector2(4, 4)]:
		handles.shuffle()
		for index in handles.size():
			var pixel = (Vector2(40, 40) + Vector2(random.randf(), random.randf()) * spread).round()
			handles[index].world_position = behind_pixel(pixel.x, pixel.y).normalized() * (200.0 - index)
		await frames()
		var copy = copy_as_labels(handles)
		await check_halves_alike(str(spread))
		copy.free()


func test_other_kinds_of_font_and_missing_glyphs_match_a_label():
	var has_msdf = TextServerManager.get_primary_interface().has_feature(TextServer.FEATURE_FONT_MSDF)
	if skip_if(not has_msdf, "this build has no MSDF fonts"):
		return
	var handle = mark(behind_pixel(100, 100), {text = "Guard \U10FFFD é\u0323 ffi"})
	var kinds = [
		{multichannel_signed_distance_field = true, msdf_pixel_range = 24},
		{subpixel_positioning = TextServer.SUBPIXEL_POSITIONING_DISABLED},
		{subpixel_positioning = TextServer.SUBPIXEL_POSITIONING_ONE_HALF},
		{antialiasing = TextServer.FONT_ANTIALIASING_NONE},
	]
	for values in kinds:
		var font = with(FontFile.new(), {data = ThemeDB.fallback_font.data})
		style.label_settings.font = with(font, values)
		await frames()
		var copy = copy_as_labels([handle])
		await check_halves_alike(str(values))
		copy.free()


func test_text_that_comes_round_again_is_drawn_afresh():
	var handles = [100, 200, 300].map(func(y): return mark(behind_pixel(100, y)))
	for texts in [["One", "Two", "Two"], ["Two", "One", ""], ["One", "One", "One"], ["Two", "", "One"]]:
		for index in handles.size():
			with(handles[index], {text = texts[index], priority = random.randi() % 3})
			handles[index].modulate = Color(random.randf(), random.randf(), 1.0)
		await frames()
		var copy = copy_as_labels(handles)
		await check_halves_alike(str(texts))
		copy.free()
