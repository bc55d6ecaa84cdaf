extends "res://tests/suite.gd"
## What has been released must keep working, and what has been saved must keep opening.
## Lines may be added to the snapshot, but none is ever changed; nor is a saved fixture.

const Api = preload("res://tests/support/api.gd")
const SNAPSHOT = "res://tests/fixtures/api.txt"
const SAVED = [
	"res://tests/fixtures/every_property_v1.tscn",
	"res://tests/fixtures/every_property_v1.tres",
	"res://tests/fixtures/added_properties_v1.tscn",
	"res://tests/fixtures/hud_properties_v1.tscn",
	"res://tests/fixtures/hud_properties_v1.tres",
	"res://tests/fixtures/camera_properties_v1.tscn",
	"res://tests/fixtures/focus_properties_v1.tscn",
	"res://tests/fixtures/player_properties_v1.tscn",
	"res://tests/fixtures/comfort_properties_v1.tscn",
	"res://tests/fixtures/dissolve_properties_v1.tscn",
	"res://tests/fixtures/body_properties_v1.tres",
	"res://tests/fixtures/plate_properties_v1.tres",
	"res://tests/fixtures/map_properties_v1.tscn",
	"res://tests/fixtures/profile_v1.tres"
]


func type_of(info: Dictionary) -> String:
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	return info.class_name if info.type == TYPE_OBJECT else type_string(info.type)


func signature(method: Dictionary) -> String:
	var arguments = method.args.map(func(info): return "%s: %s" % [info.name, type_of(info)])
	for index in method.default_args.size():
		arguments[-1 - index] += " = %s" % method.default_args[-1 - index]
	return "%s(%s) -> %s" % [method.name, ", ".join(arguments), type_of(method["return"])]


func spelled(value) -> String:
	return String.num(value, 6) if value is float else "null" if value == null else str(value).c_escape()


func describe(type: String) -> Array:
	var lines = ["class %s extends %s" % [type, ClassDB.get_parent_class(type)]]
	var holder = Node.new()
	var object = Api.create(type, holder)
	for info in Api.properties(type):
		var kind = "stored" if info.usage & PROPERTY_USAGE_STORAGE else "var"
		lines.append(
			"%s %s.%s: %s = %s" % [kind, type, info.name, type_of(info), spelled(object.get(info.name))]
		)
	if object is Node:
		lines.append("default %s.process_priority = %d" % [type, object.process_priority])
	holder.free()
	for method in Api.methods(type):
		lines.append("func %s.%s" % [type, signature(method)])
	for each in ClassDB.class_get_signal_list(type, true):
		lines.append("signal %s.%s" % [type, signature(each).get_slice(" ->", 0)])
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		lines.append(
			"const %s.%s = %d" % [type, constant, ClassDB.class_get_integer_constant(type, constant)]
		)
	return lines


func test_the_api_matches_its_snapshot():
	var lines = []
	for type in Api.classes():
		lines += describe(type)
	var released = Array(FileAccess.get_file_as_string(SNAPSHOT).replace("\r", "").split("\n", false))
	equal(released.filter(func(line): return not line in lines), [], "removed or changed")
	for line in lines.filter(func(each): return not each in released):
		print(line)
		check(false, "if the lines printed are meant to be public for good, add them to " + SNAPSHOT)


func test_nothing_else_is_registered_in_a_game():
	var hidden = Api.all_classes().filter(func(type): return not type in Api.classes())
	hidden = hidden.filter(func(type): return ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION)
	for type in hidden:
		equal(Api.properties(type), [], type)
	var previews = [] if OS.has_feature("web") else ["SightlineStylePreview"]
	equal(hidden, ["SightlineDriver", "SightlineInputRelay"] + previews)


## The file's own text is the expected value.
func test_saved_files_load_whole():
	var covered = {}
	for path in SAVED:
		var loaded = load(path)
		var root = loaded.instantiate() if loaded is PackedScene else null
		var object = null
		for line in FileAccess.get_file_as_string(path).split("\n", false):
			if line.begins_with("[resource"):
				object = loaded
			elif line.begins_with("["):
				object = root.get_node_or_null(line.get_slice('"', 1)) if line.begins_with("[node") else null
			elif object:
				var property = line.get_slice(" = ", 0)
				_check_saved(object, property, line.substr(property.length() + 3).strip_edges())
				covered[object.get_class() + "." + property] = true
		if root:
			root.free()
	for type in Api.classes():
		for info in Api.stored_properties(type):
			check(type + "." + info.name in covered, "no fixture has %s.%s" % [type, info.name])


func _check_saved(object: Object, property: String, text: String):
	var value = object.get(property)
	check(
		value != ClassDB.class_get_property_default_value(object.get_class(), property),
		property + " is at its default"
	)
	if value is Dictionary and "Resource(" in text:
		check(value[text.get_slice('"', 1)] is Resource, property)
	elif "Resource(" in text:
		check(value is Resource, property)
	elif "NodePath(" in text:
		var nodes = value if value is Array else [value]
		equal(nodes, [object.get_node(text.get_slice('"', 1))], property)
	elif value is float:
		near(value, float(text), 1e-6, property)
	else:
		equal(value, str_to_var(text), property)
