extends "res://tests/support/stage.gd"
## The stage's helpers, inside the editor.


func before_each():
	get_window().size = Vector2i(1400, 900)


func after_each():
	EditorInterface.inspect_object(null)
	await frames(2)


## Opens a copy, so that no test sees another's edits.
func open(text: String) -> Node:
	var path = "res://opened_%d.tscn" % Time.get_ticks_usec()
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	tree_exiting.connect(func(): DirAccess.remove_absolute(path))
	EditorInterface.open_scene_from_path(path)
	await frames(3)
	EditorInterface.set_main_screen_editor("3D")
	return EditorInterface.get_edited_scene_root()


## The scene dock is the only place where the editor tells of a native class's warnings.
func warnings_of(node: Node) -> String:
	await frames(3)
	# The dock gathers changes for half a second.
	await get_tree().create_timer(0.6).timeout
	await frames(2)
	for tree in EditorInterface.get_base_control().find_children("*", "Tree", true, false):
		var item = tree.get_root() if tree.get_parent().get_class() == "SceneTreeEditor" else null
		while item and tree.is_visible_in_tree():
			if item.get_text(0) == node.name:
				var tips = range(item.get_button_count(0)).map(
					func(index): return item.get_button_tooltip_text(0, index)
				)
				tips = tips.filter(func(tip): return "warning" in tip)
				return " ".join(tips).replace("\n", " ").replace("     ", " ")
			item = item.get_next_in_tree()
	return "not in the dock"
