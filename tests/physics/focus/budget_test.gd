extends "res://tests/support/focus_stage.gd"
## A hundred points behind a wall, each of which takes one ray, and one in sight that is placed last.

var asked = []
var hidden = []
var in_sight: Node3D


func before_each():
	super()
	solid_at(Vector3(0, 0, -1), Vector3(0.4, 4, 0.1))
	hidden = range(100).map(func(index): return at_angle(index * 0.1))
	in_sight = at_angle(20.0)
	var note = func(node):
		asked.append(node)
		return true
	with(picker, {auto_update = false, sight_rays_per_update = 10, filter = note})


func update() -> Node3D:
	asked.clear()
	picker.advance(STEP)
	return picker.get_focused()


func test_hidden_candidates_take_turns_until_one_is_seen():
	await ticks(2)
	for turn in 9:
		equal(update(), null)
		equal(asked.size(), 11, "ten, and the best placed")
	equal(update(), in_sight)
	for turn in 25:
		equal(update(), in_sight)
		check(asked.size() <= 12)


func test_the_focus_and_the_best_placed_never_wait():
	await ticks(2)
	for turn in 13:
		update()
	in_sight.position = Vector3(0.3, 0, -2)
	equal(update(), null)
	hidden[0].position.z = -0.5
	equal(update(), hidden[0])


func test_one_that_comes_out_is_seen_within_a_round():
	await ticks(2)
	for turn in 13:
		update()
	hidden[5].position *= 0.25
	for turn in 11:
		update()
	equal(picker.get_focused(), hidden[5])


func test_what_a_script_asks_for_is_not_budgeted():
	await ticks(2)
	equal(picker.get_candidates(), [in_sight])
	picker.lock()
	equal(picker.get_focused(), in_sight)


func test_zero_is_no_limit():
	await ticks(2)
	picker.sight_rays_per_update = 0
	equal(update(), in_sight)
