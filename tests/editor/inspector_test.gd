extends "res://tests/support/editor_stage.gd"
## What a newcomer meets in the inspector, at the dock's default width.

const Api = preload("res://tests/support/api.gd")
const LEVEL = '[gd_scene format=3]\n[node name="Level" type="CharacterBody3D"]\n'

var inspector: EditorInspector
var root: Node


func before_each():
	super()
	inspector = EditorInterface.get_inspector()
	root = await open(LEVEL)


func inspect(type: String, values := {}) -> Object:
	var object = with(ClassDB.instantiate(type), values)
	if object is Node:
		object.name = type
		add(object, root).owner = root
	EditorInterface.inspect_object(object)
	await frames(3)
	return object


func unfold():
	for section in inspector.find_children("*", "EditorInspectorSection", true, false):
		section.unfold()
	await frames(4)


func rows_of(object: Object) -> Array:
	var own = Api.properties(object.get_class()).map(func(property): return property.name)
	var listed = object.get_property_list().map(func(property): return property.name)
	own += listed.filter(func(property): return property.begins_with("theme_override_"))
	return inspector.find_children("*", "EditorProperty", true, false).filter(
		func(row): return row.get_edited_object() == object and row.get_edited_property() in own
	)


func offered_by(row: EditorProperty) -> Array:
	var list = row.find_children("*", "OptionButton", true, false)[0]
	return range(list.item_count).map(list.get_item_text)


func row_of(object: Object, property: String) -> EditorProperty:
	return rows_of(object).filter(func(row): return row.get_edited_property() == property)[0]


## The label ends where the first control beside it starts, less a revert button.
func check_labels(object: Object):
	for row in rows_of(object).filter(func(each): return each.is_visible_in_tree()):
		var room = row.size.x
		for part in row.get_children().filter(func(each): return each is Control and each.visible):
			if part.position.y < 8.0 and part.get_combined_minimum_size().x > 0.0:
				room = minf(room, part.position.x)
				check(part.size.x >= 24.0, "%s leaves its value %d px" % [row.label, part.size.x])
		var font_size = row.get_theme_font_size("font_size", "Tree")
		var needed = row.get_theme_font("font", "Tree").get_string_size(row.label, 0, -1, font_size).x
		needed += (
			row.get_theme_icon("ReloadSmall", "EditorIcons").get_width() + (42.0 if row.checkable else 22.0)
		)
		check(needed <= room, "%s needs %d px of %d" % [row.label, needed, room])


func test_no_label_is_cut_off():
	check(inspector.size.x < 300.0, "the dock is %d px wide" % inspector.size.x)
	var everything_shown = {
		ShoulderChaseCamera = {reset_mode = 2, reset_pitch_enabled = true, mouse_look = 2},
		IndicatorStyle = {clamp_to_screen = true, overlap_mode = 1, show_bar = true, show_distance = true},
	}
	for type in Api.classes().filter(func(each): return each != "IndicatorHandle"):
		for values in [{}] + ([everything_shown[type]] if type in everything_shown else []):
			var object = await inspect(type, values)
			await unfold()
			check(rows_of(object).size() > 0, type)
			check_labels(object)


func test_no_label_of_a_style_is_cut_off_inside_its_marker():
	var style = load("res://addons/sightline/presets/nameplate.tres").duplicate()
	var marker = await inspect("Indicator3D", {style = style})
	var picker = row_of(marker, "style").find_children("*", "EditorResourcePicker", true, false)[0]
	picker.resource_selected.emit(style, false)
	await frames(3)
	await unfold()
	check(rows_of(style).size() > 30)
	check_labels(style)


func test_what_everyone_sets_comes_first_and_unfolded():
	var firsts = {
		Indicator3D = ["style", "text", "value"],
		FocusInteractable3D = ["text", "action", "hold_time"],
		ShoulderChaseCamera = ["pivot_height", "distance", "shoulder", "reset_mode", "aim_action"],
		FocusPicker = ["enabled", "target_group", "max_distance", "distance_origin"],
		ShoulderChaseZone3D = ["profile", "fixed_camera"],
		IndicatorLayer = ["marker_scale", "distance_origin"],
		IndicatorRadar = ["world_radius"],
	}
	for type in firsts:
		var shown = rows_of(await inspect(type)).filter(func(row): return row.is_visible_in_tree())
		shown.sort_custom(func(a, b): return a.global_position.y < b.global_position.y)
		var names = shown.map(func(row): return String(row.get_edited_property()))
		equal(names.slice(0, firsts[type].size()), firsts[type])


func test_every_action_offers_the_input_map_and_warns_of_another_name():
	var count = 0
	for type in ["ShoulderChaseCamera", "FocusPicker", "FocusInteractable3D"]:
		var node = await inspect(type)
		await unfold()
		var names = Api.properties(type).map(func(property): return property.name)
		names = names.filter(func(property): return property.ends_with("action"))
		for property in names:
			count += 1
			var offered = offered_by(row_of(node, property))
			check("lock_on" in offered and "ui_accept" in offered, "%s: %s" % [property, offered])
			check(not "ui_text_backspace" in offered and offered.count("ui_accept") == 1, property)
		for property in names:
			node.set(property, "no_" + property)
		var warnings = await warnings_of(node)
		for property in names:
			check('"no_%s"' % property in warnings, property)
	equal(count, 13)


func test_the_list_and_the_warning_follow_the_input_map():
	var camera = await inspect("ShoulderChaseCamera", {aim_action = &"scope"})
	check("scope" in await warnings_of(camera))
	ProjectSettings.set_setting("input/scope", {deadzone = 0.2, events = []})
	ProjectSettings.set_setting("input/brace", {deadzone = 0.2, events = []})
	equal(await warnings_of(camera), "")
	var row = row_of(camera, "aim_action")
	var list = row.find_children("*", "OptionButton", true, false)[0]
	list.item_selected.emit(offered_by(row).find("brace"))
	await frames(2)
	equal(camera.aim_action, &"brace")
	ProjectSettings.set_setting("input/scope", null)
	ProjectSettings.set_setting("input/brace", null)
	check("brace" in await warnings_of(camera))
