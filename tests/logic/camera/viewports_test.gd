extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")
const Events := preload("res://tests/logic/camera/events.gd")
const LEFT := Vector2(300, 300)
const RIGHT := Vector2(900, 300)


func after_each():
	for pad in 2:
		Events.stick(Vector2.ZERO, pad)


func _bare(parent: Node = self, properties := {}) -> ShoulderChaseCamera:
	return Props.camera(Props.player(add(SubViewport.new(), parent)), properties)


func _contained(rect: Rect2, properties := {}) -> ShoulderChaseCamera:
	var container = add(SubViewportContainer.new())
	container.stretch = true
	container.stretch_shrink = 2
	container.position = rect.position
	var camera = _bare(container, properties)
	container.size = rect.size
	return camera


## Every kind of input arrives exactly once.
func _prove_input(camera: ShoulderChaseCamera) -> void:
	await frames()
	Events.click()
	Events.move(Vector2(100, 0))
	near(camera.yaw, -0.2, 0.001, "mouse")
	Events.click(MOUSE_BUTTON_WHEEL_UP)
	near(camera.distance, 4.5, 0.001, "wheel")
	Events.tap(KEY_ESCAPE)
	Events.move(Vector2(100, 0))
	Events.touch(0, true)
	Events.drag(0, Events.MIDDLE, Vector2(0, 100))
	Events.touch(0, false)
	near(Vector2(camera.yaw, camera.pitch), Vector2(-0.2, -0.2), 0.001, "cancel and touch")
	camera.swap_shoulder_action = &"ui_home"
	Events.tap(KEY_HOME)
	equal(camera.shoulder, ShoulderChaseCamera.SHOULDER_LEFT, "action")
	Events.stick(Vector2.RIGHT)
	await frames(6)
	near(camera.yaw, -0.2 - PI / 10, 0.001, "stick")


func test_a_bare_sub_viewport():
	await _prove_input(_bare())


func test_a_contained_sub_viewport():
	await _prove_input(_contained(Rect2(0, 0, 1280, 720)))


func test_a_sub_viewport_within_a_bare_one():
	await _prove_input(_bare(add(SubViewport.new())))


func test_a_contained_sub_viewport_within_a_bare_one():
	var outer = add(SubViewport.new())
	await _prove_input(_bare(add(SubViewportContainer.new(), outer)))


func test_a_bare_sub_viewport_that_the_game_forwards_to():
	var camera = _bare()
	var forwarder = Forwarder.new()
	forwarder.viewport = camera.get_viewport()
	add(forwarder)
	await _prove_input(camera)


func test_the_windows_interface_comes_before_a_bare_sub_viewport():
	var camera = _bare()
	Events.panel(self, Rect2(0, 0, 1280, 720))
	await frames()
	Events.click(MOUSE_BUTTON_WHEEL_UP)
	near(camera.distance, 5.0)


func test_a_sub_viewport_with_input_disabled_gets_none():
	var camera = _bare()
	camera.get_viewport().gui_disable_input = true
	await frames()
	Events.click(MOUSE_BUTTON_WHEEL_UP)
	near(camera.distance, 5.0)


func test_split_screen_players_each_have_their_own_pad():
	var first = _contained(Rect2(0, 0, 640, 720), {joypad_device = 0})
	var second = _contained(Rect2(640, 0, 640, 720), {joypad_device = 1})
	await frames()
	Events.stick(Vector2.LEFT, 0)
	Events.stick(Vector2.UP, 1)
	await frames(6)
	near(Vector2(first.yaw, first.pitch), Vector2(PI / 10, 0))
	near(Vector2(second.yaw, second.pitch), Vector2(0, PI / 10))


func test_a_captured_mouse_reaches_its_player_from_over_the_other_half():
	var first = _contained(Rect2(0, 0, 640, 720))
	var second = _contained(Rect2(640, 0, 640, 720), {mouse_look = ShoulderChaseCamera.MOUSE_LOOK_OFF})
	await frames()
	Events.click(MOUSE_BUTTON_WHEEL_UP, RIGHT)
	near(first.distance, 5.0)
	Events.click(MOUSE_BUTTON_LEFT, LEFT)
	Events.move(Vector2(100, 0), RIGHT)
	near(Vector2(first.yaw, second.yaw), Vector2(-0.2, 0))


func test_a_contained_viewports_own_interface_comes_first():
	var camera = _contained(Rect2(0, 0, 1280, 720))
	await frames()
	Events.click()
	Events.panel(camera.get_viewport(), Rect2(0, 0, 640, 360))
	Events.move(Vector2(100, 0))
	equal(camera.yaw, 0.0)


func test_nothing_is_left_in_the_window():
	var children = get_window().get_child_count(true)
	var camera = _bare()
	await frames()
	camera.free()
	await frames(2)
	equal(get_window().get_child_count(true), children)


class Forwarder:
	extends Node

	var viewport: Viewport

	func _unhandled_input(event: InputEvent) -> void:
		viewport.push_input(event)
