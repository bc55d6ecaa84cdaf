extends Node3D
## Does seeded, random things with the whole API, and more of them from inside its callbacks and from
## other threads.

const Api = preload("res://tests/support/api.gd")
const Events = preload("res://tests/logic/camera/events.gd")
const Scripts = preload("res://tests/support/walker_scripts.gd")
const Values = preload("res://tests/support/walker_values.gd")
## Handlers run one after another, so their depth would not end a chain of them.
const MOST_NESTED_STEPS = 8
const MOST_OF_A_KIND = 4
const MOST_HANDLES = 40

var steps := 0
## How often each of the rarer things was done.
var tally := {}
## By class. Freed ones stay for a while, to be passed as arguments.
var objects := {}
## Every one that was made, since a camera may still have it.
var profiles := []
var random := RandomNumberGenerator.new()

var _depth := 0
var _nested_steps := 0
## While the tree is being changed, the engine itself cannot take another change.
var _is_restructuring := false
var _members := {}
var _candidate := Scripts.compiled(Scripts.CANDIDATE)
var _worker := Scripts.compiled(Scripts.WORKER)
var _translation: Translation = Scripts.compiled(Scripts.TRANSLATION).new()
## Out of the tree, until they are put back.
var _strays := []
var _values := Values.new(self)


func _init():
	Engine.set_meta("walker", self)
	for type in Api.classes():
		_members[type] = [Api.properties(type), Api.methods(type)]
	for type in Api.classes() + ["Node3D", "Camera3D", "Control"]:
		objects[type] = []


func _enter_tree():
	_translation.locale = TranslationServer.get_locale()
	TranslationServer.add_translation(_translation)


func _exit_tree():
	TranslationServer.remove_translation(_translation)
	Events.stick(Vector2.ZERO)


func step():
	steps += 1
	_nested_steps = _nested_steps + 1 if _depth else 0
	var roll = random.randf()
	var type = pick(_members.keys())
	var object = pick(alive(type))
	if object == null or roll < 0.04:
		_create(pick(objects.keys()) if object else type)
	elif roll < 0.55:
		var property = pick(_members[type][0])
		_on_any_thread(object.set.bind(property.name, _values.value_for(property)))
	elif roll < 0.85 and not _members[type][1].is_empty():
		var method = pick(_members[type][1])
		_on_any_thread(object.callv.bind(method.name, method.args.map(_values.value_for)))
	elif roll < 0.865 and _depth == 0:
		_set_the_stage()
	elif roll < 0.9 and _depth == 0:
		_play()
	elif roll < 0.95:
		_disturb()
	else:
		_restructure(pick(alive(pick(objects.keys()))))


## For handlers, filters, getters and widgets to call.
func interfere(widget: Node = null) -> bool:
	if (
		_depth < 3
		and _nested_steps < MOST_NESTED_STEPS
		and random.randf() < 0.3
		and is_inside_tree()
		and is_processing()
	):
		_depth += 1
		count("a step inside a callback")
		step()
		if is_instance_valid(widget) and random.randf() < 0.1:
			widget.queue_free()
		_depth -= 1
	return true


## Returns every node that is still out of the tree.
func put_strays_back():
	for node in _strays:
		_put_back(node)
	_strays.clear()


func alive(type: String) -> Array:
	return objects[type].filter(func(object): return is_instance_valid(object))


func workers() -> Array:
	return alive("Node3D").filter(func(node): return node.get_script() == _worker)


func pick(choices: Array) -> Variant:
	return choices[random.randi() % choices.size()] if choices else null


func count(what: String):
	tally[what] = tally.get(what, 0) + 1


## The main thread waits, so that the walk stays the same for a seed.
func _on_any_thread(act: Callable):
	if random.randf() < 0.03:
		count("a call from another thread")
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(act))
	else:
		act.call()


func _create(type: String):
	var layer = pick(alive("IndicatorLayer"))
	if type == "IndicatorHandle":
		if layer:
			layer.add_indicator_at(Vector3(random.randf(), 0, -5))
	elif alive(type).size() < MOST_OF_A_KIND and _depth == 0:
		_adopt(_make_target() if type == "Node3D" else ClassDB.instantiate(type), type)


func _make_target() -> Node3D:
	if random.randf() < 0.25:
		var worker = _worker.new()
		worker.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD

		return worker
	var target = _candidate.new()
	target.position = Vector3(random.randf_range(-1, 1), random.randf(), random.randf_range(-4, 2))
	target.add_to_group(&"focusable")
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	target.add_child(shape)
	return target


func _adopt(object: Object, type: String):
	objects[type] = (
		objects[type].slice(-MOST_HANDLES if type == "IndicatorHandle" else -MOST_OF_A_KIND * 3) + [object]
	)
	for each in ClassDB.class_get_signal_list(type, true) if type in _members else []:
		object.connect(each.name, interfere.unbind(each.args.size()) if each.args else interfere)
	if object is FocusInteractable3D:
		object.activated.connect(count.bind("an activation").unbind(1))
	if object is IndicatorLayer:
		object.indicator_added.connect(_adopt.bind("IndicatorHandle"))
	if object is ShoulderChaseProfile:
		profiles.append(object)
	if object is ShoulderChaseZone3D and object.get_child_count() == 0:
		var shape = CollisionShape3D.new()
		shape.shape = BoxShape3D.new()
		shape.shape.size = Vector3.ONE * 6.0
		object.add_child(shape)
	if object is Node:
		_is_restructuring = true
		_parent_for(object).add_child(object)
		_is_restructuring = false


## Layers stay out of the targets: freeing one in the middle of adding a widget is beyond the engine.
func _parent_for(node: Node) -> Node:
	var parent = pick(alive("Node3D") + [self, self])
	return self if node is Control or node.get_script() else parent


## Puts a few nodes back in working order. Random values soon leave nothing to see, and so no widget or lock.
func _set_the_stage():
	var cast = ["ShoulderChaseCamera", "IndicatorLayer", "FocusPicker", "Node3D", "IndicatorStyle"]
	cast = cast.map(func(type): return pick(alive(type).filter(_is_in_play)))
	if cast.has(null) or cast[3].get_script() != _candidate:
		return
	var settings = [
		[cast[0], {current = true, projection = Camera3D.PROJECTION_PERSPECTIVE}],
		[cast[1], {scale = Vector2.ONE, offset_right = 0.0}],
		[cast[2], {max_distance = 0.0, line_of_sight_enabled = false}],
		[cast[4], {widget_scene = pick(_values.resources.PackedScene)}],
	]
	for each in settings:
		_restore(each[0], each[1])
	if cast.all(is_instance_valid) and cast.all(_is_in_play):
		cast[3].visible = true
		cast[3].global_position = cast[0].global_position - cast[0].global_basis.z * 7.0
		var handle = cast[1].add_indicator(cast[3])
		if handle:
			handle.style = cast[4]
		_stage_a_use(cast[3])
		_stage_a_blend(cast[0])


func _stage_a_use(target):
	var part = pick(alive("FocusInteractable3D").filter(_is_in_play))
	if part and is_instance_valid(target):
		_is_restructuring = true
		part.reparent(target, false)
		_is_restructuring = false
		_restore(part, {})
		_press_use.call_deferred()


func _press_use():
	if is_inside_tree() and is_processing():
		Events.tap(KEY_E)


func _stage_a_blend(chase):
	var other = pick(alive("Camera3D").filter(_is_in_play))
	if other and is_instance_valid(chase) and random.randf() < 0.3:
		chase.call(pick(["blend_to", "blend_from"]), other, 0.3)


func _is_in_play(object: Object) -> bool:
	return not object is Node or object.is_inside_tree()


## Gives an object its defaults, and then `values`. A handler may free it on the way.
func _restore(object, values: Dictionary):
	if not is_instance_valid(object):
		return
	var fresh = ClassDB.instantiate(object.get_class())
	var all = {}
	for property in _members[object.get_class()][0]:
		all[property.name] = fresh.get(property.name)
	if fresh is Node:
		fresh.free()
	all.merge(values, true)
	for property in all:
		if is_instance_valid(object):
			object.set(property, all[property])


## Input, with something to use it on: left to chance, a picker and an interactable would seldom meet.
func _play():
	var picker = pick(alive("FocusPicker"))
	var focused = picker.get_focused() if picker else null
	var part = pick(alive(pick(["FocusInteractable3D", "LockPoint3D"])))
	var is_down = random.randf() < 0.7
	match random.randi() % 6:
		0, 1 when focused and part and part.is_inside_tree() and focused.get_script() == _candidate:
			_is_restructuring = true
			part.reparent(focused, false)
			_is_restructuring = false
			if is_instance_valid(picker) and is_instance_valid(part) and part is LockPoint3D:
				part.position = Vector3.ZERO
				picker.lock()
		0, 2:
			var key = pick([KEY_E, KEY_E, KEY_ENTER])
			Events.key(key, false)
			Events.key(key, is_down)
		3:
			Events.pad_button(JOY_BUTTON_X, is_down, random.randi() % 2)
		4:
			Events.stick(Vector2(random.randf_range(-1, 1), 0))
		5:
			Events.move(Vector2(90, 0), Vector2(random.randf() * 1280, 360))


func _disturb():
	var spatial = pick(alive(pick(["Node3D", "Camera3D", "Indicator3D"])))
	var control = pick(alive(pick(["Control", "IndicatorLayer", "IndicatorCompass", "IndicatorRadar"])))
	var camera = pick(alive(pick(["Camera3D", "ShoulderChaseCamera"])))
	var modest = func(): return pick([0.0, 0.5, 1.0, 1.0, 300.0, -1.0])
	match random.randi() % 8:
		0 when spatial and not spatial is StaticBody3D:
			spatial.position = Vector3(_values.number(), _values.number(), _values.number())
			spatial.scale = Vector3.ONE * modest.call()
		1 when spatial:
			spatial.visible = random.randf() < 0.7
		2 when control:
			control.offset_right = modest.call() * -1280
			control.scale = Vector2.ONE * modest.call()
		3 when camera and not _is_restructuring:
			camera.make_current()
		4 when camera:
			camera.projection = random.randi() % 3
		5 when _depth == 0:
			_is_restructuring = true
			get_tree().paused = random.randf() < 0.2
			_is_restructuring = false
		6:
			Engine.time_scale = pick([0.0, 1.0, 1.0, 5.0])
		7 when _depth == 0:
			get_tree().physics_interpolation = random.randf() < 0.3


func _restructure(node):
	if not node is Node or _is_restructuring:
		return
	_is_restructuring = true
	match random.randi() % 8:
		# The engine refuses to free an object while one of its own methods is running.
		0 when _depth == 0 or node.get_class() in ["Camera3D", "Control"]:
			node.free()
		1:
			node.queue_free()
		2, 4 when _depth == 0 and node.is_inside_tree():
			count("a move")
			var parent = _parent_for(node)
			if parent == node.get_parent() or not parent.is_inside_tree():
				parent = node.get_parent()
				parent.remove_child(node)
				parent.add_child(node)
			else:
				node.reparent(parent, false)
		5 when _depth == 0 and node.get_parent():
			node.get_parent().remove_child(node)
			_strays.append(node)
			if random.randf() < 0.5:
				_put_back.call_deferred(node)
		6 when _depth == 0 and node.is_inside_tree() and node.get_class() in _members:
			_save_and_load(node)
		3 when (
			_depth == 0 and node.get_class() in _members and alive(node.get_class()).size() < MOST_OF_A_KIND
		):
			_adopt(node.duplicate(), node.get_class())
	_is_restructuring = false


func _put_back(node):
	if is_instance_valid(node) and not node.get_parent():
		_is_restructuring = true
		_parent_for(node).add_child(node)
		_is_restructuring = false


## As a game that saves its whole tree does. The copy takes the node's place.
func _save_and_load(node: Node):
	count("a saved scene")
	for inner in node.find_children("*", "", true, false):
		# Godot doubles and leaks the parts of any instanced scene that are given another owner.
		if not (inner.owner and inner.owner.scene_file_path):
			inner.owner = node
	var scene = PackedScene.new()
	scene.pack(node)
	var copy = scene.instantiate()
	node.queue_free()
	_adopt(copy, node.get_class())
	_is_restructuring = true
	var own_children = int(copy is ShoulderChaseZone3D) if is_instance_valid(copy) else 0
	if is_instance_valid(copy) and copy.is_inside_tree() and copy.get_child_count() > own_children:
		count("a node gained by saving")
