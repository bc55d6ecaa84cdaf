extends "res://tests/support/editor_stage.gd"
## With `-- --shots=FOLDER`, pictures of the editor are saved there.

const Api = preload("res://tests/support/api.gd")
const FIXTURE = "res://tests/fixtures/every_property_v1.tscn"


func open_player() -> Node:
	return await open(FileAccess.get_file_as_string("res://tests/fixtures/player.tscn"))


func look(title: String, object: Object = null) -> Image:
	if object is Node:
		EditorInterface.get_selection().clear()
		EditorInterface.get_selection().add_node(object)
	if object:
		EditorInterface.inspect_object(object)
	await get_tree().create_timer(0.6).timeout
	await frames(3)
	var image = await screenshot(get_window())
	if argument("shots", ""):
		image.save_png(argument("shots", "").path_join(title + ".png"))
	return image


func shown_properties(object: Object) -> Array:
	var shown = object.get_property_list().filter(
		func(property): return property.usage & PROPERTY_USAGE_EDITOR
	)
	return shown.map(func(property): return property.name)


func gizmo_pixels(image: Image) -> int:
	var view = Rect2i(EditorInterface.get_editor_viewport_3d().get_parent().get_global_rect())
	var count = 0
	for y in range(view.position.y + 100, view.end.y, 2):
		for x in range(view.position.x, view.end.x - 120):
			var color = image.get_pixel(x, y)
			count += int(color.r > 0.75 and absf(color.g / color.r - 0.89) < 0.05 and color.b < 0.45)
	return count


func test_everything_has_help_and_each_class_an_example_and_an_icon():
	var script_editor = EditorInterface.get_script_editor()
	var manifest = ConfigFile.new()
	manifest.load("res://addons/sightline/sightline.gdextension")
	for type in Api.classes():
		script_editor.goto_help("class_name:" + type)
		await look("help_" + type)
		var pages = script_editor.find_children("*", "EditorHelp", true, false).filter(
			func(page): return page.name == type
		)
		var text = pages[0].find_children("*", "RichTextLabel", true, false)[0].get_parsed_text()
		check(
			not "no description" in text,
			"%s: %s" % [type, text.substr(text.find("no description") - 150, 200)]
		)
		check("var " in text, type + " has an example")
		check(
			not "PhantomVar" in text and not "[member" in text and not "[method" in text,
			type + " has raw markup"
		)
		var members = Api.properties(type) + Api.methods(type) + ClassDB.class_get_signal_list(type, true)
		for member in (
			members.map(func(each): return each.name)
			+ Array(ClassDB.class_get_integer_constant_list(type, true))
		):
			check(member in text, "%s.%s" % [type, member])
		check(load("res://addons/sightline".path_join(manifest.get_value("icons", type))) is Texture2D)


func test_all_but_six_inspector_properties_are_grouped_and_numbers_have_a_range():
	for type in Api.classes():
		var group = ""
		var unfolded = 0
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_GROUP:
				group = property.name
			elif property.usage & PROPERTY_USAGE_EDITOR:
				unfolded += int(not group)
				check(unfolded <= 6, property.name)
				check(
					property.hint != PROPERTY_HINT_NONE or not property.type in [TYPE_INT, TYPE_FLOAT],
					property.name
				)


func test_properties_that_do_not_apply_are_hidden_and_kept():
	var root = await open_player()
	var cases = [
		[
			root.get_node("Camera"),
			"reset_mode",
			ShoulderChaseCamera.RESET_BEHIND_MOTION,
			"reset_min_speed",
			2.0
		],
		[IndicatorStyle.new(), "overlap_mode", IndicatorStyle.OVERLAP_DISPLACE, "max_displacement", 10.0],
		[with(root.get_node("Picker"), {show_tip = false}), "show_tip", true, "tip_format", "Use %s"],
	]
	for case in cases:
		case[0].set(case[3], case[4])
		check(not case[3] in shown_properties(case[0]))
		var copy = case[0].duplicate()
		equal(copy.get(case[3]), case[4])
		if copy is Node:
			copy.free()
		var refreshes = record(case[0].property_list_changed)
		case[0].set(case[1], case[2])
		check(case[3] in shown_properties(case[0]) and refreshes.size() == 1)


func test_the_revert_arrows_values_are_those_of_a_new_node():
	var root = await open_player()
	for node in [root.get_node("Camera"), root.get_node("Picker"), root.get_node("Layer")]:
		await look("inspector_" + node.name, node)
		for property in Api.stored_properties(node.get_class()):
			equal(
				ClassDB.class_get_property_default_value(node.get_class(), property.name),
				node.get(property.name)
			)


func test_the_camera_takes_its_pose_and_undo_restores_it():
	var root = await open_player()
	var chase = root.get_node("Camera")
	var history = EditorInterface.get_editor_undo_redo()
	history.create_action("Edit", UndoRedo.MERGE_DISABLE, chase)
	for change in [["pitch", 0.0], ["shoulder_offset", 2.0]]:
		history.add_do_property(chase, change[0], change[1])
		history.add_undo_property(chase, change[0], chase.get(change[0]))
	history.commit_action()
	await frames(2)
	near(chase.global_position, Vector3(2, 1.5, 5))
	history.get_history_undo_redo(history.get_object_history_id(chase)).undo()
	await frames(2)
	near(chase.global_position, Vector3(0.8, 1.5 + 5 * sin(deg_to_rad(10)), 5 * cos(deg_to_rad(10))))


func test_an_idle_editor_does_not_redraw():
	await open_player()
	await get_tree().create_timer(2.0).timeout
	var drawn = Engine.get_frames_drawn()
	await frames(20)
	check(Engine.get_frames_drawn() - drawn < 10)


func test_opening_and_saving_a_scene_changes_nothing():
	# The first save puts the text into this engine version's own spelling.
	var root = await open(FileAccess.get_file_as_string(FIXTURE))
	var values = func(): return root.get_children().map(_stored_values)
	var loaded = load(FIXTURE).instantiate()
	equal(values.call(), loaded.get_children().map(_stored_values))
	loaded.free()
	EditorInterface.save_scene_as(root.scene_file_path, false)
	var saved = FileAccess.get_file_as_string(root.scene_file_path)
	EditorInterface.reload_scene_from_path(root.scene_file_path)
	await get_tree().create_timer(3.0).timeout
	root = EditorInterface.get_edited_scene_root()
	EditorInterface.save_scene_as(root.scene_file_path, false)
	equal(FileAccess.get_file_as_string(root.scene_file_path), saved)
	check(not "transform" in saved and not "Sightline" in saved)


func test_the_usual_mistakes_get_warnings_that_go_when_mended():
	var root = await open_player()
	var bad_widget = with(IndicatorStyle.new(), {widget_scene = scene_of(Node2D.new())})
	var mistakes = [
		["Camera", "target", root.get_node("Camera"), "no target"],
		["Camera", "min_pitch", 1.5, "Min Pitch is above"],
		["Camera", "min_distance", 50.0, "Min Distance is above"],
		["Camera", "aim_action", &"missing", 'no action "missing"'],
		["Marker", "style", bad_widget, "not a Control"],
		["Layer", "default_style", bad_widget, "not a Control"],
		["Layer", "anchor_right", 0.0, "has no size"],
	]
	for mistake in mistakes:
		var node = root.get_node(mistake[0])
		var before = node.get(mistake[1])
		node.set(mistake[1], mistake[2])
		var warned = await warnings_of(node)
		check(mistake[3] in warned, "%s in %s" % [mistake[3], warned])
		node.set(mistake[1], before)
		check(not mistake[3] in await warnings_of(node), mistake[3])
	root.get_node("Camera").aim_action = &"ui_accept"
	check(not "no action" in await warnings_of(root.get_node("Camera")))


func test_gizmos_are_drawn():
	var root = await open_player()
	for node in [root.get_node("Camera"), root.get_node("Marker")]:
		var drawn = gizmo_pixels(await look("gizmo_" + node.name, node))
		node.hide()
		check(drawn > gizmo_pixels(await look("no_gizmo")) + 30, node.name)


func test_the_cameras_gizmo_follows_its_pose():
	var chase = (await open_player()).get_node("Camera")
	chase.distance = 1.5
	await look("gizmo_near", chase)
	chase.distance = 3.0
	var edited = gizmo_pixels(await look("gizmo_edited"))
	chase.update_gizmos()
	equal(edited, gizmo_pixels(await look("gizmo_redrawn")))


func test_a_camera_that_would_follow_the_whole_level_gets_a_warning():
	var level = with(Node3D.new(), {name = "Level"})
	add(with(StaticBody3D.new(), {name = "Wall"}), level)
	add(with(ShoulderChaseCamera.new(), {name = "Stray"}), level)
	ResourceSaver.save(scene_of(level), "user://level.tscn")
	var root = await open(FileAccess.get_file_as_string("user://level.tscn"))
	check("passes through every body" in await warnings_of(root.get_node("Stray")))


func test_a_styles_inspector_shows_its_marker_as_it_is_edited():
	var edited = with(IndicatorStyle.new(), {max_distance = 0.1, clamp_to_screen = true, show_bar = true})
	await look("style", edited)
	var preview = EditorInterface.get_inspector().find_children("*", "IndicatorLayer", true, false)[0]
	edited.icon_color = Color.MAGENTA
	await look("style")
	var spot = preview.get_indicators()[0].get_screen_position()
	near(preview.get_viewport().get_texture().get_image().get_pixelv(spot), Color.MAGENTA, 0.05)


func test_the_editor_survives_a_reload_of_the_extension():
	var root = await open_player()
	var chase = with(root.get_node("Camera"), {pitch = 0.0, distance = 7.0})
	await look("before_reload", root.get_node("Marker").style)
	var status = GDExtensionManager.reload_extension("res://addons/sightline/sightline.gdextension")
	equal(status, GDExtensionManager.LOAD_STATUS_OK)
	await look("after_reload")
	chase.shoulder_offset = 2.0
	await frames(2)
	near(chase.global_position, Vector3(2, 1.5, 7))
	equal(chase.get_child_count(true), 1)


func _stored_values(node: Node) -> Array:
	var names = Api.stored_properties(node.get_class()) if node.get_class() in Api.classes() else []
	return (
		names
		. map(func(property): return node.get(property.name))
		. filter(func(value): return not (value is Object or value is Array))
	)
