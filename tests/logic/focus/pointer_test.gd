extends "res://tests/support/interaction_stage.gd"

var left: Node3D


func before_each():
	await super()
	with(picker, {aim_mode = FocusPicker.AIM_POINTER, max_angle = 0.001, max_distance = 0.0})
	left = focusable(box_at(behind_pixel(200, 500), Vector3(1, 1, 0.001)))
	await ticks(2)


func after_each():
	super()
	with(get_window(), {content_scale_mode = 0, content_scale_size = Vector2i(1280, 720)})


func under(at: Vector2, of := picker) -> Node3D:
	Events.move(Vector2(5, 0), at)
	await frames(2)
	return of.get_focused()


func test_it_picks_to_the_pixel():
	equal(picker.get_focused(), null, "until the pointer is known")
	# The box is 36 px wide.
	for case in [[183, left], [180, null], [217, left], [220, null]]:
		equal(await under(Vector2(case[0], 500)), case[1], str(case[0]))
	equal(await under(CENTRE), door)


func test_a_position_needs_no_pointer():
	with(picker, {aim_mode = FocusPicker.AIM_POSITION, aim_position = Vector2(200, 500)})
	equal(await under(CENTRE), left)


func test_an_orthographic_camera_under_stretch():
	door.free()
	with(camera, {projection = Camera3D.PROJECTION_ORTHOGONAL, size = 20.0})
	left.position = Vector3(-10, 5, -30)
	for mode in [Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, Window.CONTENT_SCALE_MODE_VIEWPORT]:
		with(get_window(), {content_scale_mode = mode, content_scale_size = Vector2i(640, 360)})
		# A metre is 36 px of the window.
		for case in [[264, left], [258, null], [296, left], [302, null]]:
			equal(await under(Vector2(case[0], 180)), case[1], str([mode, case[0]]))
		with(
			picker,
			{aim_mode = FocusPicker.AIM_POSITION, aim_position = camera.unproject_position(left.position)}
		)
		equal(await picked(), left)
		picker.aim_mode = FocusPicker.AIM_POINTER


func test_each_subviewport_has_the_pointer_only_while_it_is_there():
	picker.free()
	var values = {aim_mode = FocusPicker.AIM_POINTER, max_angle = 0.001, max_distance = 0.0}
	var players = [add_player(0, values), add_player(1, values)]
	players[1].get_viewport().get_parent().stretch_shrink = 2
	left.position = behind_pixel(440, 500)
	await ticks(2)
	for case in [[120, left, null], [760, null, left], [785, null, null]]:
		equal([await under(Vector2(case[0], 500), players[0]), players[1].get_focused()], case.slice(1))


func test_nothing_is_picked_or_clicked_through_the_interface():
	open.action = bind(&"click", [a_click()])
	var panel = Events.panel(self, Rect2(640, 300, 200, 200))
	equal(await under(Vector2(630, 360)), door)
	equal(await under(Vector2(650, 360)), null)
	Events.click(MOUSE_BUTTON_LEFT, Vector2(650, 360))
	equal(opened, [])
	panel.mouse_filter = Control.MOUSE_FILTER_IGNORE
	equal(await under(Vector2(650, 360)), door)
	Events.click(MOUSE_BUTTON_LEFT, Vector2(650, 360))
	equal(opened.size(), 1)


func test_a_tap_uses_what_is_under_the_finger_and_not_what_was_focused():
	open.action = bind(&"click", [a_click()])
	var taken = record(offer(left, {action = &"click"}).activated)
	equal(await under(CENTRE), door)
	for pressed in [true, false]:
		Events.touch(0, pressed, Vector2(200, 500))
	equal([opened.size(), taken.size(), await picked()], [0, 1, left])


func test_what_the_pointer_rests_on_is_focused_when_a_menu_closes():
	for is_paused in [false, true]:
		with(get_window(), {content_scale_mode = 1, content_scale_size = Vector2i(640, 360)})
		equal(await under(CENTRE), door)
		var menu = with(Events.panel(self, Rect2(0, 0, 640, 360)), {process_mode = PROCESS_MODE_ALWAYS})
		get_tree().paused = is_paused
		check(await under(Vector2(200, 500)) != left)
		menu.hide()
		get_tree().paused = false
		equal(await picked(), left)
