extends RefCounted
## Input, sent the way that the operating system's is: through Input to the window.

const MIDDLE := Vector2(640.0, 360.0)


static func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


static func move(by: Vector2, at := MIDDLE) -> void:
	var event := InputEventMouseMotion.new()
	event.position = at
	event.relative = by
	event.screen_relative = by
	send(event)


static func button(index: MouseButton, pressed: bool, at := MIDDLE, factor := 1.0) -> void:
	var event := InputEventMouseButton.new()
	event.position = at
	event.button_index = index
	event.pressed = pressed
	event.factor = factor
	send(event)


static func click(index := MOUSE_BUTTON_LEFT, at := MIDDLE, factor := 1.0) -> void:
	button(index, true, at, factor)
	button(index, false, at, factor)


static func key(code: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.pressed = pressed
	send(event)


static func tap(code: Key) -> void:
	key(code, true)
	key(code, false)


static func axis(which: JoyAxis, value: float, pad := 0) -> void:
	var event := InputEventJoypadMotion.new()
	event.device = pad
	event.axis = which
	event.axis_value = value
	send(event)


static func stick(tilt: Vector2, pad := 0) -> void:
	axis(JOY_AXIS_RIGHT_X, tilt.x, pad)
	axis(JOY_AXIS_RIGHT_Y, tilt.y, pad)


static func pad_button(index: JoyButton, pressed: bool, pad := 0) -> void:
	var event := InputEventJoypadButton.new()
	event.device = pad
	event.button_index = index
	event.pressed = pressed
	send(event)


static func touch(finger: int, pressed: bool, at := MIDDLE) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = at
	event.pressed = pressed
	send(event)


static func drag(finger: int, from: Vector2, by: Vector2) -> void:
	var event := InputEventScreenDrag.new()
	event.index = finger
	event.position = from + by
	event.relative = by
	event.screen_relative = by
	send(event)


## A Control that takes the mouse and fingers within `rect`.
static func panel(parent: Node, rect: Rect2) -> Control:
	var control := Control.new()
	control.position = rect.position
	control.size = rect.size
	control.mouse_force_pass_scroll_events = false
	parent.add_child(control)
	return control


## Handles every event while it is processing input, as an open menu does.
class Menu:
	extends Node

	func _input(_event: InputEvent) -> void:
		get_viewport().set_input_as_handled()
