extends "res://tests/suite.gd"
## On an engine that was built with no 3D physics. Any error that is logged fails a test, on loading too.

const PRESETS = "res://addons/sightline/presets/"

var player
var camera
var chest


func before_each():
	player = add(Node3D.new())
	add_box(Vector3(0, 0.9, 0), player)
	camera = add(ShoulderChaseCamera.new(), player)
	camera.pitch = 0.0
	camera.current = true
	chest = add_box(Vector3(0.8, 1.5, -2))


func add_box(place, parent = self):
	var box = MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.position = place
	return add(box, parent)


func test_the_engine_lacks_physics_and_so_zones_alone_are_left_out():
	check(not ClassDB.class_exists("PhysicsServer3D"))
	check(not ClassDB.class_exists("ShoulderChaseZone3D"))
	check(ClassDB.class_exists("ShoulderChaseProfile"))


func test_a_scene_with_a_zone_gets_one_message_and_the_rest_of_it_loads():
	var file = FileAccess.open("user://zone.tscn", FileAccess.WRITE)
	file.store_line('[gd_scene format=3]\n[node name="Level" type="Node3D"]')
	file.store_line('[node name="Zone" type="ShoulderChaseZone3D" parent="."]')
	file.store_line('[node name="Goal" type="Indicator3D" parent="."]')
	file.close()
	expect_log("ShoulderChaseZone3D")
	allow_log("placeholder")
	var level = add(load("user://zone.tscn").instantiate())
	check(level.get_node("Goal") is Indicator3D)


func test_the_camera_follows_aims_and_dissolves():
	add_box(Vector3(2.4, 1.5, 3)).add_to_group("see_through")
	player.position.x = 2.0
	await frames(30)
	near(camera.global_position, Vector3(2.8, 1.5, 5.0))
	equal(camera.get_aim_hit(), {})
	equal(camera.get_shot_hit(player.position), {})
	camera.lock_on_target = chest
	await frames(120)
	near(camera.unproject_position(chest.position), Vector2(640, 360), 40.0)


func test_a_nameplate_is_not_dimmed_and_a_prompt_works():
	var layer = add(load(PRESETS + "hud.tscn").instantiate()).get_node("IndicatorLayer")
	var plate = layer.add_indicator(chest)
	plate.style = load(PRESETS + "nameplate.tres")
	check(plate.style.occlusion_enabled)
	var picker = add(FocusPicker.new(), player)
	var open = add(FocusInteractable3D.new(), chest)
	await frames(60)
	check(plate.is_shown() and not plate.is_occluded())
	equal(picker.get_focused(), chest)
	check(picker.interact(open))


func test_a_map_is_baked():
	var map = add(IndicatorMap3D.new())
	map.resolution = 64
	map.bake()
	await map.baked
	equal(map.texture.get_size(), Vector2(64, 64))
