extends Node
## The base of every suite. Each `test_*` method runs on a fresh instance under the root, between
## the optional `before_each` and `after_each`. All three may await.

const MAX_REPORTED_FAILURES := 5

var _assertions := 0
var _failures := 0
var _is_skipped := false


## Sends a line to xtask. It goes where the engine's errors go, so that their order is kept.
static func report(verb: String, text := "") -> void:
	printerr("@@sightline %s %s" % [verb, JSON.stringify(text)])


## The value of `--name=value` after `--` on the command line, as the type of `default`.
## A bare `--name` is true.
static func argument(argument_name: String, default: Variant) -> Variant:
	var flag := "--" + argument_name.trim_prefix("--")
	for arg in OS.get_cmdline_user_args():
		if arg == flag or arg.begins_with(flag + "="):
			var text := "true" if arg == flag else arg.substr(flag.length() + 1)
			if default is bool:
				return text not in ["false", "0"]
			return text if default == null else type_convert(text, typeof(default))
	return default


static func end_of_next_frame(tree: SceneTree) -> void:
	await tree.process_frame
	# Timers fire after every node's `_process` and the calls that those deferred.
	await tree.create_timer(0.0, true, false, true).timeout


func check(condition: Variant, message := "") -> bool:
	_assertions += 1
	return true if condition else _fail("check failed", message)


func equal(actual: Variant, expected: Variant, message := "") -> bool:
	_assertions += 1
	if _comparable(actual, expected) and _plain(actual) == _plain(expected):
		return true
	return _fail("expected %s, got %s" % [_show(expected), _show(actual)], message)


## For numbers, vectors, Rect2 and Color. Each component must be within `tolerance`; NaN never is.
func near(actual: Variant, expected: Variant, tolerance := 0.001, message := "") -> bool:
	_assertions += 1
	var got := _components(actual)
	var wanted := _components(expected)
	var close := not got.is_empty() and _comparable(actual, expected)
	for i in got.size():
		close = close and absf(got[i] - wanted[i]) <= tolerance
	if close:
		return true
	return _fail("expected %s ± %s, got %s" % [_show(expected), tolerance, _show(actual)], message)


## Exactly one more error or warning that contains `substring` must be logged in this test.
func expect_log(substring: String) -> void:
	_assertions += 1
	report("expect", substring)


## Any number of errors or warnings that contain `substring` may be logged in this test.
func allow_log(substring: String) -> void:
	report("allow", substring)


## Returns `condition`, for the test to return on. It may hold only in an export for another platform:
## the editor's engine has all that the tests need. From `before_each`, it skips the whole suite.
func skip_if(condition: bool, reason: String) -> bool:
	if condition and check(OS.has_feature("template"), "it would be skipped, since " + reason):
		report("skip", reason)
		_is_skipped = true
	return condition


func skip_without_threads() -> bool:
	return skip_if(not OS.has_feature("threads"), "this build has no threads")


func skip_without_complex_text() -> bool:
	var is_simple := not TextServerManager.get_primary_interface().has_feature(TextServer.FEATURE_BIDI_LAYOUT)
	return skip_if(is_simple, "this build has only the simple text server")


func skip_without_free_capture() -> bool:
	return skip_if(OS.has_feature("web"), "a browser captures the mouse only for a real click")


## Adds `node` to the tree and returns it. What is under the suite is freed with it.
func add(node: Node, parent: Node = self) -> Variant:
	parent.add_child(node)
	return node


## Returns once `n` more frames have been processed by every node, before the last is drawn.
func frames(n := 1) -> void:
	for i in n - 1:
		await get_tree().process_frame
	if n > 0:
		await end_of_next_frame(get_tree())


## Returns after `n` physics ticks, at the end of the frame that holds the last.
func ticks(n := 1) -> void:
	for i in n:
		await get_tree().physics_frame
	await frames()


## The next picture drawn: after `frames()`, that of the frame just processed.
func screenshot(viewport: Viewport = null) -> Image:
	if DisplayServer.get_name() == "headless":
		_fail("nothing is drawn in this group", "screenshot")
		return null
	if Engine.is_editor_hint():
		# The editor draws only when something has changed.
		RenderingServer.force_draw.call_deferred()
	await RenderingServer.frame_post_draw
	return (viewport if viewport else get_viewport()).get_texture().get_image()


func _fail(what: String, message: String) -> bool:
	_failures += 1
	if _failures <= MAX_REPORTED_FAILURES:
		report("fail", _caller() + (message + ": " if message else "") + what)
	elif _failures == MAX_REPORTED_FAILURES + 1:
		report("fail", "further failures are not shown")
	return false


## Empty on Godot 4.4, which keeps a stack only under a debugger.
func _caller() -> String:
	for frame: Dictionary in get_stack():
		if frame.source != "res://tests/suite.gd":
			return "%s:%d: " % [frame.source.trim_prefix("res://"), frame.line]
	return ""


## `==` between unrelated types is a script error, which would hide the two values.
func _comparable(a: Variant, b: Variant) -> bool:
	for kin: Array in [[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]]:
		if typeof(a) in kin and typeof(b) in kin:
			return true
	return typeof(a) == typeof(b)


## A null Object equals null, but not inside an array.
func _plain(value: Variant) -> Variant:
	if value is Array:
		return Array(value, TYPE_NIL, &"", null).map(_plain)
	return null if typeof(value) == TYPE_OBJECT and str(value) == "<Object#null>" else value


func _components(value: Variant) -> Array:
	match typeof(value):
		TYPE_INT, TYPE_FLOAT:
			return [value]
		TYPE_VECTOR2:
			return [value.x, value.y]
		TYPE_VECTOR3:
			return [value.x, value.y, value.z]
		TYPE_RECT2:
			return _components(value.position) + _components(value.size)
		TYPE_COLOR:
			return [value.r, value.g, value.b, value.a]
	return []


func _show(value: Variant) -> String:
	var plain := typeof(value) in [TYPE_OBJECT, TYPE_ARRAY, TYPE_DICTIONARY]
	return (str(value) if plain else var_to_str(value)).left(400)
