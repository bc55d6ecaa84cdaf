extends "res://tests/support/focus_stage.gd"
## A far member is found by a part that moves into reach, as a lift's cabin or a crane's hook does.


func test_a_part_of_any_of_thousands_is_found_within_a_tenth_of_a_second():
	var crowd = range(2000).map(func(index): return focusable(add(Node3D.new())))
	for index in crowd.size():
		crowd[index].position = Vector3(100 + index, 0, 50)
		box_at(Vector3.ZERO, Vector3.ONE, crowd[index])
	await frames(70)
	for index in [1999, 613, 1200]:
		var cabin = crowd[index].get_child(0)
		cabin.global_position = Vector3(0, 0, -2)
		await frames(6)
		equal(picker.get_focused(), crowd[index])
		cabin.position = Vector3.ZERO
		await frames()
		equal(picker.get_focused(), null)
