extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")
const Events := preload("res://tests/logic/camera/events.gd")
const RATES := [24, 60, 144]

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


func test_a_steady_target_is_trailed_as_the_equation_says():
	for fps in RATES:
		player.position = Vector3.ZERO
		camera.horizontal_half_life = 0.25
		camera.snap()
		for i in fps / 2:
			player.position.x += 3.0 / fps
			camera.advance(1.0 / fps)
		# Two half-lives into lag' = speed - lag * ln 2 / half_life.
		near(camera.get_pivot_position().x, 1.5 - 3.0 * 0.25 / log(2.0) * 0.75)


func test_a_whole_scene_plays_out_the_same():
	var results = RATES.map(_play_scene)
	for result in results.slice(1):
		for i in result.size():
			near(result[i], results[0][i], 0.002, "sample %d" % i)


## The pose, field of view and move direction in every twelfth of a second.
func _play_scene(fps: int) -> Array:
	var body = Props.player(self, Vector3(0, 50, 0))
	var chase = Props.camera(body, {auto_update = false, current = true, reset_delay = 0.3, zoom_time = 0.3})
	chase.reset_mode = ShoulderChaseCamera.RESET_CARDINAL
	chase.reset_pitch_enabled = true
	chase.advance(0.0)
	var script = {
		0: Events.stick.bind(Vector2(0.8, 0.3)),
		2: chase.swap_shoulder,
		4: Events.stick.bind(Vector2.ZERO),
		6: chase.zoom.bind(2.0),
		24: chase.set_aiming.bind(true),
		25: chase.add_shake.bind(1.0),
		30: chase.set_aiming.bind(false),
	}
	var samples = []
	for twelfth in 40:
		if twelfth in script:
			script[twelfth].call()
		for i in roundi(fps / 12.0):
			body.position += Vector3(1, 2, -3) / fps
			chase.get_move_direction(Vector2.UP)
			chase.advance(1.0 / fps)
		samples += [chase.global_position, chase.global_basis.z, chase.fov]
		samples.append(chase.get_move_direction(Vector2.UP))
	body.free()
	return samples
