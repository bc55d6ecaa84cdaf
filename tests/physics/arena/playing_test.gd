extends "res://tests/logic/arena/play.gd"
## Prompts, markers and combat in the arena, with the keyboard and mouse and with a pad.

const ROW := {Scout = Vector3(7, 0, 4), Warden = Vector3(10.8, 0, 4), Sentry = Vector3(14, 0, 4)}
const FACING_THE_ROW := Vector3(10, 0, 12)
const MIDDLE := Vector2(640, 360)


func before_each():
	await open_arena()


func test_walking_up_to_a_crystal_shows_its_tip_and_e_takes_it():
	var crystal = scene.get_node("Crystals/Avenue/Crystal")
	equal(interactor.get_tip(), null)
	await tap(key, KEY_E)
	await tap(key, KEY_W, 120)
	equal(interactor.get_focused(), crystal)
	equal(prompt(), "[E] Take crystal")
	var gem = camera.unproject_position(crystal.global_position)
	near(interactor.get_tip().get_screen_rect().get_center(), gem + Vector2(0, -55), 20.0)
	await tap(key, KEY_E)
	check(not is_instance_valid(crystal))
	equal(interactor.get_tip(), null)
	equal(scene.get_node("HUD/%Score").text, "1 / 5")


func test_every_crystal_can_be_taken_with_a_pad():
	for crystal in get_tree().get_nodes_in_group("crystals"):
		await place(crystal.get_parent().position + Vector3(-1.5, 0, 0.5), -90.0)
		await tap(button, JOY_BUTTON_X)
	equal(scene.get_node("HUD/%Score").text, "5 / 5")


func test_the_door_bars_the_way_until_the_chest_and_then_it_is_opened():
	line_up({})
	await place(Vector3(0, 0, -12))
	await tap(key, KEY_E, 40)
	equal(prompt(), "Locked. The key is in the chest")
	await place(Vector3(-4.2, 0, 4.5), 0.0, -25.0)
	await tap(key, KEY_E, 95)
	await place(Vector3(0, 0, -12))
	await tap(key, KEY_W, 70)
	check(player.position.z > -14.0)
	equal(prompt(), "[E] Open door")
	await tap(button, JOY_BUTTON_X)
	equal(prompt(), "[X] Close door")
	await ticks(30)
	await tap(key, KEY_W, 90)
	check(player.position.z < -16.0)
	equal(prompt(), "[E] Take crystal")


func test_turning_away_from_an_objective_gives_an_arrow():
	var north = marker("North light")
	check(north.is_shown() and not north.is_clamped())
	# From 1.5 m above (0, 0, 10) to 24 m above (56, 0, -100).
	near(north.get_distance(), 125.45, 0.1)
	await tap(click, MOUSE_BUTTON_LEFT)
	move_mouse(Vector2(-785, 0))
	await ticks(10)
	check(north.is_shown() and north.is_clamped())
	check(north.get_screen_position().x > 1150.0, "facing west, north is on the right")
	check(absf(north.get_arrow_angle()) < 0.5)


func test_enemies_patrol_there_and_back():
	var scout = scene.get_node("Enemies/Scout")
	await ticks(237)
	near(scout.position, Vector3(1, 0, -3), 0.1)
	await ticks(180)
	# It turns 0.2 m short of its stop at x = 2.
	near(scout.position, Vector3(-0.4, 0, -3), 0.1)


func test_nameplates_keep_apart_and_dim_behind_a_wall():
	line_up({Scout = Vector3(0.8, 0, -5), Warden = Vector3(0.9, 0, -7), Lurker = Vector3(-8, 0, -6)})
	await ticks(40)
	var plates = [marker("Scout"), marker("Warden"), marker("Lurker")]
	equal(plates.map(func(plate): return plate.is_shown()), [true, true, true])
	equal(plates.map(func(plate): return plate.is_occluded()), [false, false, true])
	check(not plates[0].get_screen_rect().intersects(plates[1].get_screen_rect()))


func test_the_prompt_covers_no_nameplate():
	var crystal = get_tree().get_first_node_in_group("crystals")
	await place(crystal.global_position * Vector3(1, 0, 1) + Vector3(-0.8, 0, 2.5), 0.0, 0.0)
	await ticks(15)
	var prompt = interactor.get_tip().get_screen_rect()
	var view = get_viewport().get_camera_3d()
	for depth in [6.0, 9.0, 14.0]:
		line_up({Warden = view.project_position(prompt.get_center(), depth) + Vector3.DOWN * 2.25})
		await ticks(30)
		check(marker("Warden").is_shown() and interactor.get_tip().is_shown())
		check(not marker("Warden").get_screen_rect().intersects(interactor.get_tip().get_screen_rect()))


func test_a_ping_lands_under_the_crosshair_and_lasts_six_seconds():
	await place(FACING_THE_ROW, 0.0, -30.0)
	# The boss's arc has a lifetime too.
	await ticks(110)
	var before = layer.get_indicator_count()
	await tap(key, KEY_G)
	var ping = layer.get_indicators().back()
	# From a height of 1.5 m, a ray 30° down meets the ground 2.6 m ahead.
	near(ping.world_position, Vector3(10.8, 0, 9.4), 0.02)
	near(ping.get_screen_position(), MIDDLE, 1.0)
	await tap(click, MOUSE_BUTTON_MIDDLE)
	await tap(button, JOY_BUTTON_Y)
	await ticks(340)
	equal(layer.get_indicator_count(), before + 3)
	await ticks(25)
	equal(layer.get_indicator_count(), before)


func test_a_shot_needs_aim_and_drains_the_bar():
	line_up(ROW)
	await place(FACING_THE_ROW, 0.0, -3.0)
	await tap(click, MOUSE_BUTTON_LEFT)
	near(marker("Warden").value, 1.0)
	click(MOUSE_BUTTON_RIGHT)
	await ticks(20)
	near(camera.fov, 42.0)
	check(scene.get_node("HUD/%Sights").visible)
	await tap(click, MOUSE_BUTTON_LEFT)
	near(marker("Warden").value, 0.75)
	check(marker("25").is_shown())
	click(MOUSE_BUTTON_RIGHT, false)
	await ticks(20)
	near(camera.fov, 60.0)


func test_a_trigger_fires_once_for_each_pull():
	line_up(ROW)
	await place(FACING_THE_ROW, 0.0, -3.0)
	tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	await ticks(20)
	for pull in [0.3, 0.6, 0.8, 1.0, 0.9, 0.0]:
		tilt(JOY_AXIS_TRIGGER_RIGHT, pull)
		await ticks(2)
	near(marker("Warden").value, 0.75)


func test_a_shot_at_the_sky_or_the_ground_hurts_nobody():
	line_up(ROW)
	click(MOUSE_BUTTON_RIGHT)
	for pitch in [60.0, -80.0]:
		await place(FACING_THE_ROW, 0.0, pitch)
		await tap(click, MOUSE_BUTTON_LEFT)
		equal(marker("25"), null)


func test_swapping_shoulders_and_zooming():
	await tap(key, KEY_Q, 20)
	near(camera.global_position.x, -0.8)
	await tap(button, JOY_BUTTON_LEFT_SHOULDER, 20)
	near(camera.global_position.x, 0.8)
	await tap(click, MOUSE_BUTTON_WHEEL_UP, 0)
	await ticks(15)
	near(camera.distance, 4.5)
	await tap(button, JOY_BUTTON_DPAD_DOWN, 20)
	check(camera.distance >= 5.0)


func test_locking_and_cycling_with_keys_and_mouse():
	line_up(ROW)
	await place(FACING_THE_ROW)
	move_mouse(Vector2(200, 0))
	await ticks(20)
	equal(locked(), "", "cycling does not lock")
	equal(lock_on.get_tip(), null)
	await tap(key, KEY_F)
	for step in [[0, "Warden"], [200, "Sentry"], [-200, "Warden"], [-200, "Scout"]]:
		move_mouse(Vector2(step[0], 0))
		await ticks(50)
		equal(locked(), step[1], str(step))
		var chest = camera.unproject_position(ROW[step[1]] + Vector3.UP)
		near(chest.x, MIDDLE.x, 40.0)
		check(lock_on.get_tip().get_screen_rect().has_point(chest))
	await tap(key, KEY_F)
	equal(locked(), "")
	equal(lock_on.get_tip(), null)


func test_a_flick_of_the_right_stick_moves_the_lock_by_one():
	line_up(ROW)
	await place(FACING_THE_ROW, 25.0)
	await tap(button, JOY_BUTTON_RIGHT_SHOULDER)
	equal(locked(), "Scout")
	for flick in [0.4, 0.7, 0.9, 1.0, 0.0]:
		tilt(JOY_AXIS_RIGHT_X, flick)
		await ticks(3)
	equal(locked(), "Warden")


func test_a_beaten_enemy_passes_the_lock_on_and_comes_back():
	line_up(ROW)
	await place(FACING_THE_ROW)
	await tap(key, KEY_F)
	for i in 4:
		equal(locked(), "Warden")
		await tap(click, MOUSE_BUTTON_LEFT)
	check(locked() in ["Scout", "Sentry"])
	check(not marker("Warden").is_shown())
	await ticks(370)
	check(marker("Warden").is_shown())
	near(marker("Warden").value, 1.0)


func test_the_chest_is_knocked_on_and_held_open():
	var lid = scene.get_node("Chest/Lid")
	await place(Vector3(-4.2, 0, 4.5), 0.0, -25.0)
	equal(prompt(), "[E] Knock\n[E] Hold to open")
	await tap(key, KEY_E)
	check(lid.rotation.x < -0.05)
	await tap(key, KEY_E, 40)
	near(lid.rotation.x, 0.0)
	await tap(key, KEY_E, 95)
	check(lid.rotation.x < -1.5)
	equal(prompt(), "")


func test_the_boss_loses_the_shield_that_is_locked_and_shot():
	line_up({Colossus = Vector3(10.8, 0, 3)})
	await place(FACING_THE_ROW, 0.0, 0.0)
	await tap(key, KEY_F, 40)
	equal(locked(), "Chest")
	move_mouse(Vector2(200, 0))
	await ticks(60)
	equal(locked(), "LeftShield")
	await tap(click, MOUSE_BUTTON_LEFT)
	check(not scene.get_node("Enemies/Colossus/LeftShield").visible)
	check(locked() in ["Chest", "Head"])


func test_a_stomp_shows_on_the_ring_toward_the_boss():
	var boss = scene.get_node("Enemies/Colossus")
	var ring = scene.get_node("HUD/Ring")
	var arcs = func(): return layer.get_indicators().filter(ring.is_indicator_shown)
	equal(arcs.call(), [])
	await place(boss.position + Vector3(4, 0, 0))
	near(ring.get_indicator_position(arcs.call()[0]), Vector2(0, 120), 10.0)
	await ticks(110)
	equal(arcs.call(), [])
	await ticks(45)
	equal(arcs.call().size(), 1)


func prompt() -> String:
	var tip = interactor.get_tip()
	return tip.text if tip and tip.is_shown() else ""


func locked() -> String:
	return String(camera.lock_on_target.name) if camera.lock_on_target else ""
