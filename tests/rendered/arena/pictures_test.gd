extends "res://tests/logic/arena/play.gd"
## Draws every scene of the demo. `cargo xtask pictures` saves those that the manual shows.

const Bot = preload("res://tests/support/fight_bot.gd")
## Held so that its shaders are compiled once, not for each test.
const ARENA := preload("res://arena/arena.tscn")
const FILM_SEED := 1
const FILM_TICKS := Vector2i(45, 600)
const LOCK_TICK := 157
const GOLD := Color("ffc845")
const SHADED_GOLD := Color("cda545")
const CORAL := Color("f2594b")


func before_each():
	# A software renderer is slow, so the world is drawn only for the picture itself.
	get_viewport().disable_3d = true


func after_each():
	super()
	get_viewport().disable_3d = false


func test_the_arena():
	await open_arena()
	line_up(
		{
			Scout = Vector3(-1.9, 0, -0.5),
			Warden = Vector3(1.8, 0, -4),
			Sentry = Vector3(8.6, 0, -1),
			Lurker = Vector3(-8.6, 0, -7.5),
		}
	)
	await place(Vector3(0.3, 0, 6.2), -6.0, -7.0)
	key(KEY_W)
	await ticks(14)
	var picture = await take("arena")
	check(shows(picture, marker("North light").get_screen_rect(), GOLD), "an objective")
	check(marker("East light").is_clamped(), "an arrow")
	check(shows(picture, marker("Warden").get_screen_rect(), CORAL), "a health bar")
	check(shows(picture, interactor.get_tip().get_screen_rect(), Color.WHITE), "a tip")


func test_the_gallery():
	await open_arena()
	for part in ["Compass", "Radar", "Controls", "Crystals", "Crosshair"]:
		scene.get_node("HUD/" + part).hide()
	scene.get_node("Objectives").hide()
	await place(Vector3(12, 0, 8), -90.0)
	player.hide()
	var viewer = add(Camera3D.new())
	viewer.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	viewer.fov = 41.0
	viewer.look_at_from_position(Vector3(8.4, 2.6, 8), Vector3(19, 2.2, 8))
	viewer.make_current()
	await ticks(20)
	var picture = await take("modes")
	for node in scene.get_node("Gallery").find_children("*", "Indicator3D"):
		check(shows(picture, node.get_handle(layer).get_screen_rect(), GOLD), str(node.get_path()))


func test_a_lock():
	await open_arena()
	line_up({Scout = Vector3(-2, 0, -8), Colossus = Vector3(3.2, 0, -8.5), Sentry = Vector3(8.5, 0, -7)})
	camera.distance = 3.5
	await place(Vector3(0, 0, -1.5), -20.0)
	await tap(key, KEY_F)
	await ticks(50)
	await tap(click, MOUSE_BUTTON_LEFT)
	await ticks(14)
	var picture = await take("focus")
	check(shows(picture, lock_on.get_tip().get_screen_rect(), GOLD))


func test_a_hold():
	await open_arena()
	camera.distance = 3.0
	await place(Vector3(-4.2, 0, 4.3), 0.0, -22.0)
	key(KEY_E)
	await ticks(38)
	check(shows(await take("interaction"), interactor.get_tip().get_screen_rect(), Color.WHITE))


func test_aiming_in_the_corridor():
	await open_arena()
	line_up({Lurker = Vector3(-13.7, 0, 1.2)})
	await place(Vector3(-14.3, 0, 7), 0.0, -2.0)
	click(MOUSE_BUTTON_RIGHT)
	await ticks(30)
	check(shows(await take("camera"), Rect2(636, 340, 8, 8), Color.WHITE), "the sights")


func test_the_fade():
	await open_arena()
	camera.shoulder = ShoulderChaseCamera.SHOULDER_CENTER
	camera.min_distance = 0.0
	camera.distance = 0.7
	await place(Vector3(10, 0, 12))
	var faded = await take("fade")
	camera.fade_distance = 0.0
	await frames()
	var solid = await take("solid")
	var see_through = 0
	for x in range(590, 690):
		see_through += int(absf(faded.get_pixel(x, 400).g - solid.get_pixel(x, 400).g) > 0.02)
	# The camera is 0.7 m from the pivot, of the 1 m at which the fade starts.
	check(see_through > 40 and see_through < 60, "%d%% of the head is left out" % see_through)


func test_a_tree_in_the_way():
	await open_arena()
	var tree = scene.find_child("Tree1")
	await place(tree.global_position + Vector3(0, 0, -2.2), 0.0, -25.0)
	await ticks(15)
	var pack = Rect2(camera.unproject_position(player.position + Vector3.UP * 1.1), Vector2.ZERO).grow(25)
	check(shows(await take("dissolving"), pack, SHADED_GOLD), "the character's pack")
	camera.see_through_group = &""
	camera.collision_enabled = false
	await ticks(15)
	check(not shows(await take("hidden"), pack, SHADED_GOLD), "with nothing dissolved")


func test_the_terrace():
	await open_arena()
	await place(Vector3(12, 0, -3), -10.0)
	await tap(key, KEY_G)
	await ticks(20)
	var ping = layer.get_indicators().back()
	check(shows(await take("terrace"), ping.get_screen_rect(), Color("66d6ff")), "the ping")


func test_the_map():
	await open_arena()
	await place(Vector3(2, 0, -3))
	await tap(key, KEY_M, 15)
	var radar = scene.get_node("MapScreen/Radar")
	var warden = radar.position + radar.get_indicator_position(marker("Warden"))
	check(shows(await take("map"), Rect2(warden, Vector2.ZERO).grow(4), CORAL))


func test_the_pause_menu():
	await open_arena()
	await ticks(15)
	await tap(button, JOY_BUTTON_START, 15)
	var focused = get_viewport().gui_get_focus_owner()
	check(shows(await take("pause"), focused.get_global_rect(), GOLD), "the focus is plain to see")


func test_a_room_with_a_door_that_is_not_available():
	await open_example("rooms")
	player = scene.get_node("Player")
	camera = scene.get_node("Player/Camera")
	await place(Vector3(2.4, 0, -7.2), -90.0)
	await ticks(20)
	var tip = scene.get_node("Player/FocusPicker").get_tip().get_screen_rect().grow(-4)
	var picture = await take("hall")
	check(
		shows(picture, tip, Color(0.62, 0.62, 0.62)) and not shows(picture, tip, Color.WHITE), "a grey line"
	)
	await place(Vector3(7.4, 0, -8.4))
	await ticks(20)
	tip = scene.get_node("Player/FocusPicker").get_tip().get_screen_rect()
	check(shows(await take("vault"), tip, Color.WHITE), "a white one")


func test_the_scene_of_getting_started():
	add(load("res://common/outdoors.tscn").instantiate())
	var things = [Vector3(0, 1, 0), Vector3(1.3, 0.5, -2.6), Vector3(-9, 4, -26)].map(add_mesh)
	things[0].mesh = CapsuleMesh.new()
	things[2].scale = Vector3(3, 8, 3)
	add(FocusInteractable3D.new(), things[1]).text = "Open"
	var tower = add(Indicator3D.new(), things[2])
	tower.style = load("res://addons/sightline/presets/objective.tres")
	tower.text = "Tower"
	var rig = load("res://addons/sightline/presets/player_rig.tscn").instantiate()
	rig.pivot_height = 0.67
	add(rig, things[0])
	await ticks(30)
	var tip = rig.get_node("FocusPicker").get_tip()
	check(shows(await take("first_scene"), tip.get_screen_rect(), Color.WHITE))


func add_mesh(place: Vector3) -> MeshInstance3D:
	var thing = add(MeshInstance3D.new())
	thing.mesh = BoxMesh.new()
	thing.position = place
	thing.material_override = load("res://common/materials/plaster.tres")
	return thing


func test_the_corridors_profile():
	await open_arena()
	line_up({})
	await place(Vector3(-14.3, 0, 7))
	await ticks(10)
	check(camera.position.distance_to(camera.get_pivot_position()) < 2.7)
	await take("corridor")


func test_a_conversation():
	await open_example("conversation")
	var talk = scene.find_child("Talk")
	talk.activated.emit(null)
	await ticks(75)
	check(get_viewport().get_camera_3d() == talk.get_parent().shots[0])
	await take("cutscene")


## With --pictures, it also saves the frames of the README's moving picture.
func test_the_fight():
	seed(FILM_SEED)
	await open_example("fight")
	scene.get_node("Interface/Caption").hide()
	var bot = Bot.new(self, FILM_SEED)
	var hero = scene.get_node("Hero")
	var is_filming = argument("pictures", "") != ""
	for tick in FILM_TICKS.y if is_filming else LOCK_TICK + 1:
		bot.play()
		if tick == LOCK_TICK:
			check(shows(await take("lock_on"), hero.lock_on.get_tip().get_screen_rect(), GOLD))
		elif is_filming and tick >= FILM_TICKS.x and tick % 3 == 0:
			await take("film_%04d" % tick)
		else:
			await frames()


func test_every_example():
	for example in DirAccess.get_directories_at("res://examples"):
		await open_example(example)
		await ticks(12)
		if example == "crowd":
			# A software renderer's frame time would mislead the manual's reader.
			scene.get_node("%FrameTime").get_parent().hide()
			scene.get_node("Turntable").speed = 0.0
			await ticks(12)
		await take(example)


func take(title: String) -> Image:
	var folder = argument("pictures", "")
	get_viewport().disable_3d = false
	await frames()
	var picture = await screenshot()
	get_viewport().disable_3d = true
	var colors = {}
	for y in range(0, picture.get_height(), 16):
		for x in range(0, picture.get_width(), 16):
			colors[picture.get_pixel(x, y)] = true
	check(colors.size() > 50, title + " is not blank")
	if folder:
		picture.convert(Image.FORMAT_RGB8)
		equal(picture.save_png(folder.path_join(title + ".png")), OK)
	return picture


func shows(picture: Image, area: Rect2, color: Color) -> bool:
	var inside = Rect2i(area).intersection(Rect2i(Vector2i.ZERO, picture.get_size()))
	for y in range(inside.position.y, inside.end.y):
		for x in range(inside.position.x, inside.end.x):
			var off = picture.get_pixel(x, y) - color
			if Vector3(off.r, off.g, off.b).length() < 0.1:
				return true
	return false
