extends "res://tests/bench/bench.gd"
## The picker against a GDScript loop over the same group.

const FocusLoop = preload("res://tests/bench/baselines/focus_loop.gd")

var _mesh = BoxMesh.new()


func run():
	var rivals = []
	for measure_to in [FocusPicker.MEASURE_BOUNDS, FocusPicker.MEASURE_ORIGIN]:
		var loop = FocusLoop.new()
		loop.camera = camera
		loop.to_bounds = measure_to == FocusPicker.MEASURE_BOUNDS
		var picker = FocusPicker.new()
		picker.measure_to = measure_to
		rivals += [loop, picker]
	rivals.map(add_child)
	_scatter(1000)
	var few = await race(rivals)
	_scatter(9000)
	var many = await race(rivals)
	print_header("Focus")
	print_row("10,000 candidates, to bounds (the default)", many[0], many[1], "3")
	print_row("10,000 candidates, to origins", many[2], many[3], "3")
	var growth = [many[1] / few[1], many[0] / few[0]]
	print("\nGrowth from 1,000 candidates: %.1f times (target: at most 10; the baseline: %.1f)" % growth)
	await _idle_interactables()


## Two groups, of nodes in the same places.
func _idle_interactables():
	for child in get_children():
		if child != camera:
			child.free()
	var pickers = [FocusPicker.new(), FocusPicker.new()]
	pickers[0].target_group = &"plain"
	pickers.map(add_child)
	for is_plain in [true, false]:
		random.seed = 1
		for candidate in _scatter(10_000, &"plain" if is_plain else &""):
			if not is_plain:
				candidate.add_child(FocusInteractable3D.new())
	var times = await race(pickers)
	var figures = [times[1] / float(times[0]), times[1], times[0]]
	print("10,000 idle interactables: %.2f times plain members (target: at most 1.2; %d and %d µs)" % figures)


func _scatter(count, group := &"focusable") -> Array:
	var candidates = []
	for i in count:
		var candidate = MeshInstance3D.new()
		candidate.mesh = _mesh
		candidate.position = Vector3(random.randf_range(-100, 100), 0, random.randf_range(-100, 100))
		add_child(candidate)
		if group:
			candidate.add_to_group(group)
		candidates.append(candidate)
	return candidates
