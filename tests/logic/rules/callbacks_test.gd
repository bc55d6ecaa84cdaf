extends "res://tests/support/focus_stage.gd"
## The engine runs scripts from inside many of its own methods. Those scripts may call Sightline.

const TRANSLATION = """extends Translation
var act = func(): pass
func _get_message(text, _context):
	act.call()
	return &"A much longer name" if text == &"Guard" else &""
"""
const MESH = """extends PrimitiveMesh
var act = func(): pass
func _create_mesh_array():
	act.call()
	return BoxMesh.new().get_mesh_arrays()
"""
const TEXTURE = """extends Texture2D
var act = func(): pass
func _get_width():
	act.call()
	return 8
func _get_height(): return 8
"""
const LOGGER = """extends Logger
var act = func(): pass
func _log_error(_function, _file, _line, _code, _rationale, _notify, _type, _backtraces): act.call()
"""
const MOURNER = """extends RefCounted
func _notification(what):
	if what == NOTIFICATION_PREDELETE: Engine.get_meta("act").call()
"""

var witness: IndicatorHandle
var chase: ShoulderChaseCamera
var answers = []


func before_each():
	super()
	witness = mark(P)
	chase = add(ShoulderChaseCamera.new(), node_at(Vector3.ZERO))


## Reads and writes each class.
func meddle():
	var extra = layer.add_indicator_at(P)
	answers.append(witness.is_valid() and extra in layer.get_indicators())
	extra.remove()
	witness.value = randf()
	style.icon_size = style.icon_size
	layer.edge_margin = layer.edge_margin
	picker.max_distance = picker.max_distance
	chase.orbit(Vector2.ZERO)


func meddler(source: String) -> Object:
	return with(script_of(source).new(), {act = meddle})


func check_answers(message := ""):
	check(not answers.is_empty() and not false in answers, "%s: %s" % [message, answers])
	answers.clear()


func install(translation: Translation):
	translation.locale = TranslationServer.get_locale()
	TranslationServer.add_translation(translation)
	tree_exiting.connect(TranslationServer.remove_translation.bind(translation))


func test_a_translation_of_a_marker_a_format_and_a_tip():
	var plain_width = mark(P, {text = "Guard"}).get_screen_rect().size.x
	install(meddler(TRANSLATION))
	check(mark(P, {text = "Guard"}).get_screen_rect().size.x > plain_width * 2)
	check_answers("text")
	style.show_distance = true
	await frames()
	check_answers("format")
	at_angle(0.0, 2.0, {focus_label = "Guard"})
	await frames()
	check_answers("tip")
	equal(picker.get_tip().text, "A much longer name")


func test_a_translation_that_frees_the_layer():
	var id = layer.get_instance_id()
	var translation = script_of(TRANSLATION).new()
	install(translation)
	witness.text = "Guard"
	translation.act = func():
		translation.act = func(): pass
		instance_from_id(id).free()
	await frames(2)
	check(not is_instance_valid(layer) and not witness.is_valid())


func test_a_mesh_that_a_script_builds_when_it_is_first_measured():
	style.projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	var thing = add(with(MeshInstance3D.new(), {mesh = meddler(MESH), position = Vector3(0, 0, -2)}))
	var users = {
		marker = func(): mark(thing).remove(),
		picker = func(): check(focusable(thing) and picker.lock()),
		camera = func(): with(chase, {lock_on_target = thing}).advance(STEP),
	}
	for user in users:
		answers.clear()
		thing.mesh.request_update()
		users[user].call()
		check_answers(user)


func test_a_mesh_that_is_built_during_an_occlusion_test():
	with(style, {projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX, occlusion_enabled = true})
	var thing = add(with(MeshInstance3D.new(), {mesh = meddler(MESH), position = P}))
	var handle = mark(thing)
	answers.clear()
	await get_tree().physics_frame
	thing.mesh.request_update()
	await frames()
	check_answers()
	check(not handle.is_occluded())


func test_a_scripted_texture_in_an_atlas():
	var atlas = with(AtlasTexture.new(), {atlas = meddler(TEXTURE)})
	answers.clear()
	mark(P, {icon = atlas})
	check_answers()


func test_a_resource_whose_last_holder_was_a_marker():
	Engine.set_meta("act", meddle)
	var mourned = func(resource):
		resource.set_meta("mourner", script_of(MOURNER).new())
		return resource
	mark(P, {style = mourned.call(style.duplicate())}).remove()
	await frames(3)
	check_answers("a style")
	witness.icon = mourned.call(GradientTexture2D.new())
	witness.icon = null
	await frames(3)
	check_answers("an icon")
	layer.default_style = mourned.call(style.duplicate())
	layer.default_style = style
	check_answers("a property")
	Engine.remove_meta("act")


func test_a_logger_that_hears_of_a_mistake():
	if not ClassDB.class_exists(&"Logger"):
		equal(Engine.get_version_info().minor, 4, "only Godot 4.4 has no Logger")
		return
	var logger = meddler(LOGGER)
	OS.call("add_logger", logger)
	var mistakes = {
		"IndicatorStyle.distance_format": with.bind(style, {show_distance = true, distance_format = "%d%d"}),
		"IndicatorHandle.scale": witness.set_scale.bind(NAN),
		"IndicatorLayer.add_indicator": layer.add_indicator.bind(null),
		"ShoulderChaseCamera.zoom": chase.zoom.bind(NAN),
		"ShoulderChaseCamera.apply_settings_json": chase.apply_settings_json.bind("{"),
		"FocusPicker.cycle": picker.cycle.bind(Vector2.INF),
	}
	for mistake in mistakes:
		expect_log(mistake)
		mistakes[mistake].call()
		await frames()
		check_answers(mistake)
	OS.call("remove_logger", logger)
