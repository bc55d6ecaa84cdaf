extends "res://tests/support/stage.gd"
## Every property and argument takes a value of any type. It is kept, or refused with one error.

const Api = preload("res://tests/support/api.gd")
const Variants = preload("res://tests/support/variants.gd")
const ERRORS = """extends Logger
var count = 0
func _log_error(_function, _file, _line, _code, _rationale, _notify, type, _backtraces):
	count += int(type != ERROR_TYPE_WARNING)
"""
const NUMBERS = [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]
const TEXTS = [TYPE_STRING, TYPE_STRING_NAME]

var values: Array
## Godot 4.4 has no Logger, so errors are not counted there.
var errors = script_of(ERRORS).new() if ClassDB.class_exists(&"Logger") else null


func before_each():
	super()
	values = Variants.all(node_at(P))
	for type in Api.classes():
		allow_log(type + ".")
	if errors:
		OS.call("add_logger", errors)


func after_each():
	if errors:
		OS.call("remove_logger", errors)


## How many errors `act` logs, or `expected` where they cannot be counted.
func errors_of(act: Callable, expected: int) -> int:
	var before = errors.count if errors else 0
	act.call()
	return errors.count - before if errors else expected


## Whether a value is of a type that nothing could make the declared one of.
func is_foreign(value, info: Dictionary) -> bool:
	var value_type = typeof(value)
	var kin = [
		NUMBERS,
		TEXTS + [TYPE_NODE_PATH],
		[TYPE_VECTOR2, TYPE_VECTOR2I],
		[TYPE_VECTOR3, TYPE_VECTOR3I],
		[TYPE_RECT2, TYPE_RECT2I],
		[TYPE_OBJECT, TYPE_NIL],
		[TYPE_ARRAY] + range(TYPE_PACKED_BYTE_ARRAY, TYPE_MAX),
	]
	if info.type == TYPE_OBJECT and is_instance_valid(value):
		return not value.is_class(info.class_name)
	if info.type == TYPE_COLOR and typeof(value) in [TYPE_INT, TYPE_STRING]:
		return value is String and value != "red"
	# The inspector clears a node's property with an empty path.
	if value_type == TYPE_NODE_PATH and value.is_empty() and info.type == TYPE_OBJECT:
		return false
	var is_kin = kin.any(func(types): return info.type in types and value_type in types)
	return not is_kin and info.type not in [TYPE_NIL, typeof(value)]


## `write` takes an object, the name of a property and a value.
func sweep_properties(write: Callable):
	for type in Api.classes():
		var object = Api.create(type, self)
		for info in Api.properties(type):
			var title = "%s.%s" % [type, info.name]
			var usual = object.get(info.name)
			for index in values.size():
				var before = object.get(info.name)
				var is_wrong = is_foreign(values[index], info)
				var logged = errors_of(func(): write.call(object, info.name, values[index]), int(is_wrong))
				var what = "%s given value %d" % [title, index]
				check(logged == 1 if is_wrong else logged <= 1, "%s logged %d errors" % [what, logged])
				if logged:
					equal(object.get(info.name), before, what)
					if info.type == TYPE_DICTIONARY:
						# A fault in its entries is logged once, until a good value has been given.
						object.set(info.name, before)
				elif info.type == typeof(values[index]) and info.type in [TYPE_DICTIONARY, TYPE_CALLABLE]:
					check(is_same(object.get(info.name), values[index]), what + " did not keep it")
			object.set(info.name, usual)
		await frames()


func test_every_property_by_set():
	await sweep_properties(func(object, property, value): object.set(property, value))


func test_every_property_by_assignment():
	var source = "extends RefCounted\n"
	var names = {}
	for type in Api.classes():
		for info in Api.properties(type):
			names[info.name] = "func to_{0}(object, value): object.{0} = value\n".format([info.name])
	var assigner = script_of(source + "".join(names.values())).new()
	await sweep_properties(func(object, property, value): assigner.call("to_" + property, object, value))


func test_every_setter_by_name():
	await sweep_properties(func(object, property, value): object.call("set_" + property, value))


func test_whatever_is_kept_goes_through_an_update_and_a_copy():
	var host = box_at(Vector3(0, 0, -2))
	host.add_to_group(&"focusable")
	for type in Api.classes().filter(ClassDB.can_instantiate):
		var object = Api.create(type, host)
		for index in values.size():
			for info in Api.properties(type).filter(func(each): return not is_foreign(values[index], each)):
				object.set(info.name, values[index])
			await frames()
			var copy = object.duplicate()
			for info in Api.stored_properties(type).filter(func(each): return each.type == TYPE_DICTIONARY):
				var kept = [copy, object].map(func(each): return each.get(info.name))
				equal([kept[0].size(), kept[0].is_same_typed(kept[1])], [kept[1].size(), true])
			if copy is Node:
				copy.free()
		if object is Node:
			object.free()


func test_every_argument_of_every_method():
	for type in Api.classes():
		var object = Api.create(type, self)
		for method in Api.methods(type):
			var usual = method.args.map(func(info): return type_convert(null, info.type))
			for place in usual.size():
				for index in values.size():
					var arguments = usual.duplicate()
					arguments[place] = values[index]
					var is_wrong = is_foreign(values[index], method.args[place])
					var results = []
					var logged = errors_of(
						func(): results.append(object.callv(method.name, arguments)), int(is_wrong)
					)
					var what = "%s.%s given value %d" % [type, method.name, index]
					check(logged == 1 if is_wrong else logged <= 1, "%s logged %d errors" % [what, logged])
					if method["return"].type != TYPE_OBJECT:
						equal(typeof(results[0]), method["return"].type, what)
		await frames()


func test_an_error_names_the_cause_and_a_refused_call_does_not_read_as_ok():
	var chase = add(ShoulderChaseCamera.new())
	var stats: Dictionary[String, int] = {"hp": 3}
	expect_log("ShoulderChaseCamera.yaw: its type must be float, but is Dictionary, so it was ignored.")
	chase.yaw = stats
	expect_log("ShoulderChaseCamera.target: its type must be Node3D, but is IndicatorLayer")
	chase.target = layer
	expect_log("ShoulderChaseCamera.apply_settings_json: `text`: its type must be String, but is Dictionary")
	equal(chase.apply_settings_json(stats), ERR_INVALID_PARAMETER)
	expect_log("IndicatorLayer.keep_out: it must hold only Controls, but has an element of type int")
	layer.set("keep_out", [1])


func test_typed_data_is_shared_with_a_nodes_markers():
	var stats: Dictionary[String, int] = {"hp": 3}
	var plate = add(with(Indicator3D.new(), {data = stats}))
	stats.hp = 2
	equal(plate.get_handle(layer).data, {"hp": 2})
	equal(add(scene_of(plate).instantiate()).data, {"hp": 2})


func test_typed_code_may_hand_a_freed_node_to_a_setter():
	var chase: ShoulderChaseCamera = add(ShoulderChaseCamera.new())
	var handle: IndicatorHandle = mark(P)
	var node: Node3D = node_at(P)
	chase.set_target(node)
	equal(chase.target, node)
	node.free()
	chase.set_lock_on_target(node)
	handle.set_target(node)
	equal([chase.lock_on_target, handle.target], [null, null])
