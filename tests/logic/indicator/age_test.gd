extends "res://tests/support/stage.gd"
## A style's lifetime, age curves and drift.


func before_each():
	super()
	layer.auto_update = false


func ramp() -> Curve:
	var curve = with(Curve.new(), {max_value = 3.0})
	curve.add_point(Vector2(0, 1), 0, 2)
	curve.add_point(Vector2(1, 3), 2, 0)
	return curve


## The second update shows the age that the first has brought.
func wait(seconds: float):
	layer.advance(seconds)
	layer.advance(0.0)


func test_the_curve_and_the_drift_follow_each_markers_own_age():
	with(style, {age_scale_curve = ramp(), age_time = 2.0, drift = Vector2(10, -40)})
	wait(100.0)
	var handle = layer.add_indicator_at(P)
	wait(0.5)
	near(handle.get_screen_rect().size, Vector2(36, 36), 0.01)
	near(handle.get_screen_position(), P_ON_SCREEN + Vector2(5, -20), 0.01)
	wait(2.5)
	near(handle.get_screen_rect().size, Vector2(72, 72), 0.01)
	near(handle.get_screen_position(), P_ON_SCREEN + Vector2(30, -120), 0.01)
	style.age_loop = true
	wait(0.0)
	near(handle.get_screen_rect().size, Vector2(48, 48), 0.01)
	near(handle.get_screen_position(), P_ON_SCREEN + Vector2(10, -40), 0.01)


func test_a_clamped_marker_does_not_drift_out_of_the_layer():
	with(style, {clamp_to_screen = true, show_arrow = false, drift = Vector2(0, -1000)})
	var handle = layer.add_indicator_at(P)
	wait(2.0)
	near(handle.get_screen_rect().position.y, 16.0, 0.01)


func test_age_stops_with_the_game():
	style.drift = Vector2(100, 0)
	var handle = layer.add_indicator_at(P)
	get_tree().paused = true
	wait(1.0)
	near(handle.get_screen_position(), P_ON_SCREEN, 0.01)


func test_the_styles_lifetime_is_for_handles_that_set_none():
	style.lifetime = 1.0
	var handles = [0.0, 3.0].map(func(seconds): return with(layer.add_indicator_at(P), {lifetime = seconds}))
	wait(0.75)
	near(handles[0].lifetime, 0.25)
	wait(0.3)
	equal(handles.map(func(handle): return handle.is_valid()), [false, true])


func test_a_lifetime_counts_from_when_the_style_is_given_and_goes_with_it():
	var handle = layer.add_indicator_at(P)
	wait(10.0)
	handle.style = with(IndicatorStyle.new(), {lifetime = 1.0})
	wait(0.9)
	check(handle.is_valid())
	handle.style = null
	wait(10.0)
	check(handle.is_valid())


func test_a_nodes_marker_stays_gone_until_the_node_is_shown_again():
	with(style, {lifetime = 1.0, drift = Vector2(100, 0)})
	var holder = node_at(P)
	var node = add(Indicator3D.new(), holder)
	wait(1.5)
	layer.clear()
	wait(0.1)
	equal(node.get_handle(layer), null)
	equal(layer.get_indicator_count(), 0)
	for shown in [node, holder]:
		shown.hide()
		shown.show()
		wait(0.7)
		equal(layer.get_indicator_count(), 1)
		near(node.get_handle(layer).get_screen_position(), P_ON_SCREEN + Vector2(70, 0), 0.01)


func test_a_new_hud_does_not_play_a_ping_again():
	layer.auto_update = true
	var brief = with(IndicatorStyle.new(), {lifetime = 1.0})
	var ping = add(with(Indicator3D.new(), {style = brief, position = P}))
	await frames(30)
	var second = add(IndicatorLayer.new())
	await frames(15)
	near(ping.get_handle(second).lifetime, 0.25, 0.04, "beside the first")
	layer.free()
	second.free()
	layer = add(IndicatorLayer.new())
	await frames(2)
	near(ping.get_handle(layer).lifetime, 0.22, 0.04, "in its place")
	await frames(20)
	layer.free()
	layer = add(IndicatorLayer.new())
	await frames(2)
	equal(layer.get_indicator_count(), 0)
	ping.hide()
	ping.show()
	await frames()
	near(ping.get_handle(layer).lifetime, 1.0, 0.02)


func test_a_lifetime_of_a_day_counts_true_at_any_frame_rate():
	layer.auto_update = false
	for fps in [30, 144, 1000]:
		var handle = with(layer.add_indicator_at(P), {lifetime = 86400.0})
		for frame in fps * 2:
			layer.advance(1.0 / fps)
		near(handle.lifetime, 86398.0, 0.001, "at %d fps" % fps)
