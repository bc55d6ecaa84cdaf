extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")
const Events := preload("res://tests/logic/camera/events.gd")

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


## The turn to the right, in pixels' worth, that 10 pixels of motion make.
func _turn(at := Events.MIDDLE) -> int:
	var before = camera.yaw
	Events.move(Vector2(10, 0), at)
	return roundi((before - camera.yaw) / 0.002)


func test_capture_mode_turns_between_a_click_and_cancel():
	equal(_turn(), 0)
	Events.click()
	Events.move(Vector2(100, 50))
	near(Vector2(camera.yaw, camera.pitch), Vector2(-0.2, -0.1))
	Events.tap(KEY_ESCAPE)
	equal(_turn(), 0)


func test_when_captured_mode_does_not_capture():
	camera.mouse_look = ShoulderChaseCamera.MOUSE_LOOK_WHEN_CAPTURED
	Events.click()
	equal(_turn(), 0)


func test_drag_mode_turns_while_its_button_is_held():
	camera.mouse_look = ShoulderChaseCamera.MOUSE_LOOK_DRAG
	for drag_button in [MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE]:
		camera.drag_button = drag_button
		for held in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE]:
			Events.button(held, true)
			equal(_turn(), 10 if held == drag_button else 0)
			Events.button(held, false)
			equal(_turn(), 0)


func test_a_drag_ends_even_if_the_release_is_consumed():
	camera.mouse_look = ShoulderChaseCamera.MOUSE_LOOK_DRAG
	Events.button(MOUSE_BUTTON_RIGHT, true)
	var menu = add(Events.Menu.new())
	Events.button(MOUSE_BUTTON_RIGHT, false)
	menu.free()
	equal(_turn(), 0)


func test_a_drag_ends_when_its_button_or_the_mode_is_changed():
	for change in [camera.set_mouse_look.bind(3), camera.set_drag_button.bind(MOUSE_BUTTON_MIDDLE)]:
		camera.mouse_look = ShoulderChaseCamera.MOUSE_LOOK_DRAG
		Events.button(MOUSE_BUTTON_RIGHT, true)
		change.call()
		Events.button(MOUSE_BUTTON_RIGHT, false)
		camera.mouse_look = ShoulderChaseCamera.MOUSE_LOOK_DRAG
		equal(_turn(), 0)


func test_off_mode_and_disabled_input_ignore_the_mouse():
	for setting in [{mouse_look = ShoulderChaseCamera.MOUSE_LOOK_OFF}, {input_enabled = false}]:
		camera = Props.camera(player, setting.merged({current = true}))
		Events.click()
		Events.click(MOUSE_BUTTON_WHEEL_UP)
		equal(_turn(), 0)
		near(camera.distance, 5.0)


func test_sensitivity_and_inversion():
	camera.mouse_sensitivity = 0.01
	camera.invert_x = true
	Events.click()
	Events.move(Vector2(10, 20))
	near(Vector2(camera.yaw, camera.pitch), Vector2(0.1, -0.2))
	camera.invert_y = true
	Events.move(Vector2(0, 30))
	near(camera.pitch, 0.1)


func test_aiming_scales_the_sensitivity():
	Events.click()
	camera.aiming = true
	camera.snap()
	equal(_turn(), 6)
	camera.aim_sensitivity_scale = 0.2
	equal(_turn(), 2)


func test_the_wheel_zooms_by_notches_and_parts_of_them():
	Events.click(MOUSE_BUTTON_WHEEL_UP)
	near(camera.distance, 4.5)
	Events.click(MOUSE_BUTTON_WHEEL_DOWN, Events.MIDDLE, 0.2)
	near(camera.distance, 4.6)
	Events.click(MOUSE_BUTTON_WHEEL_DOWN, Events.MIDDLE, 0.0)
	near(camera.distance, 5.1)
	equal(_turn(), 0, "the wheel does not capture")


func test_what_the_interface_consumes_does_nothing():
	Events.panel(self, Rect2(0, 0, 200, 200))
	var on_panel = Vector2(100, 100)
	Events.click(MOUSE_BUTTON_LEFT, on_panel)
	Events.click(MOUSE_BUTTON_WHEEL_UP, on_panel)
	equal(_turn(), 0)
	near(camera.distance, 5.0)
	Events.click()
	equal(_turn(on_panel), 0)
	equal(_turn(), 10)


func test_it_consumes_nothing():
	var game = add(Counter.new())
	# The first in the tree hears of unhandled input last.
	move_child(game, 0)
	Events.click()
	_turn()
	Events.click(MOUSE_BUTTON_WHEEL_UP)
	Events.tap(KEY_ESCAPE)
	equal(game.events, 7)


func test_sensitivity_is_the_same_at_any_resolution_and_stretch_mode():
	var window = get_window()
	Events.click()
	window.content_scale_size = Vector2i(640, 360)
	for mode in 3:
		for size in [Vector2i(1280, 720), Vector2i(2560, 1440)]:
			window.content_scale_mode = mode
			window.size = size
			equal(_turn(), 10, "stretch mode %d at %s" % [mode, size])


func test_a_camera_that_is_not_current_takes_no_input():
	Events.click()
	add(Camera3D.new()).make_current()
	equal(_turn(), 0)


func test_motion_that_is_not_a_number_is_ignored():
	Events.click()
	Events.move(Vector2(NAN, INF))
	equal(camera.yaw, 0.0)


class Counter:
	extends Node

	var events := 0

	func _unhandled_input(_event: InputEvent) -> void:
		events += 1


func test_the_zoom_step_can_be_changed():
	camera.zoom_step = 2.0
	Events.click(MOUSE_BUTTON_WHEEL_UP)
	near(camera.distance, 3.0)
