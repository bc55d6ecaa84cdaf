extends "res://tests/support/camera_stage.gd"

const Figures := preload("res://tests/support/figures.gd")


func test_a_grid_map_may_be_an_exception_and_what_is_behind_it_still_blocks():
	var cells = []
	for index in 36:
		cells.append(Vector3i(index % 6 - 3, floori(index / 6.0) % 3, 1 + floori(index / 18.0)))
	var hedge = Figures.grid(self, cells)
	await ticks(2)
	await settle()
	check(boom() < 1.0)
	camera.add_collision_exception(hedge)
	play(2.0)
	near(boom(), 5.0, 0.01)
	hedge.set_cell_item(Vector3i(0, 2, 4), 0)
	box(Vector3(0, 2, 4.5), Vector3(20, 8, 0.2))
	await ticks(2)
	play(2.0)
	near(boom(), 4.2, 0.15)
	camera.remove_collision_exception(hedge)
	play(1.0)
	check(boom() < 1.0)
