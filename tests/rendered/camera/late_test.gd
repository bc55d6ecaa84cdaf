extends "res://tests/support/picture_stage.gd"
## Tweens and timers run after the camera's update. The picture is right all the same.

const Props := preload("res://tests/support/course_props.gd")

var player: CharacterBody3D
var chase: ShoulderChaseCamera


func before_each():
	super()
	get_window().size = Vector2i(640, 360)
	player = Props.player(self)
	red_ball(Props.PIVOT, player)
	chase = Props.camera(player, {environment = camera.environment, current = true})
	await ticks(2)


func test_a_target_that_a_tween_moves_stays_where_it_is_in_the_picture():
	var at_rest = extent(await picture(), RED)
	create_tween().tween_property(player, "position:x", 12.0, 1.0)
	for frame in 5:
		near(extent(await picture(), RED), at_rest, 1.0)
	check(player.position.x > 0.5)


func test_so_does_one_that_a_timer_teleports():
	var at_rest = extent(await picture(), RED)
	await frames()
	player.position.x = 50.0
	near(extent(await screenshot(), RED), at_rest, 1.0)


func test_a_camera_that_a_timer_makes_current_is_out_of_the_wall_even_in_a_pause():
	camera.make_current()
	Props.box(self, Vector3(0, 0, 3), Vector3(20, 20, 1))
	await ticks(3)
	check(chase.global_position.z > 4.0)
	get_tree().paused = true
	chase.make_current()
	await screenshot()
	check(chase.global_position.z < 2.5)
