extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")


## The middle of what is white, in pixels.
func _spot(image: Image) -> Vector2:
	var sum = Vector2.ZERO
	var count = 0
	for y in image.get_height():
		for x in image.get_width():
			if image.get_pixel(x, y).r > 0.9:
				sum += Vector2(x + 0.5, y + 0.5)
				count += 1
	return sum / count


func test_a_moving_target_is_drawn_in_one_place():
	# Ticks that are slower than frames, and out of step with them.
	Engine.physics_ticks_per_second = 25
	var viewport = add(SubViewport.new())
	viewport.size = Vector2i(96, 96)
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	for interpolated in [false, true]:
		for pace in [get_tree().process_frame, get_tree().physics_frame]:
			get_tree().physics_interpolation = interpolated
			var ball = add(CSGSphere3D.new(), viewport)
			ball.material = StandardMaterial3D.new()
			ball.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
			Props.camera(ball, {fov = 90.0, distance = 4.0, pivot_height = 0.0, shoulder_offset = 1.0})
			var mover = add(Mover.new(), ball)
			mover.set_process(pace == get_tree().process_frame)
			mover.set_physics_process(pace == get_tree().physics_frame)
			await frames(4)
			for i in 5:
				await frames()
				near(_spot(await screenshot(viewport)), Vector2(36, 48), 0.5, "%s %s" % [interpolated, pace])
			ball.free()


class Mover:
	extends Node

	func _process(delta: float) -> void:
		get_parent().position.x += 30.0 * delta

	func _physics_process(delta: float) -> void:
		get_parent().position.x += 30.0 * delta
