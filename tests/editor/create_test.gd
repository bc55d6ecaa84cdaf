extends "res://tests/support/dock_stage.gd"
## Each class, added through the real Create dialog.

const Api = preload("res://tests/support/api.gd")
const LAYOUT = ["anchor_right", "anchor_bottom", "offset_left", "offset_right", "offset_bottom"]
const LEVEL = """[gd_scene format=3]
[node name="Level" type="Node3D"]
[node name="Player" type="CharacterBody3D" parent="."]
[node name="HUD" type="CanvasLayer" parent="."]
[node name="Panel" type="Control" parent="HUD"]
layout_mode = 3
anchors_preset = 15
anchor_right = 1.0
anchor_bottom = 1.0
[node name="Margins" type="MarginContainer" parent="HUD"]
anchors_preset = 15
anchor_right = 1.0
anchor_bottom = 1.0
[node name="View" type="SubViewport" parent="."]
size = Vector2i(1280, 720)
"""


## What is compared with a node that a script has put under the same parent.
func traits_of(node: Node) -> Dictionary:
	var names = Api.stored_properties(node.get_class()).map(func(property): return property.name)
	names += ["process_priority", "top_level", "physics_interpolation_mode", "mouse_filter", "size"]
	var traits = {children = node.get_child_count(true)}
	for property in names + (LAYOUT if not node.get_parent() is Container else []):
		traits[property] = node.get(property)
	return traits


func check_as_from_a_script(node: Node, stage: String):
	var scripted = add(ClassDB.instantiate(node.get_class()), node.get_parent())
	await frames(2)
	var message = "%s under %s, %s" % [node.get_class(), node.get_parent().name, stage]
	var traits = [traits_of(node), traits_of(scripted)]
	for key in traits[0]:
		equal(traits[0][key], traits[1][key], "%s: %s" % [message, key])
	scripted.free()


func check_a_life(type: String, parents: Array):
	var root = await open(LEVEL)
	var paths = []
	for parent in parents:
		var node = await create(type, root.get_node(parent))
		await check_as_from_a_script(node, "new")
		history_of(root).undo()
		check(not node.is_inside_tree())
		history_of(root).redo()
		await check_as_from_a_script(node, "undone and redone")
		var copy = await duplicate_in_the_dock(node)
		await check_as_from_a_script(copy, "duplicated")
		paths += [root.get_path_to(node), root.get_path_to(copy)]
	EditorInterface.save_scene_as(root.scene_file_path, false)
	EditorInterface.reload_scene_from_path(root.scene_file_path)
	await frames(5)
	for path in paths:
		await check_as_from_a_script(EditorInterface.get_edited_scene_root().get_node(path), "reloaded")


func test_a_layer():
	await check_a_life("IndicatorLayer", ["HUD", "HUD/Panel", "HUD/Margins", "Player", "View"])
	for node in EditorInterface.get_edited_scene_root().find_children("*", "IndicatorLayer"):
		equal(node.size, Vector2(1280, 720), node.get_parent().name)
		check(not "too small" in await warnings_of(node))


func test_a_camera():
	await check_a_life("ShoulderChaseCamera", ["Player", "."])


func test_a_picker():
	await check_a_life("FocusPicker", ["Player"])


func test_an_interactable_and_a_lock_point():
	await check_a_life("LockPoint3D", ["Player"])
	await check_a_life("FocusInteractable3D", ["Player"])
	var root = EditorInterface.get_edited_scene_root()
	check(not "focusable" in FileAccess.get_file_as_string(root.scene_file_path), "no group is saved")


func test_an_interactable_has_a_warning_until_it_has_a_shape_and_an_action():
	var player = (await open(LEVEL)).get_node("Player")
	var use = await create("FocusInteractable3D", player)
	check("no mesh or collision shape" in await warnings_of(use))
	box_at(Vector3.ZERO, Vector3.ONE, player)
	use.action = &"no_such_action"
	var warnings = await warnings_of(use)
	check("no_such_action" in warnings and not "no mesh" in warnings, warnings)
	use.action = &"interact"
	equal(await warnings_of(use), "", "an action of the project, which the editor's own Input Map lacks")


func test_a_picker_warns_of_a_chase_camera_that_the_players_own_keeps_from_being_current():
	var player = (await open(LEVEL)).get_node("Player")
	var picker = await create("FocusPicker", player)
	await create("Camera3D", player)
	equal(await warnings_of(picker), "")
	var chase = await create("ShoulderChaseCamera", player)
	await frames(30)
	check("is not Current" in await warnings_of(picker))
	chase.current = true
	await frames(30)
	equal(await warnings_of(picker), "")


func test_a_marker():
	await check_a_life("Indicator3D", ["Player"])


func test_layers_that_the_release_saved_get_a_warning_and_a_minimap_does_not():
	var root = await open(
		FileAccess.get_file_as_string("res://tests/fixtures/layers_from_the_dialog_v1.tscn")
	)
	for node in root.find_children("*", "IndicatorLayer"):
		var said = await warnings_of(node)
		check("Full Rect" in said, "%s: %s" % [node.name, said])
		node.set_anchors_preset(Control.PRESET_TOP_LEFT)
		node.size = Vector2(128, 128)
		check(not "Full Rect" in await warnings_of(node), node.name)


func test_a_compass_a_radar_and_a_ring_are_made_where_a_hud_has_them():
	var places = {
		IndicatorCompass = Rect2(400, 20, 480, 56),
		IndicatorRadar = Rect2(1084, 524, 176, 176),
		IndicatorRing = Rect2(520, 240, 240, 240),
	}
	var root = await open(LEVEL)
	for type in places:
		for parent in ["HUD", "HUD/Panel"]:
			var node = await create(type, root.get_node(parent))
			near(node.get_rect(), places[type], 0.01, parent)
			history_of(root).undo()
			history_of(root).redo()
			near(node.get_rect(), places[type], 0.01, parent + ", redone")
	EditorInterface.save_scene_as(root.scene_file_path, false)
	var saved = load(root.scene_file_path).instantiate()
	add(saved, add(with(SubViewport.new(), {size = Vector2i(1280, 720)})))
	for type in places:
		for node in saved.find_children("*", type):
			near(node.get_rect(), places[type], 0.01, "saved")


func test_a_dial_has_a_warning_until_there_is_a_layer():
	var root = await open(LEVEL)
	var compass = await create("IndicatorCompass", root.get_node("HUD"))
	check("no IndicatorLayer" in await warnings_of(compass))
	await create("IndicatorLayer", root.get_node("HUD"))
	check(not "no IndicatorLayer" in await warnings_of(compass))
