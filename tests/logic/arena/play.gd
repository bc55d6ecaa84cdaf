extends "res://tests/suite.gd"
## What the suites that play the demo share: a keyboard, a mouse and a pad. Input goes in as a
## device's would, so that the project's input map is tested too.

const SETTINGS := "user://camera.json"

var scene: Node
var player: CharacterBody3D
var camera: ShoulderChaseCamera
var layer: IndicatorLayer
var interactor: FocusPicker
var lock_on: FocusPicker

## For each control that is held, the event that lets go of it.
var _releases := {}


func after_each():
	# The next test's camera would take this one's end for a respawn, and capture the mouse again.
	if is_instance_valid(camera):
		camera.mouse_look = ShoulderChaseCamera.MOUSE_LOOK_OFF
	for event in _releases.values():
		Input.parse_input_event(event)
	Input.flush_buffered_events()
	DirAccess.remove_absolute(SETTINGS)


func open(path: String):
	if scene:
		scene.free()
	scene = add(load(path).instantiate())
	await ticks(3)


func open_example(example: String):
	await open("res://examples/%s/%s.tscn" % [example, example])


func open_arena():
	await open("res://arena/arena.tscn")
	player = scene.get_node("Player")
	camera = scene.get_node("Player/Camera")
	layer = scene.get_node("HUD/IndicatorLayer")
	interactor = scene.get_node("Player/Interactor")
	lock_on = scene.get_node("Player/LockOn")


## Stands the player at `spot`, with the camera behind.
func place(spot: Vector3, yaw_degrees := 0.0, pitch_degrees := -10.0):
	player.position = spot
	player.rotation_degrees.y = yaw_degrees
	player.reset_physics_interpolation()
	camera.yaw = deg_to_rad(yaw_degrees)
	camera.pitch = deg_to_rad(pitch_degrees)
	await ticks(2)
	camera.snap()
	await ticks(3)


## Stops every patrol, and stands the named enemies on these spots and the others far away.
func line_up(spots: Dictionary):
	for enemy in scene.get_node("Enemies").get_children():
		enemy.set_physics_process(false)
		enemy.position = spots.get(String(enemy.name), Vector3(100 + enemy.get_index() * 2, 0, 100))
		enemy.rotation.y = PI
		enemy.reset_physics_interpolation()


func marker(text: String, on_layer := layer) -> IndicatorHandle:
	for handle in on_layer.get_indicators():
		if handle.text == text:
			return handle
	return null


func key(code: Key, pressed := true):
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	_send("key %d" % code, event, "pressed", pressed, false)


func click(index: MouseButton, pressed := true, at := Vector2(640, 360)):
	var event := InputEventMouseButton.new()
	event.button_index = index
	event.position = at
	event.global_position = at
	_send("click %d" % index, event, "pressed", pressed, false)


func button(index: JoyButton, pressed := true):
	var event := InputEventJoypadButton.new()
	event.button_index = index
	_send("button %d" % index, event, "pressed", pressed, false)


func tilt(axis: JoyAxis, value: float, device := 0):
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.device = device
	_send("axis %d of %d" % [axis, device], event, "axis_value", value, 0.0)


func move_mouse(pixels: Vector2):
	var event := InputEventMouseMotion.new()
	event.position = Vector2(640, 360)
	event.relative = pixels
	event.screen_relative = pixels
	Input.parse_input_event(event)
	Input.flush_buffered_events()


## Presses and releases, where `device` is `key`, `click` or `button`.
func tap(device: Callable, code: int, held_ticks := 2):
	device.call(code, true)
	await ticks(held_ticks)
	device.call(code, false)
	await ticks(2)


func _send(control: String, event: InputEvent, property: String, value: Variant, at_rest: Variant):
	_releases[control] = event.duplicate()
	_releases[control].set(property, at_rest)
	event.set(property, value)
	Input.parse_input_event(event)
	# A slider polls for a pad's release, and misses one that comes at the end of a frame.
	if not event is InputEventJoypadButton:
		Input.flush_buffered_events()
