extends "res://tests/support/picture_stage.gd"
## Trails, colours of text, and cutscenes.

const Props = preload("res://tests/support/course_props.gd")


func test_what_a_bar_has_lost_stays_and_then_drains():
	with(style, {show_icon = false, show_bar = true, bar_size = Vector2(202, 12), bar_color = Color.RED})
	with(style, {bar_background = Color.BLACK, bar_trail_color = Color.GREEN})
	layer.auto_update = false
	var handle = mark(P, {value = 0.8})
	var whole = extent(await picture(), RED)
	check(not extent(await picture(), GREEN).has_area(), "the first value is no loss")
	handle.value = 0.4
	layer.advance(0.0)
	var lost = Rect2(whole.position + Vector2(whole.size.x / 2, 0), whole.size * Vector2(0.5, 1))
	layer.advance(0.45)
	near(extent(await picture(), GREEN), lost, 1.0)
	layer.advance(0.3)
	var draining = extent(await picture(), GREEN)
	check(draining.size.x > 5 and draining.size.x < lost.size.x - 5, str(draining))
	layer.advance(0.75)
	check(not extent(await picture(), GREEN).has_area())


func test_a_text_colour_stands_in_for_the_styles_and_leaves_the_outline():
	var lettering = {font_color = Color.RED, font_size = 40, outline_size = 12, outline_color = Color.BLUE}
	with(style, {show_icon = false, label_settings = with(LabelSettings.new(), lettering)})
	var handle = mark(P, {text = "Guard"})
	var before = await picture()
	handle.text_color = Color.GREEN
	var after = await picture()
	equal([extent(after, GREEN), extent(after, BLUE)], [extent(before, RED), extent(before, BLUE)])
	check(extent(after, GREEN).has_area() and not extent(after, RED).has_area())
	handle.text_color = Color.TRANSPARENT
	equal(extent(await picture(), RED), extent(before, RED))


func test_the_hud_fades_out_for_a_cutscene_and_comes_back():
	var chase = Props.camera(Props.player(self), {current = true, environment = camera.environment})
	get_viewport().disable_3d = true
	var radar = add(with(IndicatorRadar.new(), {size = Vector2(200, 200)}))
	style.icon_color = Color.GREEN
	mark(P)
	var lit = func():
		await ticks(40)
		var image = await picture()
		var areas = [Rect2i(0, 0, 200, 200), Rect2i(200, 0, 1080, 720)]
		return areas.map(func(area): return extent(image, GREEN, area).has_area())
	chase.blend_to(camera, 0.1)
	equal(await lit.call(), [true, true])
	layer.hide_in_cutscenes = true
	equal(await lit.call(), [false, false])
	equal([layer.modulate, layer.visible, radar.modulate], [Color.WHITE, true, Color.WHITE])
	chase.blend_from(camera, 0.1)
	equal(await lit.call(), [true, true])
	get_viewport().disable_3d = false
