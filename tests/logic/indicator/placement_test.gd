extends "res://tests/support/stage.gd"


func ramp(from: float, to: float) -> Curve:
	var curve = with(Curve.new(), {max_value = 4.0, max_domain = 10.0})
	curve.add_point(Vector2(0, from), 0, 0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	curve.add_point(Vector2(10, to), 0, 0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	return curve


func test_offsets_of_style_and_handle_add_up():
	with(style, {world_offset = Vector3(1, 0, 0), screen_offset = Vector2(5, 0)})
	var handle = mark(P, {world_offset = Vector3(0, 1, 0), screen_offset = Vector2(0, 7)})
	near(handle.get_screen_position(), pixel_of(Vector3(3, 2, -10)) + Vector2(5, 7))
	near(handle.get_distance(), P.length())


func test_scales_are_about_the_pivot():
	with(style, {pivot = Vector2(0.5, 1), scale = 2.0, scale_2d = Vector2(1, 0.5)})
	near(mark(P, {scale = 1.5}).get_screen_rect(), Rect2(712 - 36, 324 - 36, 72, 36))


func test_text_is_above_the_icon_and_the_bar_and_distance_below():
	var bare = mark(P).get_screen_rect()
	var named = mark(P, {text = "Guard"}).get_screen_rect()
	check(named.position.y < bare.position.y - 12 and is_equal_approx(named.end.y, bare.end.y))
	near(named.size.x, ThemeDB.fallback_font.get_string_size("Guard").x, 2.0)
	style.show_bar = true
	var barred = mark(P).get_screen_rect()
	near(barred, Rect2(712 - 24, 312, 48, 24 + 2 + 6))
	style.show_distance = true
	check(mark(P).get_screen_rect().end.y > barred.end.y + 12)


func test_with_no_icon_the_pivot_is_of_what_remains():
	with(style, {show_icon = false, show_bar = true, pivot = Vector2(0, 1)})
	var rect = mark(P, {text = "Guard"}).get_screen_rect()
	near(Vector2(rect.position.x, rect.end.y), P_ON_SCREEN)


func test_a_curves_whole_domain_spans_the_curve_distance_and_edits_show():
	with(style, {scale_curve = ramp(1, 3), curve_distance = 20.0})
	var handle = mark(Vector3(0, 0, -10))
	near(handle.get_screen_rect().size.x, 48.0, 0.1)
	near(mark(Vector3(0, 0, -500)).get_screen_rect().size.x, 72.0, 0.1)
	style.scale_curve.set_point_value(1, 1.0)
	layer.advance(STEP)
	near(handle.get_screen_rect().size.x, 24.0, 0.1)


func test_an_alpha_curve_at_zero_hides():
	with(style, {alpha_curve = ramp(1, 0), curve_distance = 20.0})
	equal([19, 21].map(func(depth): return mark(Vector3(0, 0, -depth)).is_shown()), [true, false])


func test_distance_limits_in_either_order():
	for limits in [[5.0, 20.0], [20.0, 5.0]]:
		with(style, {min_distance = limits[0], max_distance = limits[1], clamp_to_screen = true})
		equal(
			[4, 6, 19, 21].map(func(depth): return mark(Vector3(0, 0, -depth)).is_shown()),
			[false, true, true, false]
		)
	check(not mark(Vector3(0, 0, 21)).is_behind(), "it is not even projected")


func test_distances_are_from_the_origin_node_or_a_chase_cameras_pivot():
	layer.distance_origin = node_at(Vector3(2, 1, -7))
	near(mark(P).get_distance(), 3.0)
	layer.distance_origin.free()
	add(ShoulderChaseCamera.new(), node_at(Vector3(2, -0.5, -6))).make_current()
	near(mark(P).get_distance(), 4.0)


func test_unclamped_markers_show_until_wholly_outside():
	var half_out = mark(behind_pixel(1290, 300))
	check(half_out.is_shown() and not half_out.is_on_screen())
	check(not mark(behind_pixel(1293, 300)).is_shown())


func test_the_clamp_allows_for_the_offset_and_the_arrow_ignores_it():
	with(style, {clamp_to_screen = true, show_arrow = false, screen_offset = Vector2(100, 40)})
	layer.edge_margin = 30
	var handle = mark(behind_pixel(3000, 360))
	near(handle.get_screen_rect().end.x, 1250.0)
	near(handle.get_screen_position().y, 400.0)
	near(handle.get_arrow_angle(), 0.0)


func test_the_ellipse():
	with(style, {clamp_to_screen = true, show_arrow = false, clamp_shape = IndicatorStyle.CLAMP_ELLIPSE})
	var handle = mark(behind_pixel(1200, 650))
	var from_centre = handle.get_screen_position() - CENTRE
	near((from_centre / Vector2(612, 332)).length(), 1.0)
	near(from_centre.angle(), Vector2(560, 290).angle())
	check(handle.is_clamped() and handle.is_on_screen())


func test_show_on_screen_off():
	with(style, {clamp_to_screen = true, show_on_screen = false})
	equal([mark(P).is_shown(), mark(-P).is_shown()], [false, true])


func test_a_layer_smaller_than_its_viewport_has_its_own_coordinates_and_edges():
	layer.set_anchors_preset(Control.PRESET_TOP_LEFT)
	with(layer, {position = Vector2(600, 200), size = Vector2(300, 200)})
	with(style, {clamp_to_screen = true, show_arrow = false})
	near(mark(P).get_screen_position(), Vector2(112, 124))
	near(mark(behind_pixel(1200, 300)).get_screen_position(), Vector2(272, 100))
	near(mark(Vector3(0.1, 0, 10)).get_screen_position(), Vector2(272, 100), 0.01, "behind, on the right")


func test_the_topmost_marker_at_a_point():
	var far = mark(behind_pixel(600, 300, 20))
	var close = mark(behind_pixel(610, 300, 5))
	equal(
		[590, 605, 630].map(func(x): return layer.get_indicator_at_screen(Vector2(x, 300))),
		[far, close, null]
	)
	far.priority = 1
	equal(layer.get_indicator_at_screen(Vector2(605, 300)), far)
	far.remove()
	equal(layer.get_indicator_at_screen(Vector2(590, 300)), null)


func test_of_two_texts_the_nearer_is_found_whatever_their_styles():
	style.show_icon = false
	var close = mark(P * 0.5, {style = style.duplicate(), text = "Near"})
	mark(P, {style = style.duplicate(), text = "Far"})
	equal(layer.get_indicator_at_screen(P_ON_SCREEN), close)


func test_the_distance_caption_follows_the_distance():
	with(style, {show_icon = false, show_distance = true})
	var handle = mark(Vector3(0, 0, -8))
	var narrow = handle.get_screen_rect().size.x
	handle.world_position.z = -8888
	await frames()
	near(handle.get_screen_rect().size.x - narrow, ThemeDB.fallback_font.get_string_size("888").x, 2.0)


func test_a_marker_dead_behind_is_steady_under_a_trembling_view():
	style.clamp_to_screen = true
	for case in [[Vector3(0, 0, 30), 0.2], [Vector3(0, 0.1, 8), 1.0], [Vector3(0.05, -0.02, 100), 0.5]]:
		var handle = mark(case[0])
		var first = handle.get_screen_position()
		for frame in 60:
			camera.rotation_degrees.y = case[1] * sin(frame * 0.5)
			layer.advance(STEP)
			near(handle.get_screen_position(), first, 0.01)
		camera.rotation.y = 0.0


func test_it_changes_sides_once_as_the_view_turns_through():
	style.clamp_to_screen = true
	camera.rotation_degrees.y = -10.0
	var handle = mark(Vector3(0, 0, 30))
	var sides = []
	for frame in 100:
		camera.rotation_degrees.y += 0.2
		layer.advance(STEP)
		var side = roundi(cos(handle.get_arrow_angle()))
		if sides.is_empty() or sides[-1] != side:
			sides.append(side)
	equal(sides, [1, -1])
