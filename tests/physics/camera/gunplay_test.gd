extends "res://tests/support/stage.gd"

const Props := preload("res://tests/support/course_props.gd")
const Events := preload("res://tests/logic/camera/events.gd")

var player: CharacterBody3D
var chase: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	chase = Props.camera(player, {yaw = 0.2, pitch = 0.05})
	Props.box(self, Vector3(0, 0, -12), Vector3(60, 60, 1))
	await ticks(2)


func after_each():
	Events.stick(Vector2.ZERO)
	Events.axis(JOY_AXIS_LEFT_X, 0.0)


func test_the_crosshair_stays_on_its_point_only_if_asked_to():
	for keeps in [true, false]:
		chase.aim_keeps_point = keeps
		await frames(20)
		var point = chase.get_aim_point()
		var farthest = 0.0
		for act in [chase.set_aiming.bind(true), chase.swap_shoulder, chase.set_aiming.bind(false)]:
			act.call()
			for frame in 20:
				await frames()
				farthest = maxf(farthest, chase.get_aim_point().distance_to(point))
		check(farthest < 0.005 if keeps else farthest > 1.0, str(farthest))


func test_aim_queries_can_ignore_shake_but_not_recoil():
	var point = chase.get_aim_point()
	chase.add_shake_at(Props.PIVOT + Vector3.RIGHT, 1.0, 10.0)
	await frames(2)
	check(chase.get_aim_point().distance_to(point) > 0.1)
	chase.aim_ignores_shake = true
	near(chase.get_aim_point(), point)
	chase.add_kick(Vector2(0, -0.1))
	await frames()
	check(chase.get_aim_point().y > point.y + 1.0)
	await frames(18)
	near(chase.get_aim_point(), point)


## How far the view turns to the left in half a second, with an enemy that crosses the crosshair to the left.
func assisted_turn(each_frame := Callable()) -> float:
	chase.aim_assist_target = box_at(Vector3(0.8, 1.5, -10))
	with(chase, {yaw = 0.0, pitch = 0.0})
	await frames()
	var before = chase.yaw
	for frame in 30:
		chase.aim_assist_target.position.x -= 0.02
		if each_frame:
			each_frame.call()
		await frames()
	return chase.yaw - before


func test_aim_assist_is_for_sticks_alone():
	var crossing = atan(0.08) - atan(0.02)
	equal(await assisted_turn(), 0.0)
	Events.axis(JOY_AXIS_LEFT_X, 0.1)
	equal(await assisted_turn(), 0.0, "a worn stick")
	Events.axis(JOY_AXIS_LEFT_X, -1.0)
	near(await assisted_turn(), crossing * 0.3, 1e-4)
	Events.click()
	near(
		await assisted_turn(Events.move.bind(Vector2.LEFT)), 0.06, 1e-4, "the mouse, even while a stick walks"
	)
	chase.stick_speed = 0.1
	Events.stick(Vector2.LEFT)
	near(await assisted_turn(), 0.025 + crossing * 0.3, 1e-4)
	chase.aim_assist_target.free()
	chase.yaw = 0.0
	await frames(30)
	near(chase.yaw, 0.05, 1e-4)


func test_the_stick_works_up_to_its_speed():
	with(chase, {stick_acceleration_time = 0.5, yaw = 0.0})
	Events.stick(Vector2.LEFT)
	await frames(45)
	near(chase.yaw, PI * 0.5)


func test_controls_keep_their_speed_in_slow_motion_only_if_asked_to():
	for ignores in [true, false]:
		Engine.time_scale = 1.0
		with(chase, {ignore_time_scale = ignores, aiming = false, aim_sensitivity_scale = 1.0, yaw = 0.0})
		chase.snap()
		await frames(2)
		# In the middle of a frame, as a hit-stop does.
		await get_tree().process_frame
		Engine.time_scale = 0.1
		chase.aiming = true
		Events.stick(Vector2.LEFT)
		await frames(15)
		Events.stick(Vector2.ZERO)
		near(chase.yaw, PI / 60.0 * (16.0 if ignores else 1.0 + 1.5))
		equal(is_equal_approx(chase.fov, 52.5), ignores)


func test_bad_arguments_are_refused():
	expect_log("add_kick: NaN")
	chase.add_kick(Vector2(NAN, 0))
	expect_log("shift_origin: inf")
	chase.shift_origin(Vector3.INF)
	expect_log("add_shake_at: the radius is negative")
	chase.add_shake_at(Props.PIVOT, 1.0, -1.0)
	expect_log("add_shake_at: NaN")
	chase.add_shake_at(Props.PIVOT, NAN, 5.0)
	var before = chase.global_transform
	await frames(2)
	equal(chase.global_transform, before)
