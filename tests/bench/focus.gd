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


func _scatter(count):
	for i in count:
		var candidate = MeshInstance3D.new()
		candidate.mesh = _mesh
		candidate.position = Vector3(random.randf_range(-100, 100), 0, random.randf_range(-100, 100))
		add_child(candidate)
		candidate.add_to_group(&"focusable")
