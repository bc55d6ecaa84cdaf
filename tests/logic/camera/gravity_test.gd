extends "res://tests/support/stage.gd"
## The camera and the HUD, where Y is not up.

const Props := preload("res://tests/support/course_props.gd")
const UPS := [Vector3.DOWN, Vector3.BACK, Vector3(0.48, -0.6, 0.64)]

var player: CharacterBody3D
var chase: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	chase = Props.camera(player)
	layer = add(IndicatorLayer.new())
	style = with(IndicatorStyle.new(), {fade_time = 0.0, clamp_to_screen = true})
	layer.default_style = style


## Returns the player's right, up and back.
func stand(up: Vector3) -> Basis:
	with(chase, {up_direction = up, yaw = 0.7})
	chase.snap()
	return chase.get_flat_basis()


func test_the_pose_and_the_move_direction_follow_it():
	for up in UPS:
		var axes = stand(up)
		near(axes.y, up)
		near(chase.global_position, axes * Vector3(0.8, 1.5, 5.0))
		near(chase.global_basis.y, up)
		near(chase.get_move_direction(Vector2(0.6, -0.8)), axes * Vector3(0.6, 0, -0.8))


func test_a_zero_up_is_refused_and_any_other_is_made_a_unit():
	chase.up_direction = Vector3(0, 0, 1e30)
	equal(chase.up_direction, Vector3.BACK)
	expect_log("up_direction: a vector of zero has no direction")
	for again in 2:
		chase.up_direction = Vector3.ZERO
	equal(chase.up_direction, Vector3.BACK)


func test_a_saved_view_comes_back_on_a_planet():
	for up in UPS:
		stand(up)
	var fresh = Props.camera(player, {up_direction = chase.up_direction})
	fresh.snap()
	fresh.apply_settings_json(chase.get_settings_json(true))
	fresh.snap()
	near(fresh.global_position, chase.global_position)


func test_offsets_and_boxes_are_over_the_head_through_a_cutscene_too():
	var enemy = box_at(Vector3.ZERO, Vector3(0.5, 2, 0.5))
	var plate = with(style.duplicate(), {projection_mode = 1, box_anchor = Vector3(0.5, 1, 0.5)})
	var handles = [mark(enemy, {world_offset = Vector3.UP * 1.25}), mark(enemy, {style = plate})]
	plate.world_offset = Vector3.UP * 0.25
	var shot = add(Camera3D.new())
	for up in UPS:
		var axes = stand(up)
		enemy.transform = Transform3D(axes, axes * Vector3(1, 1, -4))
		shot.transform = Transform3D(axes, axes * Vector3(0, 2, 3))
		for each in [chase, shot]:
			each.make_current()
			await frames()
			for handle in handles:
				near(handle.get_screen_position(), each.unproject_position(enemy.position + up * 1.25), 0.02)
	chase.free()
	await frames()
	near(handles[0].get_screen_position(), shot.unproject_position(enemy.position + Vector3.UP * 1.25), 0.02)


func test_the_compass_and_the_radar_lie_on_the_ground():
	var compass = add(with(IndicatorCompass.new(), {size = Vector2(360, 60)}))
	var radar = add(with(IndicatorRadar.new(), {size = Vector2(200, 200)}))
	var handle = mark(Vector3.ZERO)
	chase.pitch = -0.6
	for up in UPS:
		handle.world_position = stand(up) * Vector3(10, 7, -10)
		await frames(2)
		near(compass.get_indicator_position(handle).x, compass.size.x * 0.75, 0.05)
		near(radar.get_indicator_position(handle), Vector2(120, 80), 0.05)
	radar.rotates = false
	handle.world_position = Vector3.FORWARD.slide(UPS[2]).normalized() * 25.0
	await frames(2)
	near(radar.get_indicator_position(handle), Vector2(100, 50), 0.05, "north is toward the pole")
