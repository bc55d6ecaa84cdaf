extends "res://tests/support/editor_stage.gd"

const LEVEL = """[gd_scene format=3]
[node name="Marker" type="Indicator3D"]
"""


func test_the_picker_of_a_colour_that_is_unset_opens_opaque():
	var marker = await open(LEVEL)
	await check_picker(marker, &"bar_color")
	await check_picker(marker, &"text_color")
	await check_picker(IndicatorStyle.new(), &"bar_trail_color")


func check_picker(object: Object, property: StringName):
	if object is IndicatorStyle:
		object.show_bar = true
	var unset = object.get(property)
	EditorInterface.inspect_object(object)
	await frames(5)
	var editors = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var editor = editors.filter(func(each): return each.get_edited_property() == property)[0]
	var button = editor.find_children("*", "ColorPickerButton", true, false)[0]
	for is_chosen in [false, true]:
		button.pressed.emit()
		button.get_popup().popup()
		await frames(2)
		var picker = button.get_picker()
		equal(picker.color.a, 1.0)
		if is_chosen:
			picker.color = Color(Color.GREEN, picker.color.a)
			picker.color_changed.emit(picker.color)
		button.get_popup().hide()
		await frames(3)
		equal(object.get(property), Color.GREEN if is_chosen else unset)
