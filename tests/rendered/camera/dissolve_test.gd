extends "res://tests/support/dissolve_stage.gd"
## What dissolves, where and when.

const GHOSTED = Color(0.85, 0, 0.15)
const HALF_RED = Color(0.5, 0, 0)


func test_the_player_dissolves_as_a_whole_and_is_gone_before_the_camera_is_in_it():
	var weapon = block(camera, Vector3(0.3, 0, -0.4), Vector3.ONE * 0.1, paint(Color.BLUE))
	for case in [[0.0, Color.RED], [0.3, HALF_RED], [0.6, Color.BLACK]]:
		come_close(case[0])
		await shows(HEAD, case[1], str(case), 2)
		await shows(weapon.global_position, Color.BLUE, "what the camera carries", 1)
	camera.fade_target = false
	await shows(HEAD, Color.RED, "turned off", 1)


func test_a_cockpit_stays():
	var car = Props.box(self, Vector3(9, 0, 0), Vector3.ONE, AnimatableBody3D.new())
	var dashboard = block(car, HEAD + Vector3.FORWARD, Vector3.ONE * 0.3, paint(Color.BLUE))
	with(camera, {target = car, distance = 0.0})
	camera.snap()
	await shows(dashboard.global_position, Color.BLUE)
	equal(camera.get_target_fade(), 1.0)


func test_a_character_is_a_ghost_only_while_it_hides_the_player():
	var other = person(BETWEEN, Color.BLUE)
	await shows(HEAD, GHOSTED)
	await shows(BETWEEN + Vector3.UP * 1.9, Color(0, 0, 0.15), "all of it, and with no inside", 1)
	for at in [BETWEEN + Vector3.RIGHT * 1.2, Vector3(1, 0, -2)]:
		other.position = at
		await shows(at + Vector3.UP, Color.BLUE, str(at))
	other.position = BETWEEN
	camera.see_through_characters = false
	other.collision_layer = 2
	await shows(HEAD, Color.BLUE, "turned off")


func test_in_a_lock_what_hides_the_enemy_dissolves_and_the_enemy_does_not():
	camera.shoulder = ShoulderChaseCamera.SHOULDER_RIGHT
	var enemy = person(Vector3(0, 0, -6), Color.BLUE)
	enemy.get_child(1).mesh.size.x = 1.2
	camera.lock_on_target = enemy
	await shows(enemy.position + Vector3.UP, Color.BLUE, "", 60)
	var other = person(enemy.position.lerp(camera.global_position * Vector3(1, 0, 1), 0.25), Color.RED)
	other.get_child(1).mesh.size.x = 1.2
	await shows(enemy.position + Vector3.UP, Color(0.15, 0, 0.85))
	other.free()
	camera.auto_update = false
	enemy.position = camera.global_position * Vector3(0.5, 0, 0.5)
	await shows(HEAD, Color.BLUE, "the enemy in front of the player")
	enemy.position = camera.global_position - HEAD - camera.basis.z * 0.3
	await shows(HEAD, Color.RED, "the enemy at the lens")


func test_a_mount_is_scenery():
	var mount = Props.box(self, Vector3.DOWN, Vector3(2, 2, 2), CharacterBody3D.new())
	block(mount, BETWEEN + Vector3.UP * 2.5, Vector3.ONE, paint(Color.BLUE))
	await shows(HEAD, Color.BLUE)
	mount.get_child(0).position.x = 9.0
	await shows(HEAD, GHOSTED, "once it is not stood on", 45)


func test_scenery_gets_a_window_round_the_player_and_the_ground_stays():
	var hedge = block(self, BETWEEN + Vector3.UP * 2.0, Vector3(12, 4, 0.2), paint(Color.BLUE))
	var ground = block(hedge, Vector3.DOWN * 2.1, Vector3(12, 0.2, 12), paint(Color.GREEN))
	await shows(HEAD, Color.BLUE, "out of the group")
	hedge.add_to_group(&"see_through")
	await shows(HEAD, GHOSTED)
	await shows(HEAD + Vector3.RIGHT * 2.5, Color.BLUE, "beside the window", 1)
	await shows(ground.global_position + Vector3(0, 0.1, 0.35), Color.GREEN, "the ground", 1)
	hedge.position.z = -1.0
	await shows(HEAD + Vector3(0.6, 0, -1), Color.BLUE, "beyond the player")
	hedge.position.z = 4.6
	await shows(HEAD, Color.RED, "at the lens")


func test_in_a_forest_only_the_tree_in_the_way_dissolves():
	var mesh = with(BoxMesh.new(), {size = Vector3(1, 8, 1), material = paint(Color.BLUE)})
	var trees = with(
		MultiMesh.new(), {transform_format = MultiMesh.TRANSFORM_3D, mesh = mesh, instance_count = 2}
	)
	trees.set_instance_transform(0, Transform3D(Basis.IDENTITY, BETWEEN))
	trees.set_instance_transform(1, Transform3D(Basis.IDENTITY, Vector3(3, 0, 1)))
	var forest = add(with(MultiMeshInstance3D.new(), {multimesh = trees}))
	forest.add_to_group(&"see_through")
	await shows(HEAD, GHOSTED)
	await shows(Vector3(3, 1.5, 1), Color.BLUE, "its neighbour", 1)
	mesh.size.x = 1.1
	await shows(HEAD, GHOSTED, "with a changed mesh", 3)
	forest.remove_from_group(&"see_through")
	await shows(HEAD, Color.BLUE, "afterwards")


func test_another_players_view_is_untouched():
	tree(BETWEEN)
	var half = add(
		with(
			SubViewport.new(),
			{size = Vector2i(160, 90), render_target_update_mode = SubViewport.UPDATE_ALWAYS}
		)
	)
	var second = Props.camera(
		half, {target = person(Vector3(4, 0, -1), Color.RED), distance = 9.0, shoulder = 2}
	)
	await shows(HEAD, GHOSTED)
	near(await color_at(BETWEEN + HEAD, 2, second), Color.BLUE, 0.02)
	tree(Vector3(4, 0, 3))
	near((await color_at(second.get_pivot_position(), 24, second)).b, 0.15, 0.07, "its own tree")


func test_all_comes_back_when_the_camera_is_not_current_or_is_freed():
	tree(BETWEEN)
	await shows(HEAD, GHOSTED)
	get_tree().paused = true
	await shows(HEAD, GHOSTED, "in a pause", 3)
	var plain = add(with(Camera3D.new(), {transform = camera.global_transform, current = true}))
	await shows(HEAD, Color.BLUE, "under another camera", 1)
	camera.make_current()
	await shows(HEAD, GHOSTED, "and back", 3)
	camera.free()
	plain.make_current()
	near(await color_at(HEAD, 1, plain), Color.BLUE, 0.02)
	await frames(2)
	equal(get_tree().root.find_children("*", "SightlineDriver", false, false), [])


func test_the_picker_and_shots_still_meet_what_has_dissolved():
	camera.shoulder = ShoulderChaseCamera.SHOULDER_CENTER
	var trunk = Props.box(self, Vector3(0, 1.5, -2), Vector3(1, 3, 1))
	block(trunk, Vector3.ZERO, Vector3(1, 3, 9), paint(Color.BLUE))
	for group in [&"see_through", &"focusable"]:
		trunk.add_to_group(group)
	var picker = add(with(FocusPicker.new(), {show_tip = false}), player)
	await shows(HEAD, GHOSTED)
	equal([camera.get_aim_hit().get("collider"), picker.get_focused()], [trunk, trunk])


func test_a_render_thread_is_not_kept_waiting():
	if skip_if(OS.has_feature("template"), "it starts the editor's engine"):
		return
	var output = []
	var arguments = [
		"--path", ProjectSettings.globalize_path("res://"), "--rendering-method", argument("renderer", "")
	]
	arguments += [
		"--render-thread",
		"separate",
		"--audio-driver",
		"Dummy",
		"--fixed-fps",
		"60",
		"res://tests/runner.tscn"
	]
	arguments += ["--", "--suite=tests/rendered/camera/dissolve_test.gd", "--filter=test_a_crowd_in_a_wood"]
	OS.execute(OS.get_executable_path(), arguments, output, true)
	check("test_a_crowd_in_a_wood" in output[0] and "@@sightline done" in output[0], output[0])
	for word in ["synchroniz", "@@sightline fail", "SHADER ERROR"]:
		check(not word in output[0], output[0])


func test_a_crowd_in_a_wood_never_hides_a_walking_player():
	for index in 12:
		tree(Vector3(index * 2.0, 0, 1.5 + index % 3))
		person(Vector3(index * 2.0 + 1.0, 0, 1.0 + index % 2), Color.BLUE)
	await frames(30)
	var reds = []
	for stride in 16:
		for frame in 8:
			player.position.x += 0.05
			await frames()
		reds.append((await color_at(player.position + HEAD, 0)).r)
	check(reds.min() > 0.3 and reds.reduce(func(sum, red): return sum + red) / 16 > 0.75, str(reds))
