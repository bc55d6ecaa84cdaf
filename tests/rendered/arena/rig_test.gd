extends "res://tests/suite.gd"


func test_the_first_person_rig_has_a_dot_that_shows_on_any_ground_and_not_in_a_cutscene():
	var rig = add(
		load("res://addons/sightline/presets/first_person_rig.tscn").instantiate(), add(Node3D.new())
	)
	var environment = Environment.new()
	environment.background_mode = Environment.BG_COLOR
	add(WorldEnvironment.new()).environment = environment
	for ground in [Color.BLACK, Color.WHITE]:
		environment.background_color = ground
		await frames(2)
		check(await contrast_in_the_middle() > 0.4, str(ground))
	rig.blend_to(add(Camera3D.new()), 0.1)
	await frames(30)
	near(await contrast_in_the_middle(), 0.0, 0.02)


func contrast_in_the_middle() -> float:
	var picture = await screenshot()
	var middle = picture.get_size() / 2
	var values = range(-8, 9).map(func(x): return picture.get_pixel(middle.x + x, middle.y).v)
	return values.max() - values.min()
