extends "res://tests/bench/bench.gd"
## The layer against a GDScript loop that moves nodes.

const MarkerLoop = preload("res://tests/bench/baselines/marker_loop.gd")

var _picture = MarkerLoop.picture(24)


func run():
	print_header("Markers, clamped, with arrows")
	for work in [_icons, _nameplates, _widgets, _actor_boxes]:
		await work.call()
		clear()


func make_loop(targets, make_marker = _make_icon):
	var loop = MarkerLoop.new()
	loop.fill(camera, targets, make_marker)
	add_child(loop)
	return loop


func mark(targets, style_values := {}):
	var layer = make_layer(style_values)
	for target in targets:
		layer.add_indicator(target)
	return layer


func _icons():
	var targets = make_targets(10_000)
	var fixed = make_layer()
	for target in targets:
		fixed.add_indicator_at(target.position)
	var hiding = mark(targets, {overlap_mode = IndicatorStyle.OVERLAP_HIDE})
	var rivals = [make_loop(targets), mark(targets), fixed, hiding]
	var times = await race(rivals)
	print_row("10,000 icons on Node3D targets", times[0], times[1], "15")
	print_row("10,000 icons at fixed positions", times[0], times[2], "60")
	print_row("10,000 on targets, OVERLAP_HIDE", times[0], times[3], "15")
	fixed.free()
	hiding.free()
	keep_moving(targets)
	times = await race(rivals.slice(0, 2))
	print_row("10,000 on targets that all move", times[0], times[1], "12")


func _nameplates():
	var targets = make_targets(1000)
	var layer = mark(targets, {show_icon = false, show_bar = true})
	for handle in layer.get_indicators():
		handle.text = "Guard"
	var times = await race([make_loop(targets, _make_nameplate), layer])
	print_row("1,000 nameplates", times[0], times[1], "3")


func _widgets():
	var targets = make_targets(1000)
	var scene = PackedScene.new()
	var widget = _make_icon()
	scene.pack(widget)
	widget.free()
	var times = await race([make_loop(targets, scene.instantiate), mark(targets, {widget_scene = scene})])
	print_row("1,000 widgets", times[0], times[1], "2")


func _actor_boxes():
	var targets = make_targets(1000)
	var loop = make_loop(targets)
	var kinds = range(10).map(func(_index): return BoxMesh.new())
	for target in targets:
		var parts: Array[MeshInstance3D] = []
		for mesh in kinds:
			var part = MeshInstance3D.new()
			part.mesh = mesh
			part.position = Vector3(random.randf(), random.randf(), random.randf())
			target.add_child(part)
			parts.append(part)
		loop.meshes.append(parts)
	var mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	var times = await race([loop, mark(targets, {projection_mode = mode, box_anchor = Vector3(0.5, 1, 0.5)})])
	print_row("1,000 actor boxes of 10 meshes", times[0], times[1], "5")


func _make_icon():
	var icon = TextureRect.new()
	icon.texture = _picture
	icon.size = Vector2(24, 24)
	return icon


func _make_nameplate():
	var label = Label.new()
	label.text = "Guard"
	var bar = ProgressBar.new()
	bar.show_percentage = false
	bar.position.y = 24
	bar.size = Vector2(48, 6)
	label.add_child(bar)
	return label
