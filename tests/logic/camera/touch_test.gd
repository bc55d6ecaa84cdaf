extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")
const Events := preload("res://tests/logic/camera/events.gd")
const LEFT := Vector2(500, 300)
const RIGHT := Vector2(700, 300)

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


func after_each():
	for finger in 2:
		Events.touch(finger, false)


func test_one_finger_orbits_once_although_it_stands_for_the_mouse_too():
	Events.touch(0, true, LEFT)
	Events.drag(0, LEFT, Vector2(100, 50))
	near(Vector2(camera.yaw, camera.pitch), Vector2(-0.2, -0.1))
	Events.touch(0, false)
	Events.move(Vector2(100, 0))
	near(camera.yaw, -0.2, 0.001, "a tap does not capture the mouse")


func test_two_fingers_zoom_in_proportion_and_do_not_orbit():
	Events.touch(0, true, LEFT)
	Events.touch(1, true, RIGHT)
	Events.drag(1, RIGHT, Vector2(100, 0))
	Events.drag(0, LEFT, Vector2(-100, 0))
	near(camera.distance, 2.5)
	equal(camera.yaw, 0.0)
	Events.touch(0, false)
	Events.drag(1, RIGHT, Vector2(50, 0))
	near(camera.yaw, -0.1)


func test_a_finger_on_the_interface_is_no_part_of_a_pinch():
	Events.panel(self, Rect2(LEFT - Vector2(50, 50), Vector2(100, 100)))
	Events.touch(0, true, LEFT)
	Events.touch(1, true, RIGHT)
	Events.drag(0, LEFT, Vector2(-200, 0))
	Events.drag(1, RIGHT, Vector2(50, 0))
	near(camera.yaw, -0.1)
	near(camera.distance, 5.0)


func test_a_consumed_lift_counts():
	Events.touch(0, true, LEFT)
	var menu = add(Events.Menu.new())
	Events.touch(0, false, LEFT)
	menu.free()
	Events.touch(1, true, RIGHT)
	Events.drag(1, RIGHT, Vector2(50, 0))
	near(camera.yaw, -0.1)


func test_touch_can_be_switched_off():
	camera.touch_enabled = false
	Events.touch(0, true, LEFT)
	Events.drag(0, LEFT, Vector2(100, 50))
	equal(camera.yaw, 0.0)


func test_a_drag_is_the_same_under_stretch():
	get_window().content_scale_size = Vector2i(640, 360)
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	Events.touch(0, true, LEFT)
	Events.drag(0, LEFT, Vector2(100, 0))
	near(camera.yaw, -0.2)


func test_a_trackpads_pinch_zooms():
	var gesture = InputEventMagnifyGesture.new()
	gesture.factor = 1.25
	Events.send(gesture)
	near(camera.distance, 4.0)


func scroll(notches: float):
	var gesture = InputEventPanGesture.new()
	gesture.position = Events.MIDDLE
	gesture.delta = Vector2(3.0, notches)
	Events.send(gesture)


func test_scrolling_on_a_trackpad_zooms_as_the_wheel_does():
	scroll(2.0)
	near(camera.distance, 6.0)
	scroll(-0.5)
	near(camera.distance, 5.75)
	camera.mouse_look = ShoulderChaseCamera.MOUSE_LOOK_OFF
	scroll(2.0)
	near(camera.distance, 5.75)
	equal(camera.yaw, 0.0)


func test_a_zoom_action_takes_the_trackpad_away_unless_it_has_the_wheel():
	InputMap.add_action(&"farther")
	camera.zoom_out_action = &"farther"
	scroll(2.0)
	near(camera.distance, 5.0)
	var wheel = InputEventMouseButton.new()
	wheel.button_index = MOUSE_BUTTON_WHEEL_DOWN
	InputMap.action_add_event(&"farther", wheel)
	scroll(2.0)
	near(camera.distance, 6.0)
	camera.zoom_out_action = &""
	InputMap.erase_action(&"farther")
