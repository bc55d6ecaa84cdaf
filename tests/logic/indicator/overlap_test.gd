extends "res://tests/support/stage.gd"


func before_each():
	super()
	with(style, {icon_size = Vector2(100, 20), overlap_mode = IndicatorStyle.OVERLAP_DISPLACE})


func pair() -> Array:
	var other = layer.add_indicator_at(behind_pixel(650, 305, 5))
	return [mark(behind_pixel(640, 300), {priority = 1}), other]


func test_the_higher_priority_stays_and_the_other_ends_clear():
	var handles = pair()
	await frames(30)
	near(handles[0].get_screen_position(), Vector2(640, 300))
	check(
		(
			handles[1].is_shown()
			and not handles[1].get_screen_rect().intersects(handles[0].get_screen_rect().grow(4))
		)
	)
	near(handles[1].get_screen_position(), Vector2(650, 325), 0.1, "by the shortest way")


func test_one_that_would_move_too_far_is_hidden():
	style.max_displacement = 10
	equal(pair().map(func(handle): return handle.is_shown()), [true, false])


func test_allow_takes_no_part():
	style.overlap_mode = IndicatorStyle.OVERLAP_HIDE
	mark(P, {priority = 5, style = IndicatorStyle.new()})
	check(mark(P).is_shown())
	check(not mark(P).is_shown())


func test_a_cluster_counts_its_members_and_comes_apart():
	style.overlap_mode = IndicatorStyle.OVERLAP_CLUSTER
	var handles = range(5).map(func(index): return mark(behind_pixel(600 + index, 300)))
	equal(handles.map(func(handle): return handle.get_cluster_size()), [5, 1, 1, 1, 1])
	handles[4].world_position = behind_pixel(100, 100)
	await frames()
	check(handles[4].is_shown() and handles[0].get_cluster_size() == 4)


func test_markers_stay_off_a_control_only_while_it_is_visible():
	var minimap = add(with(Control.new(), {position = Vector2(1100, 260), size = Vector2(180, 200)}))
	var gone = add(Control.new())
	layer.keep_out.append(minimap)
	layer.keep_out.append_array([null, gone])
	gone.free()
	var clamped = mark(Vector3(5, 0, 5), {style = with(IndicatorStyle.new(), {clamp_to_screen = true})})
	var managed = mark(behind_pixel(1180, 270))
	var unmanaged = mark(behind_pixel(1180, 400), {style = IndicatorStyle.new()})
	var covers = func(handle):
		return handle.is_shown() and handle.get_screen_rect().intersects(minimap.get_rect())
	check(clamped.is_shown() and managed.is_shown())
	equal([clamped, managed, unmanaged].map(covers), [false, false, true])
	minimap.hide()
	await frames(30)
	equal([clamped, managed, unmanaged].map(covers), [true, true, true])


func test_keep_out_takes_an_untyped_array_and_controls_of_other_canvases():
	var canvas = add(with(CanvasLayer.new(), {scale = Vector2(2, 2)}))
	layer.set(
		"keep_out",
		[add(with(Control.new(), {position = Vector2(300, 150), size = Vector2(100, 30)}), canvas)]
	)
	style.overlap_mode = IndicatorStyle.OVERLAP_HIDE
	equal([mark(P).is_shown(), mark(behind_pixel(350, 160)).is_shown()], [false, true])
	check(layer.keep_out.is_typed())


func test_max_shown():
	layer.max_shown = 2
	var depths = [30, 10, 40, 20]
	var handles = range(4).map(func(index): return mark(behind_pixel(200 + index * 200, 300, depths[index])))
	handles[2].priority = 1
	layer.advance(STEP)
	equal(handles.map(func(handle): return handle.is_shown()), [false, true, true, false])


func test_a_count_does_not_flicker_beside_a_keep_out_area():
	with(style, {overlap_mode = IndicatorStyle.OVERLAP_CLUSTER, overlap_padding = 0.0})
	style.icon_size = Vector2(24, 24)
	layer.keep_out.append(add(with(Control.new(), {position = Vector2(635, 0), size = Vector2(99, 720)})))
	var leader = mark(behind_pixel(600, 300))
	var barred = mark(behind_pixel(628.2, 300))
	for x in [627.8, 628.2, 627.8]:
		barred.world_position = behind_pixel(x, 300)
		layer.advance(STEP)
		equal(leader.get_cluster_size(), 1)


func test_a_freed_keep_out_control_reads_as_null_so_that_the_layer_can_be_copied():
	for is_read_only in [false, true]:
		var controls: Array[Control] = [add(Control.new()), add(Control.new())]
		if is_read_only:
			controls.make_read_only()
		layer.keep_out = controls
		controls[0].free()
		# The engine follows a freed element's pointer when it copies a node.
		if equal(layer.keep_out, [null, controls[1]]):
			equal(add(layer.duplicate()).keep_out, [null, controls[1]])


func test_a_copied_hud_keeps_out_of_its_own_minimap():
	var hud = add(Control.new())
	var minimap = add(with(Control.new(), {name = "Minimap"}), hud)
	var original = add(with(IndicatorLayer.new(), {name = "Layer"}), hud)
	original.keep_out.append(minimap)
	var copy = add(hud.duplicate())
	equal([original.keep_out, copy.get_node("Layer").keep_out], [[minimap], [copy.get_node("Minimap")]])


func test_a_cluster_marker_under_a_winner_of_another_mode_is_hidden_and_not_counted():
	var nameplate = mark(P, {priority = 1})
	var coin = mark(P, {style = with(IndicatorStyle.new(), {overlap_mode = IndicatorStyle.OVERLAP_CLUSTER})})
	equal([nameplate.get_cluster_size(), nameplate.is_shown(), coin.is_shown()], [1, true, false])
