extends "res://tests/support/focus_stage.gd"
## The stage with a picker, and a door 2 m ahead that has one line.

const Events = preload("res://tests/logic/camera/events.gd")

var door: MeshInstance3D
var open: FocusInteractable3D
var opened: Array

var _actions := []


func before_each():
	super()
	door = box_at(Vector3(0, 0, -2), Vector3(1, 1, 0.2))
	open = offer(door, {text = "Open"})
	opened = record(open.activated)
	await ticks(2)


func after_each():
	for code in [KEY_E, KEY_F]:
		Events.key(code, false)
	_actions.map(InputMap.erase_action)
	_actions.clear()


func offer(parent: Node, values := {}) -> FocusInteractable3D:
	return add(with(FocusInteractable3D.new(), values), parent)


## Replaces the action's bindings.
func bind(action: StringName, events: Array) -> StringName:
	if not InputMap.has_action(action):
		InputMap.add_action(action, 0.5)
		_actions.append(action)
	InputMap.action_erase_events(action)
	for event in events:
		InputMap.action_add_event(action, event)
	return action


func a_key(code: Key, values := {}) -> InputEvent:
	return with(with(InputEventKey.new(), {physical_keycode = code, device = -1}), values)


func a_button(index: JoyButton) -> InputEvent:
	return with(InputEventJoypadButton.new(), {button_index = index, device = -1})


func a_trigger() -> InputEvent:
	return with(InputEventJoypadMotion.new(), {axis = JOY_AXIS_TRIGGER_RIGHT, axis_value = 1.0, device = -1})


func a_click() -> InputEvent:
	return with(InputEventMouseButton.new(), {button_index = MOUSE_BUTTON_LEFT, device = -1})


func tap_pad(index: JoyButton, pad := 0):
	Events.pad_button(index, true, pad)
	Events.pad_button(index, false, pad)


func prompt(of := picker) -> String:
	await frames(2)
	return of.get_tip().text if of.get_tip() else ""


## Half of the window, with a camera at the origin, a layer and a picker of its own.
func add_player(side: int, values := {}) -> FocusPicker:
	var container = add(with(SubViewportContainer.new(), {stretch = true, position = Vector2(side * 640, 0)}))
	var viewport = add(SubViewport.new(), container)
	container.size = Vector2(640, 720)
	add(make_camera(), viewport)
	add(IndicatorLayer.new(), viewport)
	return add(with(FocusPicker.new(), values), viewport)
