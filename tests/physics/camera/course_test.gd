extends "res://tests/suite.gd"

const Course := preload("res://tests/support/course.gd")


func test_the_camera_never_clips_pops_or_jitters():
	await Course.prove(self, [11, 17, 53], 9.0)
