extends "res://tests/suite.gd"

const Props := preload("res://tests/support/course_props.gd")
## Saved by version 1. Players have files like it, so it must never be edited.
const FIXTURE := "res://tests/fixtures/settings_v1.json"
const WITH_ACCELERATION := "res://tests/fixtures/settings_v1_stick_acceleration.json"
const WITH_COMFORT := "res://tests/fixtures/settings_v1_comfort.json"
const COMFORT := {aim_toggle = true, look_y_scale = 0.5, motion_scale = 0.25}
const SAVED := {
	mouse_sensitivity = 0.004,
	stick_speed = 2.5,
	stick_deadzone = 0.25,
	stick_exponent = 1.5,
	aim_sensitivity_scale = 0.4,
	invert_x = true,
	invert_y = true,
	reset_mode = ShoulderChaseCamera.RESET_BEHIND_MOTION,
	reset_delay = 3.5,
	fov = 90.0,
	shake_angle = 0.02,
	yaw = 1.25,
	pitch = -0.5,
	distance = 7.0,
	shoulder = ShoulderChaseCamera.SHOULDER_LEFT,
}

var player: CharacterBody3D
var camera: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	camera = Props.camera(player, {auto_update = false})
	camera.advance(0.0)


func _fixture() -> String:
	return FileAccess.get_file_as_string(FIXTURE)


func _prove_refused(text: String, message: String) -> void:
	var before = camera.get_settings_json(true)
	expect_log(message)
	equal(camera.apply_settings_json(text), ERR_PARSE_ERROR)
	equal(camera.get_settings_json(true), before)


func test_a_version_1_file_reads_the_same_however_it_was_saved():
	var clean = _fixture()
	var forms = [
		clean,
		char(0xFEFF) + clean,
		clean.replace("\n", "\r\n"),
		clean.replace("\n", "\r"),
		"\n\n" + clean.replace("\n", " \n\n").replace("  ", "\t"),
		clean.replace("behind_motion", "Behind_Motion").replace("left", " LEFT "),
		clean.to_upper(),
		JSON.stringify(JSON.parse_string(clean)),
	]
	for text in forms:
		var chase = Props.camera(player)
		equal(chase.apply_settings_json(text), OK)
		for property in SAVED:
			near(float(chase.get(property)), float(SAVED[property]), 1e-6, property)


func test_stick_acceleration_is_read_and_a_file_without_it_leaves_it_alone():
	for path in [WITH_ACCELERATION, FIXTURE]:
		equal(camera.apply_settings_json(FileAccess.get_file_as_string(path)), OK)
		equal(camera.stick_acceleration_time, 0.25)


func test_comfort_options_are_read_and_a_file_without_them_leaves_them_alone():
	for path in [WITH_COMFORT, FIXTURE]:
		equal(camera.apply_settings_json(FileAccess.get_file_as_string(path)), OK)
		equal(COMFORT.keys().map(camera.get), COMFORT.values())


func test_what_is_written_is_version_1():
	camera = Props.camera(player, SAVED.merged({stick_acceleration_time = 0.25}).merged(COMFORT))
	var expected = JSON.parse_string(FileAccess.get_file_as_string(WITH_COMFORT))
	equal(JSON.parse_string(camera.get_settings_json(true)), expected)
	expected.erase("view")
	equal(JSON.parse_string(camera.get_settings_json()), expected)


func test_any_part_may_be_missing():
	camera.apply_settings_json(_fixture())
	var before = camera.get_settings_json(true)
	for text in ["{}", '{"version": 1}', '{"preferences": {}, "view": {}}', '{"view": null}']:
		equal(camera.apply_settings_json(text), OK)
	equal(camera.get_settings_json(true), before)
	camera.apply_settings_json('{"view": {"distance": 3}}')
	equal(camera.get_settings_json(true), before.replace("7.0", "3.0"))


func test_values_out_of_range_are_clamped():
	camera.apply_settings_json('{"preferences": {"fov": 500, "reset_delay": -1}, "view": {"yaw": 7}}')
	near(Vector3(camera.fov, camera.reset_delay, camera.yaw), Vector3(179, 0, 7 - TAU))


func test_the_base_fov_is_saved_and_loaded_while_aiming():
	camera.aiming = true
	camera.snap()
	equal(JSON.parse_string(camera.get_settings_json()).preferences.fov, 75.0)
	camera.apply_settings_json('{"preferences": {"fov": 52.5}}')
	camera.aiming = false
	camera.snap()
	equal(camera.fov, 52.5)


func test_a_setting_outside_its_part_is_told_where_it_goes():
	expect_log('"invert_y" was ignored. Settings go under "preferences"')
	equal([camera.apply_settings_json('{"invert_y": true}'), camera.invert_y], [OK, false])


func test_an_unknown_key_is_named_and_the_rest_applies():
	expect_log('"preferences.Gamma"')
	expect_log('"audio"')
	equal(camera.apply_settings_json('{"audio": [1], "preferences": {"Gamma": 2, "fov": 60}}'), OK)
	equal(camera.fov, 60.0)


func test_malformed_text_is_refused_with_its_place():
	_prove_refused(_fixture().replace('"left"', '"left",'), "trailing comma at line 21 column 3")
	_prove_refused(_fixture().replace("3.5", "3,5").replace("\n", "\r"), "at line 12 column 22")
	_prove_refused(_fixture() + "x", "trailing characters at line 23")
	_prove_refused("", "the text is empty")
	_prove_refused("[]", "expected an object")


func test_a_wrong_type_is_refused_with_its_key():
	_prove_refused(_fixture().replace("7.0", '"far"'), "view.distance: invalid type")
	_prove_refused(_fixture().replace("90.0", "1e60"), "preferences.fov: the number 1e60 is too large")
	_prove_refused(_fixture().replace('"left"', '"up"'), "view.shoulder: unknown variant `up`")
	_prove_refused(_fixture().replace('"behind_motion"', "3"), "preferences.reset_mode: invalid type")


func test_a_later_version_is_refused_as_such():
	_prove_refused('{"preferences": [], "version": 2}', "this is version 2")


func test_the_size_limit_is_one_mebibyte():
	equal(camera.apply_settings_json("{}" + " ".repeat((1 << 20) - 2)), OK)
	_prove_refused("{}" + " ".repeat((1 << 20) - 1), "over the limit of 1 MiB")
	_prove_refused('{"é": "%s"}' % "é".repeat(600_000), "over the limit of 1 MiB")


func test_deep_nesting_is_refused_without_a_crash():
	_prove_refused('{"x": %s}' % ("[".repeat(400_000) + "]".repeat(400_000)), "recursion limit")
	_prove_refused('{"view": %s' % '{"a":'.repeat(100_000), "recursion limit")


func test_the_shoulders_handler_finds_everything_applied():
	var seen = []
	camera.shoulder_changed.connect(func(_side): seen.append(camera.get_settings_json(true)))
	camera.apply_settings_json(_fixture())
	equal(seen, [camera.get_settings_json(true)])
