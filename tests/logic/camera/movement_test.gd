extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


## The yaw of the way that the player is sent, in degrees, for a stick turned left of forward.
func _heading(stick_degrees := 0.0) -> float:
	var direction = camera.get_move_direction(Vector2.UP.rotated(-deg_to_rad(stick_degrees)))
	return rad_to_deg(Vector3.FORWARD.signed_angle_to(direction, Vector3.UP))


func _hold_forward_through_a_reset_from_30() -> void:
	camera.reset_mode = ShoulderChaseCamera.RESET_CARDINAL
	camera.get_move_direction(Vector2.ZERO)
	camera.yaw = deg_to_rad(30)
	for i in 240:
		near(_heading(), 30.0, 0.01)
		camera.advance(1.0 / 60)
	equal(camera.yaw, 0.0)


func test_the_direction_is_level_as_long_as_the_input_and_relative_to_the_camera():
	camera.yaw = PI / 2
	camera.pitch = -1.3
	near(camera.get_move_direction(Vector2(0, -1)), Vector3(-1, 0, 0))
	near(camera.get_move_direction(Vector2(0.3, 0.4)), Vector3(0.4, 0, -0.3))
	equal(camera.get_move_direction(Vector2.ZERO), Vector3.ZERO)
	check(camera.get_flat_basis().is_equal_approx(Basis(Vector3.UP, PI / 2)))


func test_a_reset_never_steers_the_player():
	_hold_forward_through_a_reset_from_30()
	near(_heading(), 30.0, 0.01)
	check(camera.get_flat_basis().is_equal_approx(Basis.IDENTITY))


func test_it_catches_up_when_the_input_is_released():
	_hold_forward_through_a_reset_from_30()
	camera.get_move_direction(Vector2.ZERO)
	near(_heading(), 0.0)


func test_it_catches_up_on_a_change_of_40_degrees():
	_hold_forward_through_a_reset_from_30()
	camera.reset_heading_count = 1
	camera.reset_north = -1.0
	camera.reset_now()
	camera.snap()
	near(_heading(40), 40.0 - rad_to_deg(1.0), 0.01)


func test_it_catches_up_when_not_asked_for_a_tenth_of_a_second():
	_hold_forward_through_a_reset_from_30()
	_heading()
	Props.play(camera, 5.0 / 60)
	near(_heading(), 30.0, 0.01)
	Props.play(camera, 0.1)
	near(_heading(), 0.0)


func test_one_long_frame_does_not_steer_the_player():
	_hold_forward_through_a_reset_from_30()
	_heading()
	camera.advance(0.5)
	near(_heading(), 30.0, 0.01)


func test_it_catches_up_within_a_quarter_second_of_the_player_turning_the_camera():
	_hold_forward_through_a_reset_from_30()
	camera.orbit(Vector2(deg_to_rad(-1), 0))
	for i in 15:
		_heading()
		camera.advance(1.0 / 60)
	near(_heading(), 1.0, 0.01)


func test_a_tremble_within_the_dead_band_takes_up_nothing():
	_hold_forward_through_a_reset_from_30()
	for i in 50:
		var tremble = 2.9 if i % 2 else -2.9
		near(_heading(tremble), 30.0 + tremble, 0.01)


func test_a_small_steer_takes_up_the_difference_and_never_turns_the_wrong_way():
	for way in [1.0, -1.0]:
		_hold_forward_through_a_reset_from_30()
		var last = 30.0
		for degrees in range(1, 39):
			var heading = _heading(degrees * way)
			near(heading, degrees * way + clampf(33.0 - degrees, 0.0, 30.0), 0.01)
			check((heading - last) * way > -0.01)
			last = heading
