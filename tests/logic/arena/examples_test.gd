extends "res://tests/logic/arena/play.gd"


func test_every_example_runs_and_shows_a_marker():
	var examples = DirAccess.get_directories_at("res://examples")
	check(examples.size() >= 4)
	for example in examples:
		await open_example(example)
		await ticks(30)
		var layers = scene.find_children("*", "IndicatorLayer")
		check(not layers.is_empty(), example)
		for each in layers:
			check(each.get_indicators().any(func(handle): return handle.is_shown()), example)
		var listed = FileAccess.get_file_as_string("res://manual/examples.md")
		check(
			"`%s`" % example in listed or "`examples/%s/`" % example in listed, example + " is in the manual"
		)


func test_no_code_has_markers_and_no_script():
	await open_example("no_code")
	for node in [scene] + scene.find_children("*"):
		equal(node.get_script(), null, node.name)
	layer = scene.get_node("HUD/IndicatorLayer")
	await ticks(5)
	check(marker("Lurker").is_occluded() and not marker("Scout").is_occluded())
	check(marker("East light").is_clamped())
	# A quarter of the camera's 40 s orbit.
	await ticks(600)
	var view = get_viewport().get_camera_3d()
	near(view.global_position.x, 11.0, 0.1)
	near(marker("No style set").get_screen_position(), view.unproject_position(Vector3(1.5, 1.7, 4)), 0.5)
	check(not marker("Lurker").is_occluded())


func test_first_person_takes_a_crystal_and_opens_the_door():
	await open_example("first_person")
	var picker = scene.get_node("Walker/FocusPicker")
	equal(get_viewport().get_camera_3d().get_class(), "Camera3D")
	equal(picker.get_tip().get_widget().get_node("%Text").text, "[E] Take crystal")
	await tap(key, KEY_E)
	check(scene.has_node("LeftCrystal") and not scene.has_node("MiddleCrystal"))
	await tap(key, KEY_A, 38)
	await tap(key, KEY_W, 80)
	equal(picker.get_tip().text, "[E] Open door")
	await tap(button, JOY_BUTTON_X, 40)
	await tap(key, KEY_W, 60)
	check(scene.get_node("Walker").position.z < -4.0, "through the doorway")
	tilt(JOY_AXIS_RIGHT_X, 1.0)
	await ticks(24)
	near(scene.get_node("Walker").rotation.y, -1.0, 0.01)


func test_top_down_uses_what_is_clicked_within_reach_and_sight():
	await open_example("top_down")
	var view = get_viewport().get_camera_3d()
	for case in [["FarCrystal/Crystal", true], ["WestCrystal/Crystal", false]]:
		var at = view.unproject_position(scene.get_node(case[0]).global_position)
		for pressed in [true, false]:
			click(MOUSE_BUTTON_LEFT, pressed, at)
			await ticks(2)
		equal(scene.has_node(case[0]), case[1])


func test_split_screen_players_have_their_own_markers_and_tips():
	await open_example("split_screen")
	for pair in [["One", "Player one", "Player two"], ["Two", "Player two", "Player one"]]:
		var own = scene.get_node("Views/%s/Viewport/IndicatorLayer" % pair[0])
		equal(own.size, Vector2(640, 720))
		equal(marker(pair[1], own), null)
		check(marker(pair[2], own).is_on_screen())
		equal(marker("South orb", own) != null, pair[0] == "One")
		equal(marker("North light", own).is_clamped(), pair[0] == "Two")


func test_split_screen_players_have_their_own_keys_and_pads():
	await open_example("split_screen")
	var one = scene.get_node("Views/One/Viewport/Player")
	var two = scene.get_node("Views/Two/Viewport/Player")
	await tap(key, KEY_W, 30)
	near(one.position, Vector3(-0.5, 0, 3), 0.05)
	near(two.position, Vector3(2.5, 0, -4), 0.05)
	await tap(key, KEY_UP, 30)
	tilt(JOY_AXIS_LEFT_Y, -1.0, 1)
	await ticks(30)
	near(one.position, Vector3(-0.5, 0, 3), 0.05)
	near(two.position, Vector3(2.5, 0, -2), 0.05)
	await tap(key, KEY_Q, 30)
	near(one.camera.global_basis.z, Vector3(0.985, 0.174, 0), 0.06, "one has turned west")
	near(two.camera.global_basis.z, Vector3(0, 0.174, -0.985), 0.01, "two still looks south")
	tilt(JOY_AXIS_RIGHT_X, -1.0, 1)
	await ticks(30)
	near(one.camera.global_basis.z, Vector3(0.985, 0.174, 0), 0.06, "one still looks west")
	near(two.camera.global_basis.z, Vector3(-0.985, 0.174, 0), 0.06, "two has turned east")


func test_the_crowd_follows_its_slider_and_mode_switch():
	await open_example("crowd")
	layer = scene.get_node("%IndicatorLayer")
	equal(layer.get_indicator_count(), 2000)
	await tap(button, JOY_BUTTON_DPAD_RIGHT)
	equal(layer.get_indicator_count(), 2500)
	check(layer.get_indicators().any(func(handle): return handle.get_cluster_size() > 1))
	var shown = {}
	var switch = scene.get_node("%Mode")
	for i in switch.item_count:
		switch.item_selected.emit(i)
		await ticks(3)
		shown[switch.get_item_text(i)] = layer.get_indicators().filter(func(h): return h.is_shown()).size()
	check(shown.Allow > shown.Displace and shown.Displace > shown.Hide, str(shown))
	for count in [20000, 500]:
		scene.get_node("%Count").value = count
		await ticks()
		equal(layer.get_indicator_count(), count)


func test_the_crowd_reports_the_frame_time():
	await open_example("crowd")
	scene.get_node("%Count").value = 500
	for i in 25:
		OS.delay_msec(50)
		await frames()
	var text = scene.get_node("%FrameTime").text
	check(text.ends_with(" ms") and text.to_float() > 45.0, text)
