extends "res://tests/support/interaction_stage.gd"


func before_each():
	await super()
	picker.hint_distance = 8.0


func hinted() -> Array:
	await ticks(15)
	var hints = layer.get_indicators().filter(func(each): return each != picker.get_tip() and each.is_shown())
	return hints.map(func(hint): return hint.target)


func thing_at(place: Vector3) -> Node3D:
	return offer(box_at(place, Vector3.ONE * 0.5), {text = "Take"}).get_parent()


func test_what_is_near_in_sight_and_not_focused_has_a_hint():
	var near_one = thing_at(Vector3(4, 0, -5))
	thing_at(Vector3(-9, 0, -9))
	equal(await hinted(), [near_one])
	equal(picker.get_focused(), door)
	var wall = solid_at(Vector3(3, 0, -3.5), Vector3(3, 3, 0.1))
	equal(await hinted(), [])
	wall.free()
	near_one.get_child(0).enabled = false
	camera.rotation_degrees.y = -45
	equal(await hinted(), [door])
	Events.tap(KEY_E)
	equal(opened, [], "a hint takes no input")


func test_hints_have_the_style_and_go_with_the_picker():
	var thing = thing_at(Vector3(4, 0, -5))
	picker.hint_style = with(IndicatorStyle.new(), {icon_size = Vector2(50, 30)})
	for stop in [{enabled = false}, {hint_distance = 0.0}]:
		equal(await hinted(), [thing])
		with(picker, stop)
		equal(await hinted(), [])
		with(picker, {enabled = true, hint_distance = 8.0})
	await hinted()
	var hint = layer.get_indicators().filter(func(each): return each.target == thing)[0]
	near(hint.get_screen_rect().size, Vector2(50, 30))
	picker.free()
	await frames(20)
	equal(layer.get_indicator_count(), 0)


func test_a_hundred_things_all_get_theirs():
	for index in 100:
		thing_at(Vector3(2 + index % 10 * 0.2, floori(index / 10.0) * 0.2 - 1, -5))
	equal((await hinted()).size(), 100)
