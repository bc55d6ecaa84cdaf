extends "res://tests/logic/arena/play.gd"
## The arena in a browser's own time, under a mouse and a keyboard that come through the X server.

## In seconds. Chromium refuses a new capture for over a second after Esc has ended one.
const COOLDOWN = 1.6

var menu: CanvasLayer


func before_each():
	# A software renderer takes seconds over a frame.
	RenderingServer.render_loop_enabled = false
	await open_arena()
	menu = scene.get_node("PauseMenu")
	camera.reset_mode = ShoulderChaseCamera.RESET_OFF
	await real("focus", COOLDOWN)


func real(input: String, seconds := 0.5):
	JavaScriptBridge.eval("ask('input', '%s')" % input)
	await get_tree().create_timer(seconds).timeout


func is_captured() -> bool:
	return JavaScriptBridge.eval("document.pointerLockElement !== null")


## X11 loses the first move after a capture.
func turn_of_a_move() -> float:
	await real("move 1 0")
	var before = camera.yaw
	await real("move 50 0")
	return camera.yaw - before


## An X server has no fingers, so these start in the page.
func finger(type: String, at: Vector2):
	var touch = "new Touch({identifier: 1, target: canvas, clientX: %d, clientY: %d})" % [at.x, at.y]
	var event = "new TouchEvent('%s', {changedTouches: [%s], cancelable: true})" % [type, touch]
	JavaScriptBridge.eval("canvas.dispatchEvent(%s)" % event, true)
	await frames(2)


func test_a_click_captures_and_one_escape_opens_the_menu():
	near(await turn_of_a_move(), 0.0)
	await real("click")
	check(is_captured())
	near(await turn_of_a_move(), -0.1, 0.01)
	await real("key Escape", COOLDOWN)
	check(menu.visible and not is_captured())
	menu.get_node("%Resume").grab_focus()
	await real("key Return")
	check(not menu.visible and is_captured(), "the mouse is back with no click")
	near(await turn_of_a_move(), -0.1, 0.01)


func test_a_pause_frees_a_capture_that_is_granted_late():
	var pause = func(event):
		if event is InputEventMouseButton:
			get_tree().set_pause.call_deferred(true)
	get_window().window_input.connect(pause)
	await real("click", 1.0)
	check(get_tree().paused and not is_captured())
	get_tree().paused = false
	await get_tree().create_timer(0.5).timeout
	check(is_captured(), "it had been asked for")


func test_losing_the_focus_ends_an_aim():
	await real("click")
	await real("mousedown 3")
	check(camera.aiming, "it aims")
	var losses = []
	get_window().focus_exited.connect(func(): losses.append(true))
	# The game stands still behind the new tab, so the page closes that itself.
	JavaScriptBridge.eval("const tab = open(); setTimeout(() => tab.close(), 1000)")
	await get_tree().create_timer(2.0).timeout
	equal([losses.is_empty(), camera.aiming, is_captured()], [false, false, false])
	await real("mouseup 3")


func test_a_finger_turns_the_view_and_presses_a_prompt():
	await finger("touchstart", Vector2(900, 300))
	for step in 5:
		await finger("touchmove", Vector2(920 + step * 20, 300))
	await finger("touchend", Vector2(1000, 300))
	check(camera.yaw < -0.1 and not is_captured(), str(camera.yaw))
	await place(Vector3(2.3, 0, 6))
	await ticks(30)
	var line = interactor.get_tip().get_screen_rect().get_center()
	await finger("touchstart", line)
	await finger("touchend", line)
	equal(scene.get_node("HUD/%Score").text, "1 / 5")
