extends "res://tests/support/stage.gd"

const Props := preload("res://tests/support/course_props.gd")
const PRESETS := "res://addons/sightline/presets/%s.tres"
const Events := preload("res://tests/logic/camera/events.gd")

var player: CharacterBody3D
var chase: ShoulderChaseCamera


func before_each():
	player = Props.player(self)
	chase = Props.camera(player)
	await frames()


func profile(values: Dictionary) -> ShoulderChaseProfile:
	return with(ShoulderChaseProfile.new(), values)


func test_it_eases_in_and_out_and_gives_the_players_zoom_back():
	var tight = profile({distance_scale = 0.2, fov_scale = 1.2, pivot_height_offset = -0.5, min_pitch = 0.1})
	var settings = chase.get_settings_json(true)
	chase.add_profile(tight)
	chase.add_profile(tight)
	await frames(12)
	near(chase.fov, 82.5, 0.01, "half way")
	await frames(12)
	near(chase.global_position, Vector3(0.8, 1.0 - sin(0.1), cos(0.1)), 0.001, "under min_distance")
	near(chase.fov, 90.0)
	check(chase.has_profile(tight))
	equal([chase.get_settings_json(true), chase.pivot_height], [settings, 1.5])
	chase.zoom(2.0)
	chase.remove_profile(tight)
	check(not chase.has_profile(tight))
	await frames(24)
	near(chase.global_position, Vector3(0.8, 1.5, 7.0))
	equal(chase.fov, 75.0)


func test_one_that_only_the_camera_holds_lasts_until_it_has_eased_out():
	var far = profile({distance_scale = 2.0})
	var held = weakref(far)
	chase.set_profile_weight(far, 7.0)
	far = null
	await frames(30)
	near(chase.global_position.z, 10.0, 0.001, "the weight is clamped")
	held.get_ref().distance_scale = 1.5
	await frames()
	near(chase.global_position.z, 7.5, 0.001, "an edit shows")
	chase.remove_profile(held.get_ref())
	await frames(12)
	near(chase.global_position.z, 6.25)
	await frames(14)
	equal(held.get_ref(), null)


func test_each_preset_does_what_its_name_says():
	var poses = {}
	for title in ["sprint", "crouch", "indoor", "first_person"]:
		var preset = load(PRESETS % title)
		chase.add_profile(preset)
		chase.snap()
		poses[title] = {place = chase.global_position, fov = chase.fov, fade = chase.get_target_fade()}
		chase.remove_profile(preset)
	check(poses.sprint.fov > 80.0 and poses.sprint.place.z > 5.0)
	check(poses.crouch.place.y < 1.1)
	check(poses.indoor.place.z <= 2.5)
	near(poses.first_person.place, Props.PIVOT)
	equal(poses.first_person.fade, 1.0)


func test_aiming_goes_on_top():
	chase.add_profile(profile({max_distance = 1.0, fov_scale = 0.5, look_scale = 0.5}))
	chase.aiming = true
	chase.snap()
	near(chase.global_position, Vector3(0.3, 1.5, 1.0))
	near(chase.fov, 75.0 * 0.5 * 0.7)
	Events.click()
	Events.move(Vector2(100, 0))
	near(chase.yaw, -0.2 * 0.5 * 0.6)


func test_the_editors_preview_is_ignored_in_a_game():
	chase = Props.camera(player, {preview_profile = load(PRESETS % "first_person"), current = true})
	near(chase.global_position.z, 5.0)
	await frames(30)
	near(chase.global_position.z, 5.0)


func test_a_bad_argument_gets_one_error_and_changes_nothing():
	var far = profile({distance_scale = 2.0})
	for method in ["add_profile", "remove_profile", "has_profile"]:
		expect_log(method + ": the profile is null")
		for again in 2:
			check(not chase.call(method, null))
	expect_log("set_profile_weight: the profile is null")
	chase.set_profile_weight(null, 1.0)
	expect_log("set_profile_weight: NaN is not a finite number")
	chase.set_profile_weight(far, NAN)
	await frames(5)
	check(not chase.has_profile(far))
	near(chase.global_position.z, 5.0)
