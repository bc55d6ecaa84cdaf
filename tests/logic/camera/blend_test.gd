extends "res://tests/support/stage.gd"

const Props := preload("res://tests/support/course_props.gd")
const OWN := Vector3(0.8, 1.5, 5.0)
const Events := preload("res://tests/logic/camera/events.gd")

var player: CharacterBody3D
var chase: ShoulderChaseCamera
var shot: Camera3D
var finishes: Array


func before_each():
	player = Props.player(self)
	chase = Props.camera(player)
	shot = add(
		with(
			Camera3D.new(), {position = Vector3(6.8, 3.5, 7.0), rotation = Vector3(-0.2, 0.4, 0), fov = 45.0}
		)
	)
	finishes = record(chase.blend_finished)
	await frames()


func shown() -> Camera3D:
	return get_viewport().get_camera_3d()


## The most that the picture changes in one frame, in pixels, if `act` is done first.
func largest_step(count: int, act := Callable()) -> float:
	var points = [Vector3(0, 1, -4), Vector3(-3, 0, -8), Vector3(1, 4, -20)]
	var last = points.map(shown().unproject_position)
	var largest = 0.0
	if act:
		act.call()
	for frame in count:
		await frames()
		var now = points.map(shown().unproject_position)
		for index in points.size():
			largest = maxf(largest, now[index].distance_to(last[index]))
		last = now
	return largest


func test_there_and_back():
	chase.blend_to(shot, 0.5)
	await frames(15)
	check(chase.is_blending() and chase.current)
	near(chase.global_position, Vector3(3.8, 2.5, 6.0))
	near(chase.global_rotation, Vector3(-0.1, 0.2, 0))
	near(chase.fov, 60.0)
	await frames(15)
	equal([shown(), chase.is_blending(), finishes.size()], [shot, false, 1])
	await frames(2)
	equal(chase.fov, 75.0)
	chase.blend_from(shot, 0.5)
	equal(shown(), chase)
	near(chase.global_position, shot.position, 0.001, "at once")
	check(await largest_step(30) < 15.0)
	near(chase.global_position, OWN)
	equal([chase.fov, chase.is_blending(), finishes.size()], [75.0, false, 2])


func test_the_last_picture_is_the_other_cameras_whatever_its_lens_and_parent():
	var mount = add(with(Node3D.new(), {scale = Vector3(2, 3, 2)}))
	shot.reparent(mount)
	with(shot, {keep_aspect = Camera3D.KEEP_WIDTH, fov = 80.0, h_offset = 0.5, v_offset = -0.3})
	chase.h_offset = -0.2
	chase.blend_to(shot, 0.5)
	await frames(29)
	check(await largest_step(2) < 1.5)
	equal(shown(), shot)


func test_it_follows_an_animated_camera_and_markers_keep_up():
	var animation = Animation.new()
	var track = animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, NodePath("%s:position" % shot.name))
	animation.track_insert_key(track, 0.0, shot.position)
	animation.track_insert_key(track, 1.0, Vector3(2, 2, 4))
	var animator = add(AnimationPlayer.new())
	animator.add_animation_library("", AnimationLibrary.new())
	animator.get_animation_library("").add_animation("move", animation)
	animator.play("move")
	layer = add(IndicatorLayer.new())
	var thing = box_at(Vector3(0, 1, -3))
	var handle = layer.add_indicator(thing)
	chase.blend_to(shot, 0.5)
	for frame in 34:
		await frames()
		near(handle.get_screen_position(), shown().unproject_position(thing.position), 0.01)

		if frame == 29:
			near(chase.global_position, shot.position)
			check(shot.position.x < 5.0)


func test_whatever_interrupts_it_the_picture_goes_on():
	var third = add(with(Camera3D.new(), {position = Vector3(-4, 1, 6)}))
	var interruptions = [
		chase.blend_from.bind(shot, 1.0),
		chase.blend_from.bind(third, 1.0),
		chase.blend_to.bind(third, 1.0),
		func(): Props.camera(player, {yaw = 0.3}).blend_from(chase, 1.0),
		func(): shot.free(),
	]
	for interruption in interruptions:
		chase.make_current()
		await frames(2)
		finishes.clear()
		chase.blend_to(shot, 1.0)
		await frames(29)
		var before = await largest_step(1)
		check(await largest_step(1, interruption) < before + 1.0, str(interruptions.find(interruption)))
		check(await largest_step(62) < 15.0)
		equal([chase.is_blending(), finishes.size()], [false, 1])
	equal(shown(), chase)
	near(chase.global_position, OWN)


func test_it_waits_through_a_pause_in_which_the_other_camera_moves():
	chase.blend_to(shot, 1.0)
	await frames(30)
	get_tree().paused = true
	shot.position.x += 3.0
	equal(await largest_step(40), 0.0)
	check(await largest_step(1, get_tree().set_pause.bind(false)) < 2.0)
	await frames(30)
	equal(shown(), shot)


func test_from_one_shot_to_the_next():
	var next = add(with(Camera3D.new(), {position = Vector3(-4, 1, 6)}))
	shot.make_current()
	await frames(2)
	check(await largest_step(62, chase.blend_to.bind(next, 1.0)) < 15.0)
	equal(shown(), next)


func test_a_cut_ends_it_and_is_not_undone():
	var third = add(Camera3D.new())
	chase.blend_to(shot, 0.2)
	await frames(3)
	third.make_current()
	await frames(20)
	equal([shown(), chase.is_blending(), finishes.size()], [third, false, 1])


func test_no_time_is_a_cut_that_can_be_awaited_and_snap_arrives():
	chase.blend_to(shot, 0.0)
	equal([shown(), finishes.size()], [shot, 0])
	await chase.blend_finished
	await frames()
	chase.blend_from(shot, 5.0)
	chase.snap()
	near(chase.global_position, OWN)
	equal([chase.is_blending(), finishes.size()], [false, 2])


func test_a_level_can_open_with_a_fly_in():
	var script = script_of("extends Node3D\nvar shot\nfunc _ready(): get_child(0).blend_from(shot, 0.5)")
	var level = with(script.new(), {shot = shot})
	chase = Props.camera(level)
	add(level)
	await frames()
	near(chase.global_position, shot.position, 0.05)
	await frames(30)
	near(chase.global_position, OWN)


func test_a_held_direction_is_not_steered():
	with(chase, {yaw = 0.5, reset_mode = ShoulderChaseCamera.RESET_CARDINAL, reset_delay = 0.2})
	var way = chase.get_move_direction(Vector2.UP)
	chase.blend_to(shot, 0.5)
	for frame in 90:
		if frame == 45:
			chase.blend_from(shot, 0.5)
		await frames()
		near(chase.get_move_direction(Vector2.UP), way)


func test_a_handler_may_free_either_camera():
	chase.blend_finished.connect(
		func():
			shot.free()
			chase.queue_free()
	)
	chase.blend_to(shot, 0.1)
	await frames(10)
	check(not is_instance_valid(chase))


func test_a_bad_argument_gets_one_error_and_changes_nothing():
	var freed = Camera3D.new()
	var stray = Camera3D.new()
	freed.free()
	var cases = [
		[null, 1.0, "the camera is null"],
		[freed, 1.0, "the camera is freed"],
		[stray, 1.0, "the camera is not in the tree"],
		[add(Camera3D.new(), add(SubViewport.new())), 1.0, "the camera is in another viewport"],
		[add(Camera3D.new(), chase), 1.0, "the camera is under this one"],
		[chase, 1.0, "the camera is this one itself"],
		[player, 1.0, "the argument must be a Camera3D"],
		[shot, -1.0, "the time is negative"],
		[shot, NAN, "NaN is not a finite number"],
	]
	shot.make_current()
	for method in ["blend_to", "blend_from"]:
		for case in cases:
			expect_log("%s: %s" % [method, case[2]])
			for again in 2:
				chase.call(method, case[0], case[1])
	await frames(2)
	equal([shown(), chase.is_blending(), finishes], [shot, false, []])
	stray.free()
