extends "res://tests/logic/arena/play.gd"
## player_rig.tscn under Godot's default capsule, with the README's own script and nothing else.

const PRESETS = "res://addons/sightline/presets/"


func before_each():
	var floor_body = add(StaticBody3D.new())
	add(CollisionShape3D.new(), floor_body).shape = WorldBoundaryShape3D.new()
	add(Camera3D.new())
	var script = GDScript.new()
	var readme = FileAccess.get_file_as_string("res://manual/README.md").replace("\r", "")
	script.source_code = readme.get_slice("```gdscript\n", 1).get_slice("```", 0)
	script.reload()
	player = capsule_at(Vector3(0, 1.2, 0))
	player.set_script(script)
	player.rotation.y = -PI / 2
	camera = load(PRESETS + "player_rig.tscn").instantiate()
	camera.pivot_height = 0.67
	player.add_child(camera)
	add(player)
	layer = camera.get_node("HUD/IndicatorLayer")
	await ticks(20)


func capsule_at(spot: Vector3) -> CharacterBody3D:
	var body = CharacterBody3D.new()
	body.position = spot
	add(CollisionShape3D.new(), body).shape = CapsuleShape3D.new()
	add(MeshInstance3D.new(), body).mesh = CapsuleMesh.new()
	return body


func test_it_takes_the_picture_starts_behind_the_player_and_walks():
	equal(get_viewport().get_camera_3d(), camera)
	check(player.is_on_floor())
	near(player.position.y, 1.0, 0.02)
	key(KEY_UP)
	await ticks(60)
	near(player.position, Vector3(4, 1, 0), 0.15)


func test_a_door_has_a_hint_then_a_prompt_and_opens():
	var door = add(capsule_at(Vector3(7, 1, 0.8)))
	var open_it = add(FocusInteractable3D.new(), door)
	open_it.text = "Open"
	open_it.activated.connect(door.queue_free.unbind(1))
	await ticks(20)
	equal(layer.get_indicators().filter(func(handle): return handle.is_shown()).size(), 1, "the hint")
	check(not marker("[E] Open"))
	await tap(key, KEY_UP, 65)
	await ticks(10)
	check(marker("[E] Open").is_shown())
	await tap(key, KEY_E)
	check(not is_instance_valid(door))


func test_with_their_actions_named_it_locks_on_and_aims():
	var enemy = add(capsule_at(Vector3(8, 1, 4)))
	enemy.add_to_group(&"enemies")
	var plate = add(Indicator3D.new(), enemy)
	plate.style = load(PRESETS + "nameplate.tres")
	camera.get_node("LockOnPicker").lock_action = &"lock_on"
	camera.aim_action = &"aim"
	await tap(key, KEY_F)
	await ticks(90)
	near(camera.unproject_position(enemy.position), Vector2(640, 360), 40.0)
	check(plate.get_handle(layer).is_shown())
	check(camera.get_node("HUD/IndicatorRadar").is_indicator_shown(plate.get_handle(layer)))
	await tap(key, KEY_F)
	click(MOUSE_BUTTON_RIGHT)
	await ticks(30)
	check(camera.aiming and camera.lock_on_target == null and camera.fov < 60.0)


func test_the_hud_is_under_the_games_own_controls():
	check(camera.get_node("HUD").layer < 0)


func test_the_first_person_rig_stays_in_the_head_and_picks_by_the_crosshair():
	camera.free()
	camera = add(load(PRESETS + "first_person_rig.tscn").instantiate(), player)
	await ticks(2)
	near(camera.global_basis.z, Vector3.LEFT, 0.001, "level, and the way that the body faces")
	var thing = add(capsule_at(Vector3(2.5, 2.5, 0)))
	add(FocusInteractable3D.new(), thing)
	await tap(click, MOUSE_BUTTON_WHEEL_DOWN)
	equal(camera.get_node("FocusPicker").get_focused(), thing)
	camera.yaw += deg_to_rad(25.0)
	player.velocity.y = 4.5
	for tick in 240:
		await ticks()
		near(camera.global_position, player.global_position + Vector3.UP * 1.5)
	near(rad_to_deg(camera.yaw), -65.0)
	equal(camera.get_node("FocusPicker").get_focused(), null)


func test_a_picker_tells_who_it_picks_for():
	equal(camera.get_node("FocusPicker").get_player(), player)
	player.set_physics_process(false)
	camera.free()
	var head = add(Node3D.new(), player)
	equal(add(FocusPicker.new(), head).get_player(), player, "under a plain camera")
	equal(add(FocusPicker.new()).get_player(), null)
