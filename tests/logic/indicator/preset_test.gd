extends "res://tests/support/stage.gd"

const FOLDER = "res://addons/sightline/presets/"

var hud: CanvasLayer


func before_each():
	camera = add(make_camera())
	hud = add(load(FOLDER + "hud.tscn").instantiate())
	layer = hud.get_node("IndicatorLayer")


func preset(title: String) -> IndicatorStyle:
	return load(FOLDER + title + ".tres")


func test_each_preset_shows_where_it_should_with_no_script():
	var places = {
		nameplate = [true, false, true, false],
		boss = [true, false, true, false],
		objective = [true, true, true, false],
		prompt = [true, false, false, false],
		lock_on = [true, false, false, false],
		ping = [true, true, true, false],
		damage_number = [true, false, false, false],
		damage_direction = [false, false, false, true],
	}
	for title in places:
		var thing = box_at(P)
		var node = add(with(Indicator3D.new(), {style = preset(title), text = "Thing"}), thing)
		await ticks(3)
		var handle = node.get_handle(layer)
		var on_dials = hud.get_children().slice(1).map(func(dial): return dial.is_indicator_shown(handle))
		equal([handle.is_shown()] + on_dials, places[title], title)
		layer.advance(10.0)
		equal(handle.is_valid(), not title in ["ping", "damage_number", "damage_direction"], title)
		thing.free()


func test_a_nameplate_is_over_the_head_of_a_character_of_any_height():
	for height in [0.4, 1.8, 6.0]:
		var body = node_at(Vector3(0, -2, -10))
		box_at(Vector3.UP * height / 2, Vector3(0.1, height, 0.1), body)
		var node = add(with(Indicator3D.new(), {style = preset("nameplate"), text = "Guard"}), body)
		await ticks(3)
		var gap = pixel_of(Vector3(0, height - 2, -10)).y - node.get_handle(layer).get_screen_rect().end.y
		check(gap > 2 and gap < 14, "%s px over %s m" % [gap, height])
		body.free()


func test_a_far_nameplate_is_a_small_bar():
	var plates = [10, 35].map(
		func(depth): return mark(box_at(Vector3(0, 0, -depth)), {style = preset("nameplate"), text = "Guard"})
	)
	check(plates[0].get_screen_rect().size.y > 25)
	check(plates[1].is_shown() and plates[1].get_screen_rect().size.y < 8)


func test_a_damage_number_pops_and_rises():
	var number = mark(P, {style = preset("damage_number"), text = "25"})
	var first = number.get_screen_rect()
	await frames(4)
	check(number.get_screen_rect().size.y > first.size.y * 1.3)
	await frames(26)
	near(number.get_screen_rect().size, first.size, 0.1)
	check(number.get_screen_position().y < P_ON_SCREEN.y - 20)


func test_the_huds_parts_keep_clear_of_each_other_at_any_size():
	var objective = with(layer.add_indicator_at(P), {style = preset("objective"), text = "Gate"})
	for size in [Vector2i(1280, 720), Vector2i(640, 720), Vector2i(1280, 400), Vector2i(3840, 2160)]:
		get_window().size = size
		await frames(2)
		var rects = hud.get_children().slice(1).map(func(dial): return dial.get_global_rect())
		for index in 3:
			check(Rect2(Vector2.ZERO, size).encloses(rects[index]), str(size))
			check(not rects[index].intersects(rects[index - 1]), str(size))
		near(rects[2].get_center(), Vector2(size) / 2)
		for turn in 24:
			objective.world_position = Vector3(30, 0, 1).rotated(Vector3.BACK, turn * TAU / 24)
			layer.advance(1.0)
			check(objective.is_shown() and not rects.slice(0, 2).any(objective.get_screen_rect().intersects))


func test_a_scene_finds_a_preset_and_its_icon_by_uid():
	for file in DirAccess.get_files_at(FOLDER):
		check(ResourceLoader.get_resource_uid(FOLDER + file) != ResourceUID.INVALID_ID, file)
		for needed in ResourceLoader.get_dependencies(FOLDER + file):
			equal(
				ResourceUID.get_id_path(ResourceUID.text_to_id(needed.get_slice("::", 0))),
				needed.get_slice("::", 2)
			)


func test_in_arabic_the_dials_are_laid_out_as_panels_are():
	if skip_without_complex_text():
		return
	var arabic = with(Translation.new(), {locale = "ar"})
	arabic.add_message("N", "ش")
	TranslationServer.add_translation(arabic)
	TranslationServer.set_locale("ar")
	var mirrored = add(load(FOLDER + "hud.tscn").instantiate())
	var radar = add(IndicatorRadar.new(), mirrored)
	var panel = add(with(Panel.new(), {offset_right = 176.0, offset_bottom = 176.0}), mirrored)
	await frames(2)
	near(mirrored.get_node("IndicatorCompass").get_global_rect(), Rect2(384, 20, 512, 56))
	near(mirrored.get_node("IndicatorRadar").get_global_rect(), Rect2(24, 520, 176, 176))
	near(radar.get_global_rect(), panel.get_global_rect())
	TranslationServer.remove_translation(arabic)
