extends "res://tests/suite.gd"
## For a longer search: `cargo xtask test course --only timing -- --courses=50 --first-course=100`.

const Course := preload("res://tests/support/course.gd")
const VariedCourse := preload("res://tests/support/varied_course.gd")


func test_the_camera_never_clips_pops_or_jitters():
	var first: int = argument("first-course", 0)
	await Course.prove(self, range(first, first + argument("courses", 4)), 12.0)


func test_a_pillar_that_brushes_past_the_head_never_hides_the_player():
	await Course.prove(self, [92], 11.0)


func test_nor_among_columns_poles_slopes_and_stairs():
	var first: int = Course.Room.FIRST_FURNISHED + argument("first-course", 0)
	await Course.prove(self, range(first, first + argument("courses", 2)), 12.0)


func test_nor_any_way_up_with_profiles_and_blends():
	var first: int = argument("first-course", 0)
	for start in [first, first + Course.Room.FIRST_FURNISHED]:
		await Course.prove(self, range(start, start + argument("courses", 2)), 12.0, 0.25, VariedCourse)


func test_a_body_that_moves_once_a_tick_does_not_shake_the_picture():
	for thin_width in [0.25, 0.0]:
		await Course.prove(self, [129], 12.0, thin_width)


func test_spins_beside_walls_do_not_pump():
	await Course.prove(self, [1100, 1105, 1106, 1119, 1127], 12.0)


func test_blends_first_person_and_bodies_that_pass_through_the_player():
	await Course.prove(self, [105, 107, 110, 111, 113, 1112, 1115, 1119], 12.0, 0.25, VariedCourse)


func test_the_view_from_over_the_head_keeps_it_and_does_not_shiver():
	await Course.prove(self, [446, 1319, 1329, 1337, 1349], 12.0)
	await Course.prove(self, [305, 446, 1359], 12.0, 0.25, VariedCourse)


func test_blends_through_bodies_that_are_sunk_into_each_other():
	await Course.prove(self, [1300, 1305, 1534], 12.0, 0.25, VariedCourse)
