extends "res://tests/support/stage.gd"

const Props := preload("res://tests/support/course_props.gd")

var player: CharacterBody3D
var chase: ShoulderChaseCamera


## A tween moves its camera after the chase camera's update.
func test_the_picture_and_its_markers_keep_up_with_a_tweened_camera():
	layer = add(IndicatorLayer.new())
	player = Props.player(self)
	chase = Props.camera(player)
	var shot = add(with(Camera3D.new(), {position = Vector3(-3, 1.5, 5)}))
	var thing = box_at(Vector3(0, 1.5, 0), Vector3.ONE * 0.08)
	thing.material_override = with(StandardMaterial3D.new(), {shading_mode = 0, albedo_color = Color.MAGENTA})
	var handle = mark(thing, {modulate = Color.TRANSPARENT})
	create_tween().tween_property(shot, "position:x", 3.0, 0.25)
	chase.blend_from(shot, 1000.0)
	for frame in 3:
		await frames()
		var picture = await screenshot()
		var pixel = shot.unproject_position(thing.position)
		near(picture.get_pixelv(pixel), Color.MAGENTA, 0.1)
		near(handle.get_screen_position(), pixel, 0.05)
	check(shot.position.x > -2.0)
