extends Node
## One update of the camera in a furnished room: free, locked on, and among 300 characters.

const Props = preload("res://tests/support/course_props.gd")
const Room = preload("res://tests/support/course_room.gd")
const STEPS = 600
const ROUNDS = 15
const STEP = 1.0 / 60.0


func run() -> void:
	var times = [[], [], []]
	for turn in ROUNDS * times.size():
		var case = turn % times.size()
		times[case].append(await _time(case == 1, 300 if case == 2 else 0))
	for samples in times:
		samples.sort()
	var free = times[0][ROUNDS >> 1]
	print("| One update of the camera | Time | Over the first row | Target |\n|---|---|---|---|")
	var rows = [["Out of a lock", ""], ["In a lock", "2"], ["Out of a lock, among 300 characters", "1.2"]]
	for case in rows.size():
		var time = times[case][ROUNDS >> 1]
		print("| %s | %.0f µs | %.2f | %s |" % [rows[case][0], time, time / free, rows[case][1]])


## The mean of a walk round an enemy, in microseconds. The characters stand in rings, from a few metres off.
func _time(is_locked: bool, characters: int) -> float:
	var room = Room.new(Room.FIRST_FURNISHED + 3, false)
	add_child(room)
	var player = Props.player(room)
	var enemy = Props.player(room)
	enemy.collision_layer = 2
	for index in characters:
		Props.player(room, Vector3.FORWARD.rotated(Vector3.UP, index * 2.4) * (3.0 + index * 0.15))
	var camera = Props.camera(player, {auto_update = false, current = true, pitch = -0.2})
	camera.lock_on_target = enemy if is_locked else null
	for frame in 3:
		await get_tree().physics_frame
	var spent = 0
	var feet = Vector3(0, 0, 3)
	for step in STEPS:
		var angle = step * STEP
		var goal = Vector3.BACK.rotated(Vector3.UP, angle) * 3.0
		feet = room.slide(feet.move_toward(goal, 4.0 * STEP), Props.PLAYER_RADIUS, feet)
		player.position = feet
		if not is_locked:
			camera.yaw = angle
		var start = Time.get_ticks_usec()
		camera.advance(STEP)
		spent += Time.get_ticks_usec() - start
	room.free()
	return float(spent) / STEPS
