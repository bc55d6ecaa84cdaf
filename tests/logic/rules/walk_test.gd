extends "res://tests/support/stage.gd"
## `-- --walk-steps=1000000 --walk-seed=2` for a long walk, or another. A long walk prints the step
## at which each scene began and its fingerprint, and `--walk-from=STEP` goes straight to that scene.

const Api = preload("res://tests/support/api.gd")
const Walker = preload("res://tests/support/walker.gd")
const STEPS_PER_SCENE = 2000
const SHORT_WALK = 20_000
const OFTEN = 10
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
	"a value of any type",
	"a step inside a callback",
	"a call from another thread",
	"a move",
	"a saved scene",
	"an activation"
]

## Godot 4.4 has no Logger, so an error that repeats goes unseen there.
var logger = script_of(LOG).new() if ClassDB.class_exists(&"Logger") else null
var reached = {
	"a marker shown": 0,
	"a marker on a dial": 0,
	"a widget": 0,
	"a focus": 0,
	"a blend": 0,
	"a profile": 0,
	"a lock point": 0,
	"a node in a thread group": 0
}


func before_each():
	for prefix in Api.classes().map(func(type): return type + ".") + ENGINES_OWN:
		allow_log(prefix)
	if logger:
		OS.call("add_logger", logger)


func after_each():
	if logger:
		OS.call("remove_logger", logger)
	Engine.remove_meta("walker")


func test_a_random_walk_over_the_whole_api():
	var steps = argument("walk-from", 0)
	var last_step = steps + argument("walk-steps", SHORT_WALK)
	# A seed walks another way on another engine, and may need longer to meet everything.
	while steps < last_step + (SHORT_WALK if reached.values().min() < OFTEN else 0):
		var walked = await walk_a_scene(hash([argument("walk-seed", 1), steps]))
		if last_step > SHORT_WALK:
			print("step %d: %d" % [steps, walked.fingerprint])
		steps += walked.steps
	for state in reached:
		check(reached[state] >= OFTEN, "the walk had %s only %d times" % [state, reached[state]])


func test_a_seed_gives_the_same_walk_again():
	var first = await walk_a_scene(7)
	check(await walk_a_scene(8) != first)
	equal(await walk_a_scene(7), first)


## Returns how many steps it took, and a number that depends on all that was done and seen.
func walk_a_scene(scene_seed: int) -> Dictionary:
	var walker = add(Walker.new())
	walker.random.seed = scene_seed
	var fingerprint = 0
	while walker.steps < STEPS_PER_SCENE:
		walker.set_process(true)
		for frame in 10:
			for step in 10:
				walker.step()
			await frames()
			fingerprint = hash([fingerprint, walker.random.state, check_finite(walker)])
		walker.set_process(false)
		walker.put_strays_back()
		if logger:
			await check_quiet()
	await check_recovery(walker)
	for what in RARE:
		reached[what] = reached.get(what, 0) + walker.tally.get(what, 0)
	check(not "a node gained by saving" in walker.tally)
	var walked = {steps = walker.steps, fingerprint = fingerprint}
	# As a change of scene does.
	remove_child(walker)
	walker.free()
	await frames()
	return walked


## Returns what it saw.
func check_finite(walker) -> Array:
	var seen = []
	for chase in walker.alive("ShoulderChaseCamera"):
		check(chase.transform.is_finite() and is_finite(chase.fov), "the camera")
		seen.append(chase.transform)
		reached["a blend"] += int(chase.is_blending())
		reached["a profile"] += int(walker.profiles.any(chase.has_profile))
	var dials = (
		walker.alive("IndicatorCompass") + walker.alive("IndicatorRadar") + walker.alive("IndicatorRing")
	)
	for each in walker.alive("IndicatorLayer"):
		for handle in each.get_indicators():
			check(handle.get_screen_rect().is_finite() and is_finite(handle.get_arrow_angle()), "a marker")
			check(handle.get_screen_box().is_finite(), "a box")
			seen.append(handle.get_screen_rect())
			reached["a marker shown"] += int(handle.is_shown())
			for dial in dials:
				check(dial.get_indicator_position(handle).is_finite(), "a dial")
				reached["a marker on a dial"] += int(dial.is_indicator_shown(handle))
			reached["a widget"] += int(handle.get_widget() != null)
	for picker in walker.alive("FocusPicker"):
		reached["a focus"] += int(picker.get_focused() != null)
		reached["a lock point"] += int(picker.get_lock_point() != null)
	for worker in walker.workers():
		reached["a node in a thread group"] += worker.get_child_count()
	return seen


## Whatever state the walk has left, it is not complained of in every frame.
func check_quiet():
	await frames(3)
	logger.messages.clear()
	await frames(2)
	var is_ours = func(message): return not ENGINES_OWN.any(func(known): return known in message)
	var late = logger.messages.filter(is_ours)
	if late:
		# A marker that has only now come into view may have its first and last error.
		logger.messages.clear()
		await frames(10)
		equal(logger.messages.filter(func(message): return message in late), [], "logged again and again")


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
