extends "res://tests/support/editor_stage.gd"
## Adds and copies nodes as a user does, in the real scene dock.

var dock: Control


func before_each():
	super()
	dock = EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)[0]


func select(node: Node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await frames(2)


func create(type: String, parent: Node) -> Node:
	await select(parent)
	var buttons = dock.find_children("*", "Button", true, false)
	buttons.filter(func(button): return button.tooltip_text.begins_with("Add"))[0].pressed.emit()
	await frames(2)
	var dialog = dock.find_children("*", "CreateDialog", true, false)[0]
	var boxes = dialog.find_children("*", "LineEdit", true, false)
	var search = boxes.filter(func(box): return box.clear_button_enabled)[0]
	search.text = type
	search.text_changed.emit(type)
	await frames(2)
	dialog.get_ok_button().pressed.emit()
	await frames(3)
	equal(parent.get_child(-1).get_class(), type)
	return parent.get_child(-1)


func duplicate_in_the_dock(node: Node) -> Node:
	await select(node)
	dock.find_children("*", "Tree", true, false)[0].grab_focus()
	var keys = {keycode = KEY_D, command_or_control_autoremap = true, pressed = true}
	get_window().push_input(with(InputEventKey.new(), keys))
	await frames(3)
	return node.get_parent().get_child(node.get_index() + 1)


func history_of(node: Node) -> UndoRedo:
	var histories = EditorInterface.get_editor_undo_redo()
	return histories.get_history_undo_redo(histories.get_object_history_id(node))
