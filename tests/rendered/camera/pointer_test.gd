extends "res://tests/suite.gd"
## A headless display has no pointer to capture.

const Props := preload("res://tests/support/course_props.gd")
const Events := preload("res://tests/logic/camera/events.gd")

var camera: ShoulderChaseCamera


func before_each():
	skip_without_free_capture()
	camera = Props.camera(Props.player(self))
	await frames()


## Everything that makes the camera let go, each with what undoes it.
func _releases() -> Dictionary:
	var player = camera.get_parent()
	var other = add(Camera3D.new())
	return {
		cancel = [Events.tap.bind(KEY_ESCAPE), Callable()],
		pause = [get_tree().set_pause.bind(true), get_tree().set_pause.bind(false)],
		exit = [player.remove_child.bind(camera), player.add_child.bind(camera)],
		other_camera = [other.make_current, Callable()],
		disabled = [camera.set_input_enabled.bind(false), camera.set_input_enabled.bind(true)],
		mode = [camera.set_mouse_look.bind(2), camera.set_mouse_look.bind(0)],
	}


func _prove_releases(before: Input.MouseMode) -> void:
	var releases = _releases()
	for cause in releases:
		camera.make_current()
		Input.mouse_mode = before
		Events.click()
		equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED, "before " + cause)
		releases[cause][0].call()
		await frames()
		equal(Input.mouse_mode, before, cause)
		if releases[cause][1]:
			releases[cause][1].call()


func test_it_frees_its_own_capture():
	await _prove_releases(Input.MOUSE_MODE_VISIBLE)


func test_it_puts_back_the_mode_that_it_found():
	await _prove_releases(Input.MOUSE_MODE_HIDDEN)


func test_it_never_frees_the_games_capture():
	await _prove_releases(Input.MOUSE_MODE_CAPTURED)


func test_a_capture_that_the_game_frees_and_takes_again_is_the_games():
	Events.click()
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	await frames()
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	camera.free()
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)


func test_freeing_the_camera_frees_the_pointer():
	Events.click()
	camera.free()
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)


func test_it_comes_back_after_whatever_stopped_play_if_it_was_captured_before():
	var releases = _releases()
	releases.other_camera[1] = camera.make_current
	for cause in ["pause", "exit", "other_camera", "disabled"]:
		for was_captured in [false, true]:
			Events.click()
			if not was_captured:
				Events.tap(KEY_ESCAPE)
				await frames(40)
			for act in releases[cause]:
				act.call()
				await frames(3)
			equal(Input.mouse_mode == Input.MOUSE_MODE_CAPTURED, was_captured, cause)


func test_it_comes_back_after_a_menu_that_escape_opened():
	Events.click()
	Events.tap(KEY_ESCAPE)
	get_tree().paused = true
	await frames(40)
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)
	get_tree().paused = false
	await frames()
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)


func test_it_comes_back_for_a_player_who_respawns_and_not_for_a_title_screen():
	Events.click()
	for case in [[self, Input.MOUSE_MODE_CAPTURED], [add(Node3D.new()), Input.MOUSE_MODE_VISIBLE]]:
		camera.get_parent().free()
		await frames(40)
		equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)
		camera = Props.camera(Props.player(case[0]))
		await frames(2)
		equal(Input.mouse_mode, case[1])


func test_it_stays_under_a_fixed_camera():
	Events.click()
	camera.fixed_camera = add(Camera3D.new())
	await frames(40)
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)
	Events.tap(KEY_ESCAPE)
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)


func test_a_crosshair_does_not_stop_a_captured_mouse_unless_it_uses_it():
	Events.click()
	var crosshair = add(ColorRect.new())
	crosshair.set_anchors_preset(Control.PRESET_FULL_RECT)
	Events.move(Vector2.ZERO)
	Events.move(Vector2(100, 0))
	Events.click(MOUSE_BUTTON_WHEEL_UP)
	near(Vector2(camera.yaw, camera.distance), Vector2(-0.2, 4.5))
	var menu = add(Events.Menu.new())
	Events.move(Vector2(100, 0))
	menu.free()
	crosshair.free()
	var wheel = Events.panel(self, get_viewport().get_visible_rect())
	wheel.gui_input.connect(wheel.accept_event.unbind(1))
	for move in 3:
		Events.move(Vector2(100, 0))
	near(camera.yaw, -0.2, 0.001, "a menu and a weapon wheel")


func test_only_the_two_capture_modes_turn_with_the_games_capture():
	for mode in 4:
		camera.mouse_look = mode
		camera.yaw = 0.0
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		Events.move(Vector2(100, 0))
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
		Events.move(Vector2(100, 0))
		near(camera.yaw, -0.2 if mode < 2 else 0.0, 0.001, "mode %d" % mode)


func test_only_capture_mode_captures():
	for mode in [1, 2, 3]:
		camera.mouse_look = mode
		Events.click(MOUSE_BUTTON_RIGHT)
		equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)


func test_a_capture_that_a_blend_ended_comes_back_and_no_other():
	var shot = add(Camera3D.new())
	for is_captured in [false, true]:
		if is_captured:
			Events.click()
		camera.blend_to(shot, 0.1)
		await camera.blend_finished
		equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)
		await frames(2)
		camera.blend_from(shot, 0.1)
		await camera.blend_finished
		equal(Input.mouse_mode == Input.MOUSE_MODE_CAPTURED, is_captured)


func test_a_capture_goes_along_with_a_blend_between_chase_cameras():
	var second = Props.camera(Props.player(self, Vector3.RIGHT * 5.0))
	Events.click()
	camera.blend_to(second, 0.1)
	await frames(10)
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)
	camera.blend_from(second, 0.1)
	await frames(10)
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)
	Events.tap(KEY_ESCAPE)
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)


## The window hears of the pointer, and takes in waiting events, from inside a change of the mouse's mode.
func test_events_may_arrive_while_the_pointer_is_taken_or_freed():
	if skip_if(OS.has_feature("windows"), "only X11 sends events from inside that change"):
		return
	var shot = add(Camera3D.new())
	var calls = [0]
	var call_back = func():
		calls[0] += 1
		camera.yaw += 0.1
		Events.move(Vector2.ONE)
	get_window().mouse_entered.connect(call_back)
	var leave = get_window().notification.bind(NOTIFICATION_WM_MOUSE_EXIT)
	for change in [
		Events.click,
		camera.blend_to.bind(shot, 0.0),
		camera.blend_from.bind(shot, 0.0),
		Events.tap.bind(KEY_ESCAPE)
	]:
		DisplayServer.warp_mouse(Vector2i(-50, -50))
		await frames(3)
		leave.call()
		change.call()
		await frames(3)
	get_window().mouse_entered.disconnect(call_back)
	check(calls[0] > 0)
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)
