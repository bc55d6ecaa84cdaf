extends "res://tests/support/editor_stage.gd"

const LEVEL = """[gd_scene format=3]
[sub_resource type="StandardMaterial3D" id="red"]
albedo_color = Color(1, 0, 0, 1)
[node name="Level" type="Node3D"]
[node name="Floor" type="CSGBox3D" parent="."]
size = Vector3(50, 1, 50)
material = SubResource("red")
[node name="Map" type="IndicatorMap3D" parent="."]
resolution = 64
"""

var map: IndicatorMap3D
var path: String


func before_each():
	super()
	var level = await open(LEVEL)
	map = level.get_node("Map")
	path = level.scene_file_path.get_basename() + "_Map.png"


func after_each():
	await super()
	DirAccess.remove_absolute(path)
	DirAccess.remove_absolute(path + ".import")


## Returns the dialog that opens, if one does.
func press_bake() -> AcceptDialog:
	EditorInterface.inspect_object(map)
	await frames(5)
	var buttons = EditorInterface.get_inspector().find_children("*", "Button", true, false)
	buttons.filter(func(button): return button.text == "Bake")[0].pressed.emit()
	await frames(5)
	var dialogs = get_tree().root.find_children("*", "AcceptDialog", true, false)
	return dialogs.filter(func(dialog): return dialog.visible and dialog.title == "Bake Map").pop_back()


func test_the_button_saves_the_picture_beside_the_scene_and_replaces_its_own():
	equal(await press_bake(), null)
	equal(map.texture.resource_path, path)
	near(map.texture.get_image().get_pixel(32, 32), Color.RED, 0.03)
	equal(map.texture.get_image().get_pixel(10, 32).a, 0.0, "no grid or gizmo")
	map.resolution = 32
	equal(await press_bake(), null)
	equal(map.texture.get_width(), 32)


func test_the_inspectors_thumbnail_is_of_the_last_bake():
	for color in [Color.RED, Color.BLUE]:
		map.get_node("../Floor").material.albedo_color = color
		await press_bake()
		var deadline = Time.get_ticks_msec() + 10_000
		while not thumbnail_color().is_equal_approx(color) and Time.get_ticks_msec() < deadline:
			await frames()
		near(thumbnail_color(), color, 0.03)


func thumbnail_color() -> Color:
	for picker in EditorInterface.get_inspector().find_children("*", "EditorResourcePicker", true, false):
		for rect in picker.find_children("*", "TextureRect", true, false):
			if picker.edited_resource == map.texture and rect.texture:
				var image = rect.texture.get_image()
				return image.get_pixelv(image.get_size() / 2)
	return Color.TRANSPARENT


func test_a_picture_that_was_painted_over_is_replaced_only_if_that_is_confirmed():
	await press_bake()
	Image.create_empty(4, 4, false, Image.FORMAT_RGB8).save_png(path)
	var painted = FileAccess.get_md5(path)
	(await press_bake()).get_cancel_button().pressed.emit()
	await frames(3)
	equal(FileAccess.get_md5(path), painted)
	(await press_bake()).get_ok_button().pressed.emit()
	await frames(5)
	check(FileAccess.get_md5(path) != painted)


func test_a_size_that_cannot_be_baked_gets_one_error_and_no_file():
	map.resolution = 20_000
	expect_log("Resolution must be from 2 to 8192")
	var dialog = await press_bake()
	check("Resolution" in dialog.dialog_text)
	dialog.get_ok_button().pressed.emit()
	equal([map.texture, FileAccess.file_exists(path)], [null, false])
