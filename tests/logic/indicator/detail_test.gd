extends "res://tests/support/stage.gd"
## Levels of detail.

const ICON = Vector2(24, 24)


func before_each():
	super()
	with(style, {show_bar = true, show_distance = true})


func has_detail(handle: IndicatorHandle, at = null) -> bool:
	if at != null:
		handle.world_position = at
	layer.advance(STEP)
	return not handle.get_screen_rect().size.is_equal_approx(ICON)


func test_a_far_marker_is_its_icon_alone_and_that_has_not_moved():
	style.detail_distance = 15.0
	var handle = mark(P, {text = "Guard"})
	check(has_detail(handle))
	check(not has_detail(handle, P * 2))
	near(handle.get_screen_rect(), Rect2(P_ON_SCREEN - ICON / 2, ICON), 0.01)


func test_only_the_chosen_parts_go_and_the_rest_close_up():
	var handle = mark(P, {text = "Guard"})
	var whole = handle.get_screen_rect()
	with(style, {detail_distance = 1.0, detail_parts = IndicatorStyle.PART_BAR})
	layer.advance(STEP)
	near(handle.get_screen_rect(), whole.grow_side(SIDE_BOTTOM, -8), 0.01)
	style.detail_parts = IndicatorStyle.PART_TEXT
	layer.advance(STEP)
	near(handle.get_screen_rect().position.y, P_ON_SCREEN.y - 12, 0.01)
	near(handle.get_screen_rect().end.y, whole.end.y, 0.01)


func test_detail_takes_the_fade_time_to_go_but_a_new_marker_starts_without_it():
	with(style, {detail_distance = 15.0, fade_time = 0.5})
	check(not has_detail(mark(P * 2, {text = "Far"})))
	var handle = mark(P, {text = "Guard"})
	var tall = handle.get_screen_rect().size.y
	handle.world_position = P * 2
	layer.advance(0.25)
	near(handle.get_screen_rect().size.y, (tall + 24) / 2, 0.01)


func test_the_angle_is_from_the_cameras_axis():
	style.detail_angle = deg_to_rad(20)
	camera.rotation_degrees.y = 90
	var handle = mark(Vector3(-10, 10 * tan(deg_to_rad(19)), 0))
	check(has_detail(handle))
	check(not has_detail(handle, Vector3(-10, 0, 10 * tan(deg_to_rad(22)))))


func test_a_clamped_icon_moves_out_to_the_edge():
	with(style, {clamp_to_screen = true, show_arrow = false, detail_when_clamped = false})
	var handle = mark(P, {text = "A rather long name"})
	check(has_detail(handle))
	check(not has_detail(handle, Vector3(50, 0, -10)))
	near(handle.get_screen_position(), Vector2(1280 - 16 - 12, 360), 0.01)


## A marker creeps outward and back, trembling as it goes.
func test_no_limit_flickers():
	var paths = [
		[{detail_distance = 15.0}, func(t): return Vector3(0, 0, -10 - 10 * t)],
		[{detail_angle = 0.3}, func(t): return Vector3(6 * t, 0, -10)],
		[{clamp_to_screen = true, detail_when_clamped = false}, func(t): return Vector3(12 + 8 * t, 0, -10)],
	]
	for path in paths:
		var handle = mark(
			path[1].call(0.0), {text = "A rather long name", style = with(style.duplicate(), path[0])}
		)
		var states = [true]
		for step in 800:
			var state = has_detail(handle, path[1].call(1 - absf(step / 400.0 - 1) + 0.005 * (step % 2)))
			if state != states[-1]:
				states.append(state)
		equal(states, [true, false, true], str(path[0]))


func test_far_markers_give_up_their_room_to_others():
	with(style, {overlap_mode = IndicatorStyle.OVERLAP_HIDE})
	var handles = [600, 640].map(func(x): return mark(behind_pixel(x, 300), {text = "A long name"}))
	check(not handles[1].is_shown())
	style.detail_distance = 5.0
	layer.advance(STEP)
	check(handles[0].is_shown() and handles[1].is_shown())
