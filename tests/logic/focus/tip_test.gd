extends "res://tests/support/focus_stage.gd"


func test_the_tip_is_above_the_focus_in_the_frame_that_it_is_picked():
	var chest = focusable(with(box_at(Vector3(0, 0, -3), Vector3(1, 1, 0)), {name = "Chest"}))
	await frames()
	var tip = picker.get_tip()
	equal([tip.target, tip.text, tip.is_shown(), layer.get_indicators()], [chest, "Chest", true, [tip]])
	near(tip.get_screen_box(), Rect2(580, 300, 120, 120))
	check(tip.get_screen_rect().end.y < 300 and tip.style.show_frame)
	camera.rotation_degrees.y = 90
	await frames()
	check(picker.get_tip() == null and not tip.is_valid())


func test_the_label_is_formatted_translated_and_kept_current():
	var door = at_angle(0.0, 2.0, {focus_label = "Open"})
	picker.tip_format = "[E] %s, 100%%"
	await frames()
	equal(picker.get_tip().text, "[E] Open, 100%")
	door.set_meta("focus_label", "Close")
	translate_into_french({"Close": "Fermer", "[E] %s, 100%%": "%s (E)"})
	await frames()
	equal(picker.get_tip().text, "Fermer (E)")


func test_the_tip_follows_its_properties():
	at_angle(0.0)
	await frames()
	picker.tip_style = style
	picker.indicator_layer = add(IndicatorLayer.new())
	await frames()
	equal([layer.get_indicator_count(), picker.indicator_layer.get_indicators()[0].style], [0, style])
	picker.indicator_layer.free()
	await frames()
	equal(layer.get_indicators(), [picker.get_tip()])
	layer.clear()
	await frames()
	check(picker.get_tip().is_valid())
	picker.tip_needs_lock = true
	await frames()
	check(picker.get_tip() == null and picker.lock() and picker.get_tip() != null)
	picker.show_tip = false
	await frames()
	equal(layer.get_indicator_count(), 0)


func test_it_picks_without_a_layer_and_takes_its_tip_when_it_goes():
	var node = at_angle(0.0)
	await frames()
	picker.free()
	equal(layer.get_indicator_count(), 0)
	layer.free()
	picker = add(FocusPicker.new())
	equal([await picked(), picker.get_tip()], [node, null])


func test_the_label_is_translated_only_once():
	at_angle(0.0, 2.0, {focus_label = "Coin"})
	translate_into_french({"Coin": "Piece", "Piece": "Un morceau de quelque chose"})
	await frames(2)
	near(picker.get_tip().get_screen_rect().size.x, ThemeDB.fallback_font.get_string_size("Piece").x, 12.0)


func test_a_nameplate_makes_way_for_the_default_tip():
	var guard = focusable(box_at(Vector3(0, 0, -3), Vector3(1, 1, 0)), {focus_label = "Talk"})
	with(style, {overlap_mode = IndicatorStyle.OVERLAP_DISPLACE, world_offset = Vector3(0, 0.6, 0)})
	var nameplate = with(layer.add_indicator(guard), {text = "Guard"})
	await frames(30)
	var tip = picker.get_tip()
	near(tip.get_screen_position(), Vector2(640, 292))
	check(nameplate.is_shown() and not nameplate.get_screen_rect().intersects(tip.get_screen_rect()))


func test_the_default_tip_steps_out_from_under_a_large_panel():
	var panel = add(with(Control.new(), {position = Vector2(440, 150), size = Vector2(400, 300)}))
	layer.keep_out.append(panel)
	focusable(box_at(Vector3(0, 0, -3), Vector3(1, 1, 0)))
	await frames(30)
	check(picker.get_tip().is_shown() and not picker.get_tip().get_screen_rect().intersects(panel.get_rect()))
