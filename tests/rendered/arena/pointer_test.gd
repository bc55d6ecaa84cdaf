extends "res://tests/logic/arena/play.gd"
## Capturing the mouse, which needs a display.


func before_each():
	skip_without_free_capture()
	get_viewport().disable_3d = true


func after_each():
	super()
	get_viewport().disable_3d = false


func test_the_pause_menu_frees_the_pointer_and_gives_it_back():
	await open_arena()
	await tap(click, MOUSE_BUTTON_LEFT)
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)
	for i in 2:
		await tap(key, KEY_ESCAPE)
		equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)
		await tap(key, KEY_ESCAPE)
		equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)
	var before = camera.yaw
	move_mouse(Vector2(100, 0))
	await frames()
	near(camera.yaw - before, -0.2)


func test_first_person_looks_with_a_captured_mouse():
	await open_example("first_person")
	var walker = scene.get_node("Walker")
	move_mouse(Vector2(100, 0))
	near(walker.rotation.y, 0.0)
	await tap(click, MOUSE_BUTTON_LEFT)
	var before = walker.rotation.y
	move_mouse(Vector2(100, 0))
	near(walker.rotation.y - before, -0.2)
	await tap(key, KEY_ESCAPE)
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE)
