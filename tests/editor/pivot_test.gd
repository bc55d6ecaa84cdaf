extends "res://tests/support/dock_stage.gd"
## A camera that is added under a body takes its pivot height from that body's shape.

const RIG = "res://addons/sightline/presets/player_rig.tscn"
const LEVEL = """[gd_scene format=3]
[sub_resource type="CapsuleShape3D" id="1"]
[node name="Level" type="Node3D"]
[node name="Player" type="CharacterBody3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 3, 5, 0)
[node name="Shape" type="CollisionShape3D" parent="Player"]
shape = SubResource("1")
"""
const SAVED_CAMERA = '[node name="Camera" type="ShoulderChaseCamera" parent="Player"]\n'

var root: Node
var player: Node


func open_level(more := ""):
	root = await open(LEVEL + more)
	player = root.get_node("Player")


## Godot's default capsule reaches from -1 to 1, and the top half metre of it is the head.
func check_at_the_head(camera: Node):
	check(camera.pivot_height > 0.5 and camera.pivot_height < 1.0, str(camera.pivot_height))


func scene_tree() -> Node:
	var own = dock.find_children("*", "SceneTreeEditor", true, false)
	return own.filter(func(tree): return tree.is_visible_in_tree())[0]


func drop_in_the_dock(path: String, parent: Node = player) -> Node:
	scene_tree().emit_signal("files_dropped", PackedStringArray([path]), parent.get_path(), 0)
	await frames(3)
	return parent.get_child(-1)


func test_a_rig_that_lands_under_the_level_is_fitted_when_it_is_dragged_onto_the_body():
	await open_level()
	var rig = await drop_in_the_dock(RIG, root)
	check("not under the player" in await warnings_of(rig))
	await select(rig)
	scene_tree().emit_signal("nodes_rearranged", [rig.get_path()], player.get_path(), 0)
	await frames(3)
	equal(rig.get_parent(), player)
	check_at_the_head(rig)
	history_of(root).undo()
	equal(rig.pivot_height, 1.5)


func test_a_new_camera_is_fitted_and_one_undo_takes_it_away():
	await open_level()
	var camera = await create("ShoulderChaseCamera", player)
	check_at_the_head(camera)
	history_of(root).undo()
	check(not camera.is_inside_tree() and not history_of(root).has_undo())
	history_of(root).redo()
	await frames(2)
	check_at_the_head(camera)


func test_a_rig_that_is_dropped_on_the_body_is_fitted_and_shows_its_pickers():
	await open_level()
	var rig = await drop_in_the_dock(RIG)
	check_at_the_head(rig)
	for node in [rig] + rig.get_children():
		equal(await warnings_of(node), "", node.name)
	rig.get_node("LockOnPicker").lock_action = &"lock_on"
	EditorInterface.save_scene_as(root.scene_file_path, false)
	var saved = load(root.scene_file_path).instantiate()
	check_at_the_head(saved.get_node("Player/PlayerRig"))
	equal(saved.get_node("Player/PlayerRig/LockOnPicker").lock_action, &"lock_on")
	check(saved.get_node("Player/PlayerRig/HUD/IndicatorLayer").hide_in_cutscenes)
	saved.free()


func test_a_saved_camera_keeps_its_height_when_it_is_opened_or_copied():
	await open_level(SAVED_CAMERA)
	equal(player.get_node("Camera").pivot_height, 1.5)
	equal((await duplicate_in_the_dock(player)).get_node("Camera").pivot_height, 1.5)
	equal((await duplicate_in_the_dock(player.get_node("Camera"))).pivot_height, 1.5)


func test_the_button_fits_it_again_with_undo():
	await open_level(SAVED_CAMERA)
	player.get_node("Shape").position.y = 2.0
	var camera = player.get_node("Camera")
	await select(camera)
	await frames(2)
	var buttons = EditorInterface.get_inspector().find_children("*", "Button", true, false)
	buttons.filter(func(button): return button.text == "Fit Pivot to Body")[0].pressed.emit()
	near(camera.pivot_height, 2.75, 0.25)
	history_of(root).undo()
	equal(camera.pivot_height, 1.5)
