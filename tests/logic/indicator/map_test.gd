extends "res://tests/support/stage.gd"
## A radar as a map. It has 2 px to a metre.

var radar: IndicatorRadar


func before_each():
	super()
	radar = add(with(IndicatorRadar.new(), {size = Vector2(300, 200), position = Vector2(40, 70)}))


func test_the_conversions_agree_with_the_icons_and_are_not_clamped():
	camera.position = Vector3(5, 2, 5)
	camera.rotation_degrees.y = 90
	near(radar.get_map_position(Vector3(-495, 9, 0)), Vector2(160, -900), 0.01)
	near(radar.get_world_position(Vector2(160, -900)), Vector3(-495, 2, 0), 0.01)
	var handle = mark(P)
	near(radar.get_indicator_position(handle), radar.get_map_position(P), 0.01)


func test_a_centre_pans_it_until_that_is_freed():
	radar.center = node_at(Vector3(100, 7, 0))
	var handle = mark(Vector3(110, 0, -20))
	check(radar.is_indicator_shown(handle))
	near(radar.get_indicator_position(handle), Vector2(170, 60), 0.01)
	near(radar.get_world_position(Vector2(150, 100)), Vector3(100, 7, 0))
	radar.center.free()
	layer.advance(STEP)
	check(not radar.is_indicator_shown(handle))
	near(radar.get_map_position(Vector3.ZERO), Vector2(150, 100))


func test_a_bake_that_cannot_be_done_says_why_and_changes_nothing():
	var causes = {
		"a headless game draws nothing": {},
		"Resolution must be from 2 to 8192, and is 100000": {resolution = 100_000},
		"each side of Size": {size = Vector3(10, 0, 10)},
	}
	for cause in causes:
		var texture = GradientTexture2D.new()
		var map = add(with(with(IndicatorMap3D.new(), {texture = texture}), causes[cause]))
		var baked = record(map.baked)
		expect_log(cause)
		map.bake()
		await frames(3)
		equal([map.texture, baked], [texture, []])


func test_theme_overrides_are_listed_and_saved():
	radar.add_theme_color_override("line_color", Color.RED)
	radar.add_theme_font_size_override("font_size", 30)
	var copy = add(scene_of(radar).instantiate())
	equal([copy.get_theme_color("line_color"), copy.get_theme_font_size("font_size")], [Color.RED, 30])
	check(not copy.has_theme_color_override("background_color"))
