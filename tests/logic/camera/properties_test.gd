extends "res://tests/suite.gd"

## Scenes leave out what is at its default, so a change here would change saved games.
const DEFAULTS := {
	auto_update = true,
	target = null,
	pivot_height = 1.5,
	horizontal_half_life = 0.0,
	vertical_half_life = 0.05,
	max_follow_lag = 2.0,
	teleport_distance = 10.0,
	shoulder = 0,
	shoulder_offset = 0.8,
	shoulder_swap_time = 0.2,
	yaw = 0.0,
	pitch = deg_to_rad(-10),
	min_pitch = deg_to_rad(-80),
	max_pitch = deg_to_rad(60),
	distance = 5.0,
	min_distance = 1.5,
	max_distance = 12.0,
	zoom_step = 0.5,
	zoom_time = 0.15,
	input_enabled = true,
	mouse_look = 0,
	drag_button = MOUSE_BUTTON_RIGHT,
	mouse_sensitivity = 0.002,
	stick_speed = PI,
	stick_deadzone = 0.15,
	stick_exponent = 2.0,
	joypad_device = -1,
	touch_enabled = true,
	invert_x = false,
	invert_y = false,
	look_left_action = &"",
	look_right_action = &"",
	look_up_action = &"",
	look_down_action = &"",
	zoom_in_action = &"",
	zoom_out_action = &"",
	swap_shoulder_action = &"",
	aim_action = &"",
	reset_action = &"",
	reset_mode = 1,
	reset_delay = 2.0,
	reset_speed = PI / 2,
	reset_heading_count = 4,
	reset_north = 0.0,
	reset_pitch_enabled = false,
	reset_pitch = deg_to_rad(-10),
	facing_node = null,
	facing_yaw_offset = 0.0,
	reset_min_speed = 0.5,
	reset_suspended = false,
	collision_enabled = true,
	collision_mask = 1,
	collision_radius = 0.2,
	collision_hold_time = 0.1,
	collision_recovery_time = 0.5,
	fade_distance = 0.8,
	aiming = false,
	aim_distance = 2.0,
	aim_shoulder_offset = 0.6,
	aim_height_offset = 0.0,
	aim_mask = 0xFFFFFFFF,
	aim_fov_scale = 0.7,
	aim_time = 0.2,
	aim_sensitivity_scale = 0.6,
	lock_on_target = null,
	shake_angle = deg_to_rad(3),
	shake_frequency = 20.0,
	shake_decay = 1.5,
}
const Props := preload("res://tests/support/course_props.gd")


func _numbers() -> Array:
	return DEFAULTS.keys().filter(func(property): return DEFAULTS[property] is float)


func test_the_defaults():
	var camera = add(ShoulderChaseCamera.new())
	for property in DEFAULTS:
		if DEFAULTS[property] is float:
			near(camera.get(property), DEFAULTS[property], 1e-6, property)
		else:
			equal(camera.get(property), DEFAULTS[property], property)


func test_a_value_that_is_not_finite_is_refused_with_one_error():
	var camera = add(ShoulderChaseCamera.new())
	for property in _numbers():
		expect_log("ShoulderChaseCamera.%s:" % property)
		camera.set(property, NAN)
		camera.set(property, INF)
		near(camera.get(property), DEFAULTS[property], 1e-6, property)


func test_an_argument_that_is_not_finite_is_refused_with_one_error():
	var camera = Props.camera(Props.player(self))
	var bad = Vector2(NAN, 0)
	var calls = {orbit = bad, get_move_direction = bad, zoom = INF, add_shake = NAN, advance = NAN}
	for method in calls:
		expect_log("ShoulderChaseCamera.%s:" % method)
		camera.call(method, calls[method])
		camera.call(method, calls[method])
	await frames()
	equal(camera.global_transform, Transform3D(Basis.IDENTITY, Vector3(0.8, 1.5, 5)))


func test_any_mix_of_extreme_values_leaves_it_working():
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var player = Props.player(self)
	var enemy = Props.player(self, Vector3(3, 0, 0))
	Props.box(self, Vector3(0, -0.5, 0), Vector3(20, 1, 20))
	var camera = Props.camera(player, {auto_update = false})
	var pick = func(choices): return choices[random.randi() % choices.size()]
	var numbers = _numbers()
	await ticks()
	for i in 1200:
		camera.set(pick.call(numbers), pick.call([-1e300, -1.0, 0.0, 1e-40, 1e-6, 0.3, 2.0, 1e300]))
		camera.reset_mode = random.randi() % 4
		camera.aiming = i % 7 == 0
		camera.lock_on_target = enemy if i % 11 == 0 else null
		camera.add_shake(0.1)
		player.position.x = random.randf()
		camera.advance(pick.call([0.0, 1e-30, 0.01, 0.01, 1e9]))
		check(camera.get_pivot_position().is_finite() and is_finite(camera.yaw + camera.pitch), "step %d" % i)
		check(camera.get_target_fade() >= 0.0 and camera.get_target_fade() <= 1.0)
	for property in DEFAULTS:
		camera.set(property, DEFAULTS[property])
	camera.pitch = 0.0
	Props.play(camera, 3.0)
	near(camera.global_position, player.position + Vector3(0.8, 1.5, 5))


func test_every_method_is_harmless_outside_the_tree():
	var camera = ShoulderChaseCamera.new()
	for method in ["snap", "reset_now", "swap_shoulder", "get_aim_point", "get_pivot_position"]:
		camera.call(method)
	camera.advance(0.1)
	equal(camera.get_aim_hit(), {})
	equal(camera.apply_settings_json(camera.get_settings_json(true)), OK)
	camera.free()
