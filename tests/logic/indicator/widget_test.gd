extends "res://tests/support/stage.gd"

const RECORDER = """extends %s
var calls = []
func _indicator_bound(handle):
	calls.append(["bound", handle, is_inside_tree()])
	%s
func _indicator_unbound(handle):
	calls.append(["unbound", handle, is_inside_tree()])
"""


func use_widget(type := "Button", on_bound := "pass"):
	var root = ClassDB.instantiate(type)
	root.size = Vector2(80, 40)
	root.set_script(script_of(RECORDER % [type, on_bound]))
	style.widget_scene = scene_of(root)


func click(at: Vector2):
	get_viewport().push_input(with(InputEventMouseMotion.new(), {position = at}))
	for is_down in [true, false]:
		var values = {position = at, button_index = MOUSE_BUTTON_LEFT, pressed = is_down}
		get_viewport().push_input(with(InputEventMouseButton.new(), values))


func test_a_widget_sits_on_its_pivot_with_its_scale_and_tint():
	use_widget()
	with(style, {pivot = Vector2(0.5, 1), scale = 2.0})
	var handle = mark(P, {modulate = Color.RED})
	near(handle.get_widget().get_global_rect(), Rect2(712 - 80, 324 - 80, 160, 80))
	near(handle.get_screen_rect(), handle.get_widget().get_global_rect())
	equal(handle.get_widget().modulate, Color.RED)


func test_widgets_exist_only_while_shown_and_are_used_again():
	use_widget()
	equal(mark(-P).get_widget(), null)
	var first = mark(P)
	var widget = first.get_widget()
	first.visible = false
	layer.advance(STEP)
	check(first.get_widget() == null and not widget.is_inside_tree())
	var second = mark(P)
	equal(second.get_widget(), widget)
	equal(widget.calls, [["bound", first, true], ["unbound", first, true], ["bound", second, true]])


func test_a_removed_markers_widget_fades_out():
	use_widget()
	var handle = mark(P)
	var widget = handle.get_widget()
	style.fade_time = 0.2
	handle.remove()
	layer.advance(0.1)
	near(widget.modulate.a, 0.5)
	layer.advance(0.1)
	equal(widget.calls.back()[0], "unbound")


func test_a_widget_that_grows_when_bound_is_clamped_by_its_real_size_at_once():
	use_widget("Label", "text = handle.text")
	with(style, {clamp_to_screen = true, show_arrow = false})
	var long = mark(Vector3(5, 0, 5), {text = "A name that is much wider than eighty pixels"})
	check(long.get_widget().size.x > 200)
	near(long.get_widget().get_global_rect().end.x, 1264.0, 0.6)
	long.remove()
	layer.advance(STEP)
	near(mark(P, {text = "Al"}).get_widget().size.x, 80.0, 0.01, "and shrinks for the next marker")


func test_a_click_goes_to_the_widget_on_top():
	use_widget()
	var handles = [mark(behind_pixel(600, 300, 5)), mark(behind_pixel(610, 300, 10))]
	var presses = handles.map(func(handle): return record(handle.get_widget().pressed))
	click(Vector2(605, 300))
	equal(presses, [[[]], []])
	handles[0].world_position = behind_pixel(600, 300, 20)
	await frames()
	click(Vector2(605, 300))
	equal(presses, [[[]], [[]]])


func test_a_button_may_remove_its_own_marker():
	use_widget("Button", "pressed.connect(handle.remove)")
	var handle = mark(P)
	handle.removed.connect(layer.advance.bind(STEP))
	click(P_ON_SCREEN)
	check(not handle.is_valid())


func test_a_widget_that_is_freed_is_replaced():
	use_widget()
	var handle = mark(P)
	handle.get_widget().free()
	equal(handle.get_widget(), null)
	await frames()
	handle.get_widget().queue_free()
	await frames(2)
	check(handle.get_widget().is_inside_tree())


func test_a_widget_may_do_its_worst_when_bound():
	var layer_path = "get_parent().get_parent()"
	for deed in ["queue_free()", "handle.remove()", layer_path + ".clear()", layer_path + ".advance(1.0)"]:
		use_widget("Button", deed)
		mark(P)
		mark(P)
		await frames(3)
	use_widget()
	check(mark(P).get_widget() != null)


func test_a_widget_may_update_its_layer_while_that_is_being_moved():
	use_widget()
	var added = []
	var add_another = func():
		added.append(with(layer.add_indicator_at(P), {style = style}))
		layer.advance(0.0)
	mark(P).get_widget().tree_entered.connect(add_another)
	layer.reparent(add(CanvasLayer.new()), false)
	await frames()
	check(added[0].get_widget().is_inside_tree())


func test_a_root_that_is_no_control_gets_one_error_and_a_drawn_marker():
	expect_log("has a root of type Node3D, which is not a Control")
	style.widget_scene = scene_of(Node3D.new())
	var handles = [mark(P), mark(P)]
	await frames(3)
	check(handles[0].is_shown() and handles[0].get_widget() == null)
	near(handles[1].get_screen_rect().size, Vector2(24, 24))


func test_changing_the_scene_changes_the_widgets():
	use_widget("Button")
	var handle = mark(P)
	use_widget("Panel")
	await frames()
	check(handle.get_widget() is Panel)
	style.widget_scene = null
	await frames()
	equal([handle.get_widget(), handle.get_screen_rect().size], [null, Vector2(24, 24)])


func test_a_widget_can_be_clicked_in_a_right_to_left_layout():
	use_widget()
	var widget = mark(P).get_widget()
	var presses = record(widget.pressed)
	for direction in [Control.LAYOUT_DIRECTION_RTL, Control.LAYOUT_DIRECTION_LTR]:
		layer.layout_direction = direction
		await frames()
		near(widget.get_global_rect().get_center(), P_ON_SCREEN)
		click(P_ON_SCREEN)
	equal(presses.size(), 2)


func test_a_widget_shrinks_with_its_text():
	use_widget("Label", "text = handle.text")
	var widget = mark(P, {text = "A name that is much wider than eighty pixels"}).get_widget()
	await frames(2)
	widget.text = "Al"
	await frames(3)
	near(widget.get_global_rect(), Rect2(672, 304, 80, 40))


func test_a_pool_and_its_one_error_outlast_the_last_marker():
	expect_log("which is not a Control")
	var broken = with(IndicatorStyle.new(), {widget_scene = scene_of(Node3D.new())})
	use_widget()
	var widgets = []
	for burst in 2:
		mark(P, {style = broken})
		widgets.append(mark(P).get_widget().get_instance_id())
		layer.clear()
		await frames(15)
	equal(widgets[1], widgets[0])


func test_fades_go_on_while_time_is_stopped_and_lifetimes_do_not():
	use_widget()
	var leaving = mark(P)
	var widget = leaving.get_widget()
	Engine.time_scale = 0.0
	await frames(2)
	style.fade_time = 0.01
	leaving.remove()
	var arriving = with(layer.add_indicator_at(P), {lifetime = 0.01})
	for frame in 3:
		OS.delay_msec(10)
		await frames()
	equal(widget.calls[1], ["unbound", leaving, true])
	near(arriving.get_widget().modulate.a, 1.0)
