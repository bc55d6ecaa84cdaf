extends "res://tests/bench/bench.gd"
## A HUD as games have it: moving nameplates, all on screen, whose bars a script writes in each frame.

const NameplateLoop = preload("res://tests/bench/baselines/nameplate_loop.gd")
const WidgetLoop = preload("res://tests/bench/baselines/widget_loop.gd")
const BOSS_PLATE = preload("res://addons/sightline/presets/boss_plate.tscn")
const COUNT = 300
const TITLES = ["Guard", "Bandit", "Wolf", "Mage", "Archer", "Knight", "Zombie", "Imp", "Ogre", "Yeti"]


class Healer:
	extends Node
	var handles: Array[IndicatorHandle] = []

	func _process(_delta: float) -> void:
		var health := fmod(Engine.get_process_frames() * 0.01, 1.0)
		for handle in handles:
			handle.value = health


class Fight:
	extends Node
	var handles: Array[IndicatorHandle] = []

	func _process(_delta: float) -> void:
		var frame := Engine.get_process_frames()
		for i in range((64 - frame % 64) % 64, handles.size(), 64):
			handles[i].value = WidgetLoop.health_of(i, frame)


func run():
	print_header("A real HUD")
	var times = await race(make_rivals(crowd()))
	print_row("300 moving nameplates with distances and bars", times[0], times[1], "5")
	clear()
	await _filled_widgets()
	clear()
	_print_setters()


## It sways and walks, and keeps the crowd in view.
func move_camera():
	var time = Engine.get_process_frames() / 60.0
	camera.rotation.y = sin(time) * 0.1
	camera.position.z = sin(time * 0.5) * 6.0


func crowd() -> Array[Node3D]:
	var targets = make_targets(COUNT)
	for target in targets:
		var way = Vector3(random.randf_range(-0.9, 0.9), random.randf_range(-0.5, 0.5), -1.0)
		target.position = way * random.randf_range(25.0, 80.0)
	keep_moving(targets)
	return targets


func make_rivals(targets: Array[Node3D], font_size := 16) -> Array:
	var names = range(COUNT).map(func(index): return "%s %d" % [TITLES[index % TITLES.size()], index % 60])
	var settings = LabelSettings.new()
	settings.font_size = font_size
	settings.outline_size = 5
	settings.outline_color = Color.BLACK
	var loop = NameplateLoop.new()
	loop.fill(camera, targets, names, settings)
	add_child(loop)
	var values = {clamp_to_screen = false, show_icon = false, show_bar = true, show_distance = true}
	var layer = make_layer(values.merged({label_settings = settings}))
	var healer = Healer.new()
	for index in COUNT:
		healer.handles.append(layer.add_indicator(targets[index]))
		healer.handles[index].text = names[index]
	layer.add_child(healer)
	return [loop, layer]


func _filled_widgets():
	var targets = crowd()
	var loop = WidgetLoop.new()
	loop.fill(camera, targets, BOSS_PLATE)
	add_child(loop)
	var layer = make_layer({clamp_to_screen = false, widget_scene = BOSS_PLATE})
	var fight = Fight.new()
	for index in COUNT:
		fight.handles.append(layer.add_indicator(targets[index]))
		fight.handles[index].text = "Guard %d" % index
	layer.add_child(fight)
	var times = await race([loop, layer], 6, 128)
	print_row("300 moving boss plates with trails, filled by name", times[0], times[1], "1")


func _print_setters():
	const WRITES = 20_000
	var sprite := Node2D.new()
	var node := Indicator3D.new()
	var handle: IndicatorHandle = make_layer().add_indicator_at(Vector3.FORWARD)
	add_child(sprite)
	add_child(node)
	var loops = [
		func():
			for i in WRITES:
				pass,
		func():
			for i in WRITES:
				sprite.rotation = i & 1,
		func():
			for i in WRITES:
				handle.value = i & 1,
		func():
			for i in WRITES:
				node.value = i & 1,
	]
	var times = loops.map(func(_loop): return [])
	for _round in 9:
		for index in loops.size():
			var start = Time.get_ticks_usec()
			loops[index].call()
			times[index].append((Time.get_ticks_usec() - start) * 1000.0 / WRITES)
	var net = times.map(func(samples): return median(samples) - median(times[0]))
	print("\n| Writing a property | Time | Over a Node2D's | Target |\n|---|---|---|---|")
	print("| Node2D.rotation | %d ns | | |" % net[1])
	print("| IndicatorHandle.value | %d ns | %.1f | at most 4 |" % [net[2], net[2] / net[1]])
	print("| Indicator3D.value | %d ns | %.1f | at most 4 |" % [net[3], net[3] / net[1]])
