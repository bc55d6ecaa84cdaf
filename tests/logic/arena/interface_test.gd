extends "res://tests/logic/arena/play.gd"

## The nameplate preset's screen offset.
const LIFT = Vector2(0, -6)
## The arena's HUD, pause menu and gallery.

var menu: CanvasLayer


func before_each():
	await open_arena()
	menu = scene.get_node("PauseMenu")


func test_escape_pauses_and_resumes():
	var scout = scene.get_node("Enemies/Scout")
	await tap(key, KEY_ESCAPE)
	check(menu.visible)
	var spot = scout.position
	await ticks(10)
	equal(scout.position, spot)
	await tap(key, KEY_ESCAPE)
	check(not menu.visible and scout.position != spot)


func test_a_pad_reaches_every_control_and_leaves_the_menu():
	await tap(button, JOY_BUTTON_B)
	check(not menu.visible)
	await tap(button, JOY_BUTTON_START)
	await focus("Resume")
	await tap(button, JOY_BUTTON_A)
	check(not menu.visible and not get_tree().paused)
	await tap(button, JOY_BUTTON_START)
	await tap(button, JOY_BUTTON_B)
	check(not menu.visible and not get_tree().paused)
	near(camera.distance, 5.0, 0.001, "the D-pad did not zoom meanwhile")


func test_the_mouse_resumes():
	await tap(key, KEY_ESCAPE)
	var at = menu.get_node("%Resume").get_global_rect().get_center()
	click(MOUSE_BUTTON_LEFT, true, at)
	click(MOUSE_BUTTON_LEFT, false, at)
	check(not get_tree().paused)


func test_the_projection_mode_and_offsets_move_nameplates_while_paused():
	line_up({Warden = Vector3(1, 0, 2)})
	await ticks(5)
	await tap(button, JOY_BUTTON_START)
	# The aerial is no body. The head ends 1.72 m up, and the capsule 1.7 m. The offset is 0.1 m.
	near(marker("Warden").get_screen_position(), pixel(Vector3(1, 1.82, 2)) + LIFT, 2.0)
	await choose("Projection", "Component box")
	near(marker("Warden").get_screen_position(), pixel(Vector3(1, 1.8, 2)) + LIFT, 1.0)
	await choose("Projection", "Point")
	near(marker("Warden").get_screen_position(), pixel(Vector3(1, 0.1, 2)) + LIFT, 1.0)
	await nudge("WorldOffset", 3)
	await nudge("ScreenOffset", 4)
	near(marker("Warden").get_screen_position(), pixel(Vector3(1, 0.4, 2)) + Vector2(20, LIFT.y), 1.0)
	check(get_tree().paused)


func test_the_shoulder_offset_moves_the_camera_while_paused():
	await tap(button, JOY_BUTTON_START)
	await nudge("ShoulderOffset", 5)
	near(camera.global_position.x, 1.3)
	equal(menu.get_node("%ShoulderOffset/../Value").text, "1.3 m")


func test_the_reset_mode_and_delay_take_effect():
	await tap(button, JOY_BUTTON_START)
	await choose("ResetMode", "Behind target")
	await nudge("ResetDelay", 2)
	await tap(button, JOY_BUTTON_START)
	camera.yaw = deg_to_rad(80.0)
	await ticks(170)
	near(camera.global_rotation_degrees.y, 80.0, 0.01, "it waits 3 s")
	await ticks(220)
	near(camera.global_rotation_degrees.y, 0.0, 0.5, "behind the player, though west was nearer")


func test_saved_settings_come_back_in_the_next_game():
	await tap(button, JOY_BUTTON_START)
	await nudge("Fov", 2)
	await choose("ResetMode", "Off")
	await nudge("ResetDelay", 1)
	for control in ["InvertY", "Save"]:
		await focus(control)
		await tap(button, JOY_BUTTON_A)
	equal(menu.get_node("%Status").text, "Saved")
	await tap(button, JOY_BUTTON_START)
	await open_arena()
	equal([camera.fov, camera.reset_delay, camera.invert_y], [70.0, 2.5, true])
	equal(scene.get_node("PauseMenu/%ResetMode").text, "Off")
	equal(scene.get_node("PauseMenu/%Fov/../Value").text, "70°")
	check(scene.get_node("PauseMenu/%InvertY").button_pressed)


func test_a_broken_settings_file_is_reported_and_the_game_still_starts():
	FileAccess.open(SETTINGS, FileAccess.WRITE).store_string("{")
	expect_log("apply_settings_json")
	await open_arena()
	near(camera.fov, 60.0)


func test_a_failed_save_says_so():
	menu.settings_path = "user://no/such/folder.json"
	menu.save()
	check(menu.get_node("%Status").text.begins_with("Could not write"))


func test_aim_that_is_released_during_a_pause_ends():
	click(MOUSE_BUTTON_RIGHT)
	await ticks(20)
	await tap(key, KEY_ESCAPE)
	click(MOUSE_BUTTON_RIGHT, false)
	await nudge("Fov", 2)
	await tap(key, KEY_ESCAPE)
	await ticks(20)
	near(camera.fov, 70.0)


func test_the_controls_shown_are_those_of_the_last_device():
	var shown = func(): return [scene.get_node("HUD/%Keys").visible, scene.get_node("HUD/%Buttons").visible]
	tilt(JOY_AXIS_LEFT_X, 0.05)
	equal(shown.call(), [true, false], "drift does not count")
	tilt(JOY_AXIS_LEFT_X, 1.0)
	equal(shown.call(), [false, true])
	key(KEY_W)
	equal(shown.call(), [true, false])


func test_the_hud_grows_with_the_window_and_markers_keep_their_places():
	line_up({Warden = Vector3(1, 0, 2)})
	get_window().size = Vector2i(2560, 1080)
	await ticks(5)
	near(layer.size, Vector2(1706.5, 720), 1.0)
	near(marker("Warden").get_screen_position(), pixel(Vector3(1, 1.82, 2)) + LIFT, 2.0)


func test_the_compass_and_the_radar_show_the_east_light_ahead_when_facing_it():
	await place(Vector3(0, 0, 20), -90.0)
	near(scene.get_node("HUD/Compass").get_indicator_position(marker("East light")).x, 240.0, 0.5)
	near(scene.get_node("HUD/Radar").get_indicator_position(marker("East light")), Vector2(88, 0), 0.5)


func test_markers_stay_off_the_hud_at_every_heading():
	for yaw in range(0, 360, 30):
		for pitch in [-50.0, 50.0]:
			await place(Vector3(0, 0, 10), yaw, pitch)
			await ticks(20)
			for title in ["North light", "East light", "West light"]:
				check(marker(title).is_shown(), "%s at %d, %d" % [title, yaw, pitch])
				for panel in ["Compass", "Radar", "Controls", "Crystals"]:
					var taken = scene.get_node("HUD/" + panel).get_global_rect()
					check(not marker(title).get_screen_rect().intersects(taken), "%s at %d" % [panel, yaw])


func test_the_gallery_marks_a_turning_object_in_five_ways():
	await place(Vector3(12, 0, 8), -90.0)
	var turned = scene.get_node("Gallery/Point/Exhibit").rotation.y
	await ticks(60)
	near(scene.get_node("Gallery/Point/Exhibit").rotation.y - turned, PI / 6.0, 0.01)
	get_tree().paused = true
	await ticks(3)
	for title in ["Point", "ComponentBox", "ComponentScreenBox", "ActorBox", "ActorScreenBox"]:
		var hull = scene.get_node("Gallery/%s/Exhibit" % title)
		var parts = [hull] + (hull.find_children("*", "MeshInstance3D") if "Actor" in title else [])
		var local: AABB = hull.get_aabb()
		var world: AABB = hull.global_transform * hull.get_aabb()
		for part in parts.slice(1):
			local = local.merge(part.transform * part.get_aabb())
			world = world.merge(part.global_transform * part.get_aabb())
		var expected = pixel(hull.global_position)
		if "Screen" in title:
			expected = Vector2(-INF, INF)
			for i in 8:
				var corner = pixel(hull.global_transform * local.get_endpoint(i))
				expected = Vector2(maxf(expected.x, corner.x), minf(expected.y, corner.y))
		elif "Box" in title:
			expected = pixel(world.position + world.size * Vector3(0.5, 1, 0.5))
		var handle = hull.get_node("Marker").get_handle(layer)
		check(handle.is_shown(), title)
		near(handle.get_screen_position(), expected, 1.0, title)


func test_the_map_opens_on_the_player_pans_and_closes():
	var radar = scene.get_node("MapScreen/Radar")
	await tap(key, KEY_M)
	check(radar.is_visible_in_tree() and get_tree().paused)
	near(radar.get_map_position(player.position), radar.size / 2, 0.1)
	var before = radar.get_indicator_position(marker("Warden"))
	await tap(key, KEY_D, 20)
	near(radar.get_indicator_position(marker("Warden")) - before, Vector2(-168, 0), 10.0)
	await tap(key, KEY_ESCAPE)
	check(not radar.is_visible_in_tree() and not get_tree().paused and not menu.visible)


func pixel(point: Vector3) -> Vector2:
	return camera.unproject_position(point)


func focus(control: String):
	for i in 12:
		if not menu.get_node("%" + control).has_focus():
			await tap(button, JOY_BUTTON_DPAD_DOWN)
	check(menu.get_node("%" + control).has_focus(), "the D-pad reaches " + control)


func nudge(slider: String, steps: int):
	await focus(slider)
	for i in steps:
		await tap(button, JOY_BUTTON_DPAD_RIGHT)


func choose(list: String, item: String):
	await focus(list)
	await tap(button, JOY_BUTTON_A)
	var popup = menu.get_node("%" + list).get_popup()
	for i in 6:
		if popup.get_focused_item() < 0 or popup.get_item_text(popup.get_focused_item()) != item:
			await tap(button, JOY_BUTTON_DPAD_UP)
	await tap(button, JOY_BUTTON_A)
	equal(menu.get_node("%" + list).text, item)
