extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")
const Events := preload("res://tests/logic/camera/events.gd")
const VELOCITIES := [Vector3(6, 0, 0), Vector3(0, 5, 0), Vector3(3, -4, -6)]


## The size of the rectangle that a steadily moving target wanders over on screen.
func _wander(
	velocity: Vector3, in_ticks: bool, properties := {}, mode := Node.PHYSICS_INTERPOLATION_MODE_INHERIT
):
	var mover = Mover.new()
	mover.velocity = velocity
	mover.in_ticks = in_ticks
	mover.physics_interpolation_mode = mode
	add(mover)
	var camera = Props.camera(mover, properties)
	await ticks(36)
	var area = Rect2(camera.unproject_position(mover.drawn_at() + Props.PIVOT), Vector2.ZERO)
	for i in 24:
		await frames()
		area = area.expand(camera.unproject_position(mover.drawn_at() + Props.PIVOT))
	mover.free()
	return area.size


func _prove_steady(interpolated: bool, in_ticks: bool, mode := Node.PHYSICS_INTERPOLATION_MODE_INHERIT):
	get_tree().physics_interpolation = interpolated
	for velocity in VELOCITIES:
		for half_life in [0.0, 0.06]:
			var wander = await _wander(velocity, in_ticks, {horizontal_half_life = half_life}, mode)
			near(wander, Vector2.ZERO, 0.5, "at %s with a half-life of %s" % [velocity, half_life])


func test_steady_when_moved_in_ticks():
	await _prove_steady(false, true)


func test_steady_when_moved_in_frames():
	await _prove_steady(false, false)


func test_steady_when_interpolated_and_moved_in_ticks():
	await _prove_steady(true, true)


func test_steady_when_interpolated_and_moved_in_frames():
	await _prove_steady(true, false)


func test_steady_when_the_target_opts_out_of_interpolation():
	await _prove_steady(true, false, Node.PHYSICS_INTERPOLATION_MODE_OFF)
	await _prove_steady(true, true, Node.PHYSICS_INTERPOLATION_MODE_OFF)


func test_steady_while_walking_with_the_camera_pressed_against_a_wall():
	get_tree().physics_interpolation = true
	Props.box(self, Vector3(0, 0, 2), Vector3(100, 20, 0.5))
	near(await _wander(Vector3(3, 0, 0), true, {yaw = 0.5, pitch = -0.3}), Vector2.ZERO, 0.5, "behind")
	near(await _wander(Vector3(3, 0, 0), true, {yaw = -PI / 2, shoulder_offset = 3.0}), Vector2.ZERO, 0.5)


func test_mouse_motion_shows_in_the_frame_that_it_arrives():
	get_tree().physics_interpolation = true
	var camera = Props.camera(Props.player(self))
	Events.click()
	await frames()
	var step = PI * get_process_delta_time()
	for i in 12:
		Events.move(Vector2(step / camera.mouse_sensitivity, 0))
		await frames()
		near(camera.get_camera_transform().basis.get_euler().y, -step * (i + 1), 1e-4)


func test_both_behind_modes_follow_a_vehicle_round_a_bend():
	for interpolated in [false, true]:
		for mode in [ShoulderChaseCamera.RESET_BEHIND_TARGET, ShoulderChaseCamera.RESET_BEHIND_MOTION]:
			get_tree().physics_interpolation = interpolated
			var car = add(Mover.new())
			car.velocity = Vector3(0, 0, -15)
			var camera = Props.camera(car, {reset_mode = mode, reset_delay = 0.2, yaw = 0.3})
			var starts = []
			camera.reset_started.connect(starts.append)
			await ticks(70)
			car.turn_rate = deg_to_rad(50)
			for i in 27:
				await ticks(10)
				near(angle_difference(camera.yaw, car.rotation.y), 0.0, deg_to_rad(12), "mode %d" % mode)
			car.turn_rate = 0.0
			await ticks(40)
			near(angle_difference(camera.yaw, car.rotation.y), 0.0, 0.001, "mode %d" % mode)
			equal(starts.size(), 1)
			camera.orbit(Vector2(1.0, 0))
			await ticks(6)
			near(angle_difference(camera.yaw, car.rotation.y), 1.0, 0.001, "until camera input")
			car.free()


class Mover:
	extends Node3D

	## In its own axes.
	var velocity := Vector3.ZERO
	var turn_rate := 0.0
	var in_ticks := true

	var _before_tick := Vector3.ZERO

	func _process(delta: float) -> void:
		if not in_ticks:
			translate(velocity * delta)

	func _physics_process(delta: float) -> void:
		_before_tick = position
		if in_ticks:
			rotate_y(turn_rate * delta)
			translate(velocity * delta)

	## As the engine works it out after every `_process`, which is too late for a script to ask.
	func drawn_at() -> Vector3:
		if is_physics_interpolated_and_enabled():
			return _before_tick.lerp(position, Engine.get_physics_interpolation_fraction())
		return position
