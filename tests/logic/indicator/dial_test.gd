extends "res://tests/support/stage.gd"
## The compass is 360 wide for 180°, and the radar has 2 px to a metre.

## From the end of a compass to the middle of an icon that waits there, which leaves room for its arrow.
const END_ROOM = 21.48

var compass: IndicatorCompass
var radar: IndicatorRadar
var ring: IndicatorRing


func before_each():
	super()
	style.views = 15
	compass = add(with(IndicatorCompass.new(), {size = Vector2(360, 50)}))
	radar = add(with(IndicatorRadar.new(), {size = Vector2(200, 200)}))
	ring = add(with(IndicatorRing.new(), {size = Vector2(400, 300)}))


## Clockwise from north.
func at_bearing(degrees: float, distance := 20.0) -> Vector3:
	return Vector3(sin(deg_to_rad(degrees)), 0, -cos(deg_to_rad(degrees))) * distance


func shown_on(handle: IndicatorHandle) -> Array:
	layer.advance(STEP)
	return [compass, radar, ring].map(func(dial): return dial.is_indicator_shown(handle))


func test_a_bearing_is_the_same_at_any_pitch_and_roll():
	var handle = mark(at_bearing(70) + Vector3.UP * 30)
	for turn in [[0, 0], [60, 0], [-80, 135], [30, 180], [-89, 0], [-90, 0], [90, 0]]:
		camera.rotation_degrees = Vector3(turn[0], -40, turn[1])
		layer.advance(STEP)
		near(compass.get_indicator_position(handle), Vector2(240, 15), 0.01, str(turn))
		near(radar.get_indicator_position(handle), Vector2(120, 100 - 20 * sqrt(3)), 0.01, str(turn))
		near(ring.get_indicator_position(handle), Vector2(260, 150 - 60 * sqrt(3)), 0.01, str(turn))


func test_a_camera_that_trembles_straight_down_keeps_its_heading():
	var handle = mark(at_bearing(0))
	for way in 8:
		camera.rotation_degrees = Vector3(-90, 0, 0)
		camera.rotate(Vector3.RIGHT.rotated(Vector3.UP, way * PI / 4), deg_to_rad(1))
		layer.advance(STEP)
		near(compass.get_indicator_position(handle).x, 180.0, 0.1)


func test_bearings_are_from_the_distance_origin():
	layer.distance_origin = node_at(Vector3(10, 0, -20))
	var handle = mark(Vector3(0, 0, -30))
	near(compass.get_indicator_position(handle).x, 90.0, 0.01)
	near(radar.get_indicator_position(handle), Vector2(80, 80), 0.01)


func test_a_marker_out_of_range_waits_at_the_edge_only_if_it_clamps():
	var handle = mark(at_bearing(-135, 200))
	equal(shown_on(handle), [false, false, true])
	style.clamp_to_screen = true
	equal(shown_on(handle), [true, true, true])
	near(compass.get_indicator_position(handle).x, END_ROOM, 0.01)
	near(radar.get_indicator_position(handle), Vector2(100, 100) + Vector2(-1, 1) * 100 / sqrt(2), 0.01)
	with(radar, {shape = IndicatorRadar.SHAPE_RECT, size = Vector2(300, 200)})
	layer.advance(STEP)
	near(radar.get_indicator_position(handle), Vector2(50, 200), 0.01)


func test_a_marker_dead_behind_keeps_its_end_of_the_compass():
	style.clamp_to_screen = true
	var handle = mark(at_bearing(170))
	for step in [[179.5, 360.0], [180.5, 360.0], [179.0, 360.0], [190.0, 0.0]]:
		handle.world_position = at_bearing(step[0])
		layer.advance(STEP)
		near(compass.get_indicator_position(handle).x, clampf(step[1], END_ROOM, 360 - END_ROOM), 0.01)


func test_a_radar_that_does_not_rotate_has_north_up():
	camera.rotation_degrees.y = 77
	with(radar, {rotates = false})
	var handle = mark(at_bearing(-90))
	near(radar.get_indicator_position(handle), Vector2(60, 100), 0.01)
	# A yaw of 90° faces -X.
	radar.north = PI / 2
	layer.advance(STEP)
	near(radar.get_indicator_position(handle), Vector2(100, 60), 0.01)


func test_views_choose_where_a_marker_shows():
	var handle = mark(P)
	for views in 16:
		style.views = views
		equal(shown_on(handle), [views & 2 != 0, views & 4 != 0, views & 8 != 0])
		equal(handle.is_shown(), views & 1 != 0)
	style.views = IndicatorStyle.VIEW_RADAR
	layer.max_shown = 1
	check(mark(P * 2, {style = IndicatorStyle.new()}).is_shown(), "the nearer is not on the screen")


func test_dials_obey_visibility_and_distance_and_ignore_the_screens_fate():
	with(style, {overlap_mode = IndicatorStyle.OVERLAP_HIDE})
	var target = node_at(P * 2)
	mark(P)
	var handle = mark(target)
	check(not handle.is_shown())
	equal(shown_on(handle), [true, true, true])
	with(style, {occlusion_enabled = true, occluded_alpha = 0.0})
	equal(shown_on(handle), [true, true, true])
	for change in [
		[target, "visible", false],
		[handle, "visible", false],
		[style, "max_distance", 15.0],
		[style, "min_distance", 25.0]
	]:
		var before = change[0].get(change[1])
		change[0].set(change[1], change[2])
		equal(shown_on(handle), [false, false, false], change[1])
		change[0].set(change[1], before)
		equal(shown_on(handle), [true, true, true], change[1])
	handle.remove()
	equal(shown_on(handle), [false, false, false])
	check(not compass.is_indicator_shown(null))


func test_a_focus_tip_is_only_on_the_screen():
	var picker = add(with(FocusPicker.new(), {tip_style = style}))
	box_at(Vector3(0, 0, -2)).add_to_group(&"focusable")
	await frames(3)
	check(picker.get_tip().is_shown())
	equal(shown_on(picker.get_tip()), [false, false, false])


func test_they_follow_the_frames_camera_while_paused_too():
	var handle = mark(at_bearing(0))
	get_tree().paused = true
	camera.rotation_degrees.y = 10
	await frames()
	near(compass.get_indicator_position(handle).x, 200.0, 0.01)


func test_each_players_dial_finds_its_own_layer():
	var target = add(with(Indicator3D.new(), {position = at_bearing(0)}))
	var players = [-30, 45].map(_add_player)
	await frames(2)
	near(players[0][1].get_indicator_position(target.get_handle(players[0][0])).x, 120.0, 0.01)
	near(players[1][1].get_indicator_position(target.get_handle(players[1][0])).x, 270.0, 0.01)
	check(not players[0][1].is_indicator_shown(target.get_handle(players[1][0])))
	compass.indicator_layer = players[1][0]
	await frames()
	near(compass.get_indicator_position(target.get_handle(players[1][0])).x, 270.0, 0.01)
	check(not compass.is_indicator_shown(target.get_handle(layer)))
	players[1][0].get_parent().free()
	await frames()
	equal(compass.indicator_layer, null)
	check(compass.is_indicator_shown(target.get_handle(layer)), "a freed layer is an unset one")


func test_with_no_layer_each_warns_once_and_takes_one_that_comes():
	layer.free()
	for type in ["Compass", "Radar", "Ring"]:
		expect_log("Indicator%s.indicator_layer: There is no IndicatorLayer" % type)
	await frames(10)
	layer = add(IndicatorLayer.new())
	check(compass.is_indicator_shown(mark(P)))


func test_a_wrong_format_that_only_a_compass_uses_gets_one_error():
	style.distance_format = "%s and %s"
	expect_log("IndicatorStyle.distance_format")
	var handle = mark(P)
	await frames(5)
	check(compass.is_indicator_shown(handle))


func test_a_panel_may_free_its_dial_and_the_layer():
	var panel = script_of("extends StyleBox\nvar act\nfunc _draw(_item, _rect): act.call()").new()
	var doomed = [compass, radar, ring, layer]
	panel.act = func(): doomed.map(func(node): node.free())
	compass.add_theme_stylebox_override("panel", panel)
	layer.add_indicator_at(P)
	await frames(3)
	check(not is_instance_valid(layer))


func _add_player(yaw: float) -> Array:
	var view = add(with(SubViewport.new(), {size = Vector2i(640, 720)}))
	add(with(make_camera(), {rotation_degrees = Vector3(0, yaw, 0)}), view)
	return [
		add(IndicatorLayer.new(), view), add(with(IndicatorCompass.new(), {size = Vector2(360, 50)}), view)
	]
