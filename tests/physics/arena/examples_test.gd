extends "res://tests/logic/arena/play.gd"
## The camera's examples, and what the arena shows of profiles and recoil.


func open_with_player(example: String):
	await open_example(example)
	player = scene.get_node("Player")
	camera = scene.get_node("Player/Camera")
	layer = scene.get_node("HUD/IndicatorLayer")


func test_holding_forward_goes_right_round_the_planet():
	await open_with_player("planet")
	key(KEY_W)
	var lowest = 0.0
	for tick in roundi(TAU * 14.0 / 5.0 * 60.0):
		await ticks()
		lowest = minf(lowest, player.position.y)
		near(camera.global_basis.x, Vector3.RIGHT, 0.01)
		check(camera.is_position_in_frustum(player.position) and player.basis.y.dot(player.position) > 13.9)
	near(lowest, -14.0, 0.1)
	near(player.position, Vector3(0, 14, 0), 0.6)


func test_a_jump_on_the_planet_does_not_bob_the_view():
	await open_with_player("planet")
	await ticks(30)
	var before = camera.global_position
	await tap(key, KEY_SPACE, 18)
	check(player.position.y > 15.0)
	near(camera.global_position, before, 0.02)


func test_the_car_is_got_into_driven_over_the_bridge_and_left():
	await open_with_player("driving")
	var car = scene.get_node("Car")
	await ticks(20)
	await tap(key, KEY_E, 70)
	equal(camera.target, car)
	near(camera.yaw, 0.0, 0.02, "it has swung in behind")
	key(KEY_W)
	var steepest = -PI
	for tick in 480:
		await ticks()
		steepest = maxf(steepest, camera.global_rotation.x)
		check(camera.is_position_in_frustum(car.position) and camera.get_target_fade() == 0.0)
	check(car.position.z < -70.0, str(car.position))
	check(steepest > camera.pitch + 0.1 and camera.fov > 64.0)
	key(KEY_W, false)
	await tap(key, KEY_E, 180)
	check(player.visible and player.is_on_floor())
	near(camera.get_pivot_position(), player.position + Vector3.UP * 1.5, 0.05)
	equal(camera.fov, 60.0)


func test_the_conversation_goes_to_each_shot_and_back():
	await open_with_player("conversation")
	await tap(key, KEY_W, 100)
	for shown in [scene.get_node("CloseUp"), scene.get_node("ViewOfLight"), camera]:
		await tap(key, KEY_E, 70)
		equal(get_viewport().get_camera_3d(), shown)
		equal(scene.get_node("Subtitles/Line").visible, shown != camera)
	equal(scene.get_node("Player/FocusPicker").get_focused(), scene.get_node("Keeper"))


func test_the_rooms_are_walked_into_in_a_straight_line_and_used_by_nearness():
	await open_with_player("rooms")
	var picker = scene.get_node("Player/FocusPicker")
	await tap(key, KEY_W, 300)
	equal(get_viewport().get_camera_3d(), scene.get_node("Hall/Camera3D"))
	near(player.position, Vector3(0, 0, -7), 0.1)
	await place(Vector3(2.5, 0, -7.5))
	await tap(key, KEY_E)
	equal([picker.get_tip().text, scene.get_node("Door").is_open], ["Needs the crystal", false])
	for spot in [Vector3(-1, 0, -6), Vector3(2.5, 0, -7.5)]:
		await place(spot)
		await tap(key, KEY_E)
	check(scene.get_node("Door").is_open)
	await place(Vector3(8, 0, -8.5))
	equal(get_viewport().get_camera_3d(), scene.get_node("Vault/Camera3D"))
	equal(picker.get_focused(), scene.get_node("Chest"))


func test_the_arena_closes_in_indoors_widens_at_a_run_and_has_recoil():
	await open_arena()
	await place(Vector3(-14, 0, 3))
	await ticks(40)
	check(camera.global_position.z < 5.6 and camera.distance == 5.0)
	await place(Vector3(0, 0, 20))
	await tap(key, KEY_R)
	await tap(key, KEY_W, 50)
	check(camera.fov > 67.0)
	click(MOUSE_BUTTON_RIGHT)
	await ticks(50)
	var pitch = camera.pitch
	await tap(click, MOUSE_BUTTON_LEFT, 1)
	check(camera.pitch > pitch + 0.015)
	await ticks(20)
	near(camera.pitch, pitch)
