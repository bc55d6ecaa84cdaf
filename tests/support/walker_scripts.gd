extends RefCounted
## The sources of the scripts that call back into the walker from inside the engine and the addon.

const WIDGET = """extends Button
func _ready(): Engine.get_meta("walker").interfere()
func _indicator_bound(_handle): Engine.get_meta("walker").interfere(self)
func _indicator_unbound(_handle): Engine.get_meta("walker").interfere(self)
"""
const CANDIDATE = """extends StaticBody3D
var focus_label:
	get: return str(Engine.get_meta("walker").interfere())
var focus_enabled:
	get: return Engine.get_meta("walker").interfere()
"""
## In a sub-thread group, it writes to its own children.
const WORKER = """extends Node3D
func _process(delta):
	for child in get_children():
		if child is Indicator3D: child.value = fmod(child.value + delta, 1.0)
		if child is ShoulderChaseCamera: child.get_move_direction(Vector2.UP)
		if child is FocusPicker: child.get_focused()
"""
const STYLE_BOX = """extends StyleBox
func _draw(_item, _rect): Engine.get_meta("walker").interfere()
"""
const TRANSLATION = """extends Translation
func _get_message(_text, _context):
	if OS.get_thread_caller_id() == OS.get_main_thread_id(): Engine.get_meta("walker").interfere()
	return &""
"""


static func compiled(source: String) -> GDScript:
	var script = GDScript.new()
	script.source_code = source
	script.reload()
	return script
