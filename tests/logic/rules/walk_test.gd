extends "res://tests/support/stage.gd"
## `-- --walk-steps=1000000 --walk-seed=2` for a long walk, or another. A long walk prints the step
## at which each scene begins, and `--walk-from=STEP` goes straight to that scene.

const Api = preload("res://tests/support/api.gd")
const Walker = preload("res://tests/support/walker.gd")
const STEPS_PER_SCENE = 2000
const SHORT_WALK = 20_000
const LOG = """extends Logger
var messages = []
func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	messages.append(code + rationale)
"""
## What the engine says of the walk's own nodes, whatever addon is there.
const ENGINES_OWN = [
	"outside physics process",
	"!v.is_finite()",
	"must be normalized",
	"det == 0",
	"common_parent",
	"went too far away"
]
const RARE = [
	"a step inside a callback",
	"a call from another thread",
	"a thread group",
	"a move",
	"a saved scene",
	"an activation"
]

var reached = {
	"a marker shown": 0,
	"a marker on a dial": 0,
	"a widget": 0,
	"a focus": 0,
	"a blend": 0,
	"a profile": 0,
	"a lock point": 0
}


func before_each():
	pass


func test_a_random_walk_over_the_whole_api():
	for prefix in Api.classes().map(func(type): return type + ".") + ENGINES_OWN:
		allow_log(prefix)
	# Godot 4.4 has no Logger, so an error that repeats goes unseen there.
	var log = script_of(LOG).new() if ClassDB.class_exists(&"Logger") else null
	if log:
		OS.call("add_logger", log)
	var steps = argument("walk-from", 0)
	var last_step = steps + argument("walk-steps", SHORT_WALK)
	while steps < last_step:
		if last_step > SHORT_WALK:
			print("step ", steps)
		var walker = add(Walker.new())
		walker.random.seed = hash([argument("walk-seed", 1), steps])
		while walker.steps < STEPS_PER_SCENE:
			walker.set_process(true)
			for frame in 10:
				for step in 10:
					walker.step()
				await frames()
				check_finite(walker)
			walker.set_process(false)
			walker.put_strays_back()
			if log:
				await check_quiet(log)
		await check_recovery(walker)
		steps += walker.steps
		for what in RARE:
			reached[what] = reached.get(what, 0) + walker.tally.get(what, 0)
		check(not "a node gained by saving" in walker.tally)
		# As a change of scene does.
		remove_child(walker)
		walker.free()
	if log:
		OS.call("remove_logger", log)
	Engine.remove_meta("walker")
	for state in reached:
		check(reached[state] > 0, "the walk never had " + state)


func check_finite(walker):
	for chase in walker.alive("ShoulderChaseCamera"):
		check(chase.transform.is_finite() and is_finite(chase.fov), "the camera")
		reached["a blend"] += int(chase.is_blending())
		reached["a profile"] += int(walker.profiles.any(chase.has_profile))
	var dials = (
		walker.alive("IndicatorCompass") + walker.alive("IndicatorRadar") + walker.alive("IndicatorRing")
	)
	for each in walker.alive("IndicatorLayer"):
		for handle in each.get_indicators():
			check(handle.get_screen_rect().is_finite() and is_finite(handle.get_arrow_angle()), "a marker")
			check(handle.get_screen_box().is_finite(), "a box")
			reached["a marker shown"] += int(handle.is_shown())
			for dial in dials:
				check(dial.get_indicator_position(handle).is_finite(), "a dial")
				reached["a marker on a dial"] += int(dial.is_indicator_shown(handle))
			reached["a widget"] += int(handle.get_widget() != null)
	for picker in walker.alive("FocusPicker"):
		reached["a focus"] += int(picker.get_focused() != null)
		reached["a lock point"] += int(picker.get_lock_point() != null)


## Whatever state the walk has left, it is not complained of in every frame.
func check_quiet(log):
	await frames(3)
	log.messages.clear()
	await frames(2)
	var is_ours = func(message): return not ENGINES_OWN.any(func(known): return known in message)
	var late = log.messages.filter(is_ours)
	if late:
		# A marker that has only now come into view may have its first and last error.
		log.messages.clear()
		await frames(10)
		equal(log.messages.filter(func(message): return message in late), [], "logged again and again")


func check_recovery(walker):
	Walker.Events.stick(Vector2.ZERO)
	with(get_tree(), {paused = false, physics_interpolation = false})
	Engine.time_scale = 1.0
	for type in [
		"Node3D", "Indicator3D", "Camera3D", "ShoulderChaseZone3D", "LockPoint3D", "FocusInteractable3D"
	]:
		for node in walker.alive(type):
			if is_instance_valid(node):
				node.free()
	var chase = survivor(walker, "ShoulderChaseCamera")
	var picker = survivor(walker, "FocusPicker")
	var marking = with(survivor(walker, "IndicatorLayer"), {scale = Vector2.ONE, offset_right = 0.0})
	with(chase, {pitch = 0.0, fov = 90.0, projection = Camera3D.PROJECTION_PERSPECTIVE, current = true})
	chase.add_shake(-1.0)
	walker.profiles.map(chase.remove_profile)
	# The first finishes what would turn the view or hand it on, and the second starts from the defaults.
	for each in walker.alive("ShoulderChaseCamera"):
		each.snap()
	with(chase, {yaw = 0.0, pitch = 0.0, current = true})
	chase.snap()
	marking.clear()
	var chest = node_at(Vector3(0.8, 1.5, -2), walker)
	chest.add_to_group(&"focusable")
	var handle = marking.add_indicator_at(Vector3(0.8, 1.5, 5) + P)
	await frames(2)
	near(chase.global_position, Vector3(0.8, 1.5, 5))
	near(handle.get_screen_position(), P_ON_SCREEN, 0.01)
	equal(picker.get_focused(), chest)


## A node that has been through the walk, with its properties back at their defaults.
func survivor(walker, type: String) -> Node:
	var living = walker.alive(type).filter(func(node): return not node.is_queued_for_deletion())
	var node = living[0] if living else add(ClassDB.instantiate(type), walker)
	var fresh = ClassDB.instantiate(type)
	for property in Api.properties(type):
		node.set(property.name, fresh.get(property.name))
	fresh.free()
	return node
