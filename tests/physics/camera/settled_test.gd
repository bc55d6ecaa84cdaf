extends "res://tests/suite.gd"
## Poses in random rooms, and cameras that the judge must fail. For more rooms: `-- --rooms=40`.

const Props := preload("res://tests/support/course_props.gd")
const Room := preload("res://tests/support/course_room.gd")
const STEP := 1.0 / 30.0
const POSES_PER_ROOM := 25


func test_a_settled_camera_is_hardly_ever_needlessly_close():
	var random = RandomNumberGenerator.new()
	var totals = Room.Judge.new()
	for number in argument("rooms", 4):
		random.seed = number
		var room = add(Room.new(Room.FIRST_FURNISHED + number, false))
		var player = Props.player(room)
		var camera = Props.camera(player, {auto_update = false})
		await ticks()
		for pose in POSES_PER_ROOM:
			var radius = Props.PLAYER_RADIUS
			player.position = room.spot_by_a_wall(radius) if pose % 2 else room.any_spot(radius)
			camera.snap()
			# It comes to this view from another, as it does in play.
			camera.yaw = random.randf() * TAU
			camera.pitch = deg_to_rad(random.randf_range(-45, 15))
			Props.play(camera, 2.0, 30)
			var rest = camera.global_position
			Props.play(camera, 0.2, 30)
			near(camera.global_position, rest, 0.02, "at rest in room %d, pose %d" % [number, pose])
			room.judge.watch_pose(camera, player.position + Props.PIVOT, camera.distance)
			room.judge.cut()
			room.judge.watch(camera, player.position + Props.PIVOT, STEP)
		for score in ["poses", "close_poses", "poses_in_the_head", "clipped_frames", "headless_frames"]:
			totals[score] += room.judge[score]
		room.free()
	if argument("rooms", 0):
		print("%d poses, %d needlessly close" % [totals.poses, totals.close_poses])
	equal(totals.faults(), {})


## The faults of a camera that `place` puts somewhere behind a head that walks past a pillar.
func faults_of(place: Callable) -> Array:
	var judge = Room.Judge.new()
	judge.add_box(Transform3D(Basis.IDENTITY, Vector3(0, 3, 1.5)), Vector3(0.6, 6, 0.6))
	var camera = add(Camera3D.new())
	for frame in 120:
		var pivot = Props.PIVOT + Vector3.RIGHT * (frame * STEP * 2.0 - 4.0)
		camera.position = pivot + place.call(judge.room_along(pivot, Vector3.BACK, 0.2, 5.0), frame)
		judge.watch(camera, pivot, STEP)
		if absf(pivot.x) > 2.0:
			judge.watch_pose(camera, pivot, 5.0)
	return judge.faults().keys()


func test_the_judge_fails_each_kind_of_bad_camera_and_passes_a_good_one():
	var eased = func(frame): return clampf(absf(frame - 60) * 0.4 - 4.0, 0.9, 5.0)
	var cameras = [
		[[], func(_room, frame): return Vector3.BACK * eased.call(frame)],
		[["close", "in_the_head"], func(_room, _frame): return Vector3.BACK * 0.1],
		[["clipped", "headless"], func(_room, _frame): return Vector3.BACK * 5.0],
		[["outward", "inward"], func(room, _frame): return Vector3.BACK * room],
		[["headless"], func(_room, frame): return Vector3(0, 1.2, 1) * eased.call(frame)],
		[
			["pumping"],
			func(_room, frame): return Vector3.BACK * eased.call(frame) * (1 + 0.05 * sin(frame * 0.5))
		],
		[["jitter"], func(_room, frame): return Vector3(frame % 2 * 0.02, 0, eased.call(frame))],
	]
	for case in cameras:
		equal(faults_of(case[1]), case[0])
