@tool
extends Node
## Runs the suites that `cargo xtask test` names, as the main scene of a game or as an autoload of
## the editor. It only reports what happens: xtask sees the engine's errors too, and does the judging.

const Suite := preload("res://tests/suite.gd")
const WINDOW_SIZE := Vector2i(1280, 720)
const ROOT_SETTINGS: Array[StringName] = [
	&"content_scale_mode",
	&"content_scale_aspect",
	&"content_scale_stretch",
	&"content_scale_size",
	&"content_scale_factor",
]

## Each entry is an object, one of its properties, and the value that every test starts with.
var _defaults: Array[Array] = []
var _locale: String


func _ready() -> void:
	var paths: Array[String] = []
	for arg in OS.get_cmdline_user_args():
		if arg.begins_with("--suite="):
			paths.append(arg.trim_prefix("--suite="))
	# An import starts the editor too, and with it this autoload.
	if paths.is_empty():
		return

	await get_tree().process_frame
	if Engine.is_editor_hint():
		await _wait_for_editor()
	else:
		# A test may change the scene, which frees the current one.
		get_tree().current_scene = null
		# Even with --fixed-fps, the engine's jitter fix bends the deltas of the first few frames.
		for i in 16:
			await get_tree().process_frame
	# With no driver for the one that was asked for, the engine would use another.
	var renderer := RenderingServer.get_current_rendering_method()
	if Suite.argument("renderer", renderer) != renderer:
		Suite.report("fail", "the engine fell back to the renderer " + renderer)
	_remember_defaults()
	for path in paths:
		await _run_suite(path)
	Suite.report("done")
	_restore_defaults()
	get_tree().quit()


func _run_suite(path: String) -> void:
	var script := load("res://" + path) as GDScript
	var names := _test_names(script) if script else []
	if names.is_empty():
		Suite.report("fail", "%s does not compile, or has no tests" % path)
	var filter: String = Suite.argument("filter", "")
	for test: String in names:
		var title := "%s::%s" % [path, test]
		if filter.is_empty() or title.contains(filter):
			await _run_test(script, test, title)


func _test_names(script: GDScript) -> Array:
	var names := []
	for method in script.get_script_method_list():
		if method.name.begins_with("test_") and method.name not in names:
			names.append(method.name)
	return names


func _run_test(script: GDScript, test: String, title: String) -> void:
	_restore_defaults()
	# Starting at the end of a frame makes the test's first frame a whole one.
	await Suite.end_of_next_frame(get_tree())
	Suite.report("begin", title)
	var instance: Object = script.new()
	if instance is Suite:
		get_tree().root.add_child(instance)
		await _supervise(instance, test)
	else:
		Suite.report("fail", "a suite must extend res://tests/suite.gd")
	if is_instance_valid(instance) and instance is Node:
		instance.free()
	# What the test left queued or deferred still counts as its own.
	await Suite.end_of_next_frame(get_tree())
	Suite.report("end")


## Gives up on a test that waits for ever, so that the others still run.
func _supervise(suite: Suite, test: String) -> void:
	var seconds: int = Suite.argument("test-seconds", 120)
	var deadline := Time.get_ticks_msec() + seconds * 1000
	var progress := {finished = false}
	_call_steps(suite, test, progress)
	while not progress.finished and is_instance_valid(suite) and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	if not is_instance_valid(suite):
		Suite.report("fail", "the test freed its own suite")
	elif not progress.finished:
		Suite.report("fail", "timed out after %d s" % seconds)
	elif suite._assertions == 0:
		Suite.report("fail", "the test made no assertion")


func _call_steps(suite: Suite, test: String, progress: Dictionary) -> void:
	for step: String in ["before_each", test, "after_each"]:
		if suite.has_method(step) and not (step == test and suite._is_skipped):
			await suite.call(step)
	progress.finished = true


func _remember_defaults() -> void:
	var tree := get_tree()
	_locale = TranslationServer.get_locale()
	_defaults = [
		[tree, &"paused", false],
		[tree, &"physics_interpolation", tree.physics_interpolation],
		[Engine, &"time_scale", 1.0],
		[Engine, &"physics_ticks_per_second", Engine.physics_ticks_per_second],
		[Input, &"mouse_mode", Input.MOUSE_MODE_VISIBLE],
	]
	# The editor's window is not the tests' to size.
	if not Engine.is_editor_hint():
		_defaults.append([tree.root, &"size", WINDOW_SIZE])
		for setting in ROOT_SETTINGS:
			_defaults.append([tree.root, setting, tree.root.get(setting)])


func _restore_defaults() -> void:
	for entry in _defaults:
		if entry[0].get(entry[1]) != entry[2]:
			entry[0].set(entry[1], entry[2])
	if TranslationServer.get_locale() != _locale:
		TranslationServer.set_locale(_locale)


func _wait_for_editor() -> void:
	# By name, because EditorInterface does not exist in a game.
	var editor := Engine.get_singleton(&"EditorInterface")
	# Scenes are opened some frames after the first scan, under a progress dialog.
	var calm_frames := 0
	while calm_frames < 10:
		await get_tree().process_frame
		var busy: bool = editor.get_resource_filesystem().is_scanning() or _shows_progress()
		calm_frames = 0 if busy else calm_frames + 1


func _shows_progress() -> bool:
	var dialogs := get_tree().root.find_children("*", "ProgressDialog", true, false)
	return dialogs.any(func(dialog: Node) -> bool: return dialog.visible)
