extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")
const Events := preload("res://tests/logic/camera/events.gd")

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


func after_each():
	for pad in 2:
		Events.stick(Vector2.ZERO, pad)


## Degrees a second to the right and down.
func _rates(chase := camera) -> Vector2:
	chase.yaw = 0.0
	chase.pitch = 0.0
	Props.play(chase, 0.1)
	return Vector2(rad_to_deg(chase.yaw), rad_to_deg(chase.pitch)) * -10.0


func test_the_right_stick_has_a_round_dead_zone_and_a_curve():
	for way in [Vector2.RIGHT, Vector2.UP, Vector2(-0.6, 0.8)]:
		for case in [[0.14, 0.0], [0.575, 45.0], [1.0, 180.0]]:
			Events.stick(way * case[0])
			near(_rates(), way * case[1], 0.01)


func test_a_square_gate_is_no_faster_on_the_diagonal():
	Events.stick(Vector2.ONE)
	near(_rates().length(), 180.0, 0.01)


func test_the_sticks_settings():
	camera.stick_speed = deg_to_rad(100)
	camera.stick_deadzone = 0.5
	camera.stick_exponent = 1.0
	camera.invert_y = true
	Events.stick(Vector2(0, 0.75))
	near(_rates(), Vector2(0, -50), 0.01)


func test_the_left_stick_does_nothing():
	Events.axis(JOY_AXIS_LEFT_X, 1.0)
	near(_rates(), Vector2.ZERO)
	Events.axis(JOY_AXIS_LEFT_X, 0.0)


func test_drift_within_the_dead_zone_does_not_hold_a_reset_back():
	camera.reset_mode = ShoulderChaseCamera.RESET_CARDINAL
	camera.yaw = 0.3
	Events.stick(Vector2(0.1, 0.0))
	Props.play(camera, 4.0)
	equal(camera.yaw, 0.0)


func test_a_camera_obeys_its_own_pad():
	for case in [[-1, 180.0], [1, 180.0], [0, 0.0], [-2, 0.0]]:
		camera.joypad_device = case[0]
		Events.stick(Vector2.RIGHT, 1)
		near(_rates().x, case[1], 0.01, "joypad_device %d" % case[0])


func test_one_pad_at_rest_does_not_stop_another():
	Events.stick(Vector2.RIGHT, 1)
	Events.stick(Vector2.ZERO, 0)
	near(_rates().x, 180.0, 0.01)


func test_a_consumed_tilt_does_nothing_and_a_consumed_release_counts():
	Events.stick(Vector2.RIGHT)
	add(Events.Menu.new())
	Events.stick(Vector2.DOWN)
	near(_rates(), Vector2.ZERO)


func test_unplugging_a_pad_stops_the_turn():
	Events.stick(Vector2.RIGHT)
	Input.joy_connection_changed.emit(0, false)
	near(_rates(), Vector2.ZERO)


func test_another_players_pad_coming_or_going_does_not():
	Events.stick(Vector2.RIGHT)
	Input.joy_connection_changed.emit(1, true)
	Input.joy_connection_changed.emit(1, false)
	near(_rates().x, 180.0, 0.01)


func test_a_stick_released_during_a_pause_does_not_go_on_turning():
	Events.stick(Vector2.RIGHT)
	get_tree().paused = true
	Events.stick(Vector2.ZERO)
	get_tree().paused = false
	near(_rates(), Vector2.ZERO)
