extends "res://tests/support/stage.gd"


func test_a_new_layer_fills_its_parent_and_ignores_the_mouse():
	near(layer.get_rect(), Rect2(0, 0, 1280, 720))
	equal(layer.mouse_filter, Control.MOUSE_FILTER_IGNORE)
	equal(layer.get_child_count(), 0)


func test_the_layer_keeps_markers_and_lists_them_oldest_first():
	var added = record(layer.indicator_added)
	for text in ["a", "b", "c"]:
		layer.add_indicator_at(P).text = text
	layer.get_indicators()[1].remove()
	equal(layer.get_indicators().map(func(handle): return handle.text), ["a", "c"])
	equal([added.size(), layer.get_indicator_count()], [3, 2])
	layer.clear()
	equal(layer.get_indicator_count(), 0)


func test_a_removal_emits_removed_and_nothing_else():
	style.clamp_to_screen = true
	var handle = mark(-P)
	var heard = [handle.removed, handle.shown_changed, handle.clamped_changed, handle.changed].map(record)
	var from_layer = record(layer.indicator_removed)
	handle.remove()
	check(not handle.is_valid() and not handle.is_shown())
	handle.remove()
	handle.text = "harmless"
	await frames(15)
	equal(heard, [[[]], [], [], []])
	equal(from_layer, [[handle]])


func test_a_marker_follows_its_targets_fate():
	var parent = node_at(Vector3.ZERO)
	var target = node_at(P, parent)
	var handle = mark(target)
	var shown = record(handle.shown_changed)
	for change in [parent.hide, parent.show, remove_child.bind(parent), add_child.bind(parent)]:
		change.call()
		await frames()
	equal(shown, [[false], [true], [false], [true]])
	target.free()
	equal(handle.target, null)
	await frames()
	check(not handle.is_valid())


func test_a_target_can_be_changed_for_another_or_for_a_place():
	var handle = mark(node_at(Vector3(0, 0, -5)), {world_position = P})
	near(handle.get_screen_position(), CENTRE)
	handle.target = null
	layer.advance(STEP)
	near(handle.get_screen_position(), P_ON_SCREEN)
	handle.target = node_at(Vector3(-2, 1, -10))
	layer.advance(STEP)
	near(handle.get_screen_position(), Vector2(568, 324))


func test_signals_come_once_for_each_change():
	style.clamp_to_screen = true
	var handle = mark(P)
	var heard = [handle.clamped_changed, handle.shown_changed, handle.changed].map(record)
	for values in [{world_position = -P}, {world_position = -P}, {world_position = P}, {visible = false}]:
		with(handle, values)
		await frames(2)
	equal(heard, [[[true], [false]], [[false]], [[], [], []]])


func test_lifetime_counts_unpaused_time():
	var handle = mark(P)
	handle.lifetime = 0.5
	await frames(15)
	near(handle.lifetime, 0.25)
	get_tree().paused = true
	await frames(30)
	get_tree().paused = false
	await frames(14)
	check(handle.is_valid())
	await frames()
	check(not handle.is_valid())


func test_a_freed_layers_handles_are_invalid_and_harmless():
	var handle = mark(P)
	layer.free()
	handle.text = "Still here"
	handle.remove()
	equal([handle.is_valid(), handle.get_screen_position(), handle.get_widget()], [false, Vector2.ZERO, null])


func test_a_null_or_freed_target_gets_one_error():
	expect_log("IndicatorLayer.add_indicator: the target is null")
	var freed: Node3D = Node3D.new()
	freed.free()
	equal(
		[layer.add_indicator(null), layer.add_indicator(freed), layer.get_indicator_count()], [null, null, 0]
	)


func test_each_kind_of_wrong_target_gets_its_own_error():
	expect_log("the target is null")
	expect_log("use add_indicator_at()), but its type is Vector3")
	expect_log("must be a Node3D, but its type is Control")
	expect_log("must be a Node3D, but its type is Resource")
	var wrong = [null, Vector3.ONE, add(Control.new()), Resource.new()]
	for target in wrong + wrong:
		equal(layer.add_indicator(target), null)


func test_styles_are_shared_and_changes_show_at_the_next_update():
	var own = IndicatorStyle.new()
	var handles = [mark(P), mark(P), mark(P, {style = own})]
	var widths = func(): return handles.map(func(handle): return handle.get_screen_rect().size.x)
	style.icon_size = Vector2(40, 40)
	layer.advance(STEP)
	equal(widths.call(), [40.0, 40.0, 24.0])
	own.scale = 2.0
	layer.default_style = null
	layer.advance(STEP)
	equal(widths.call(), [24.0, 24.0, 48.0])


func test_text_is_translated_as_the_language_changes():
	var handle = mark(P, {text = "Key"})
	var width = handle.get_screen_rect().size.x
	translate_into_french({"Key": "Une très longue clé"})
	await frames()
	near(handle.get_screen_rect().size.x, ThemeDB.fallback_font.get_string_size("Une très longue clé").x, 2.0)
	layer.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	await frames()
	near(handle.get_screen_rect().size.x, width)


func test_text_follows_label_settings_and_the_theme():
	var handle = mark(P, {text = "Guard"})
	var width_at = func(size): return ThemeDB.fallback_font.get_string_size("Guard", 0, -1, size).x
	layer.theme = with(Theme.new(), {default_font_size = 40})
	await frames()
	near(handle.get_screen_rect().size.x, width_at.call(40), 2.0)
	style.label_settings = LabelSettings.new()
	await frames()
	style.label_settings.font_size = 30
	await frames()
	near(handle.get_screen_rect().size.x, width_at.call(30), 2.0)


func test_the_distance_is_formatted_and_a_bad_format_gets_one_error():
	with(style, {show_icon = false, show_distance = true, distance_format = "%.2f metres"})
	var handle = mark(Vector3(0, 0, -9.996))
	var width_of = func(text): return ThemeDB.fallback_font.get_string_size(text).x
	near(handle.get_screen_rect().size.x, width_of.call("10.00 metres"), 2.0)
	expect_log("IndicatorStyle.distance_format")
	for format in ["%d of %d", "%999999999d", "no number"]:
		style.distance_format = format
		await frames(3)
		near(handle.get_screen_rect().size.x, width_of.call("10 m"), 2.0)


func test_a_distance_reads_to_the_last_digit_of_its_format():
	with(style, {show_icon = false, show_distance = true, distance_format = "%.1f"})
	var handle = mark(Vector3(0, 0, -9.94))
	for case in [[9.94, "9.9"], [9.96, "10.0"], [9.94, "9.9"], [99.96, "100.0"]]:
		handle.world_position.z = -case[0]
		layer.advance(STEP)
		near(handle.get_screen_rect().size.x, ThemeDB.fallback_font.get_string_size(case[1]).x, 2.0)


func test_targets_that_leave_the_tree_are_noticed_whenever_they_do():
	var targets = range(3000).map(func(_index): return node_at(P))
	var handles = targets.map(layer.add_indicator)
	await frames(3)
	# This comes after the tree has told of the node, and while it is still inside.
	child_exiting_tree.connect(layer.advance.bind(0.0).unbind(1), CONNECT_ONE_SHOT)
	for index in [7, 1500]:
		remove_child(targets[index])
		await frames(3)
		check(not handles[index].is_shown())
	equal(handles.filter(func(handle): return handle.is_shown()).size(), 2998)
	add_child(targets[7])
	targets[1500].free()
	await frames()
	equal([handles[7].is_shown(), handles[1500].is_valid()], [true, false])


func test_a_handler_may_drop_the_last_reference_to_the_handle_being_written():
	var held = [mark(P)]
	var id = held[0].get_instance_id()
	held[0].changed.connect(func(): held.pop_back().remove())
	instance_from_id(id).value = 0.5
	await frames()
	check(not is_instance_id_valid(id))
