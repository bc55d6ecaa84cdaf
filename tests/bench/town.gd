extends "res://tests/bench/bench.gd"
## A town of animated characters with nameplates, and props, all usable, under the presets as they ship.

const Props = preload("res://tests/support/course_props.gd")
const Loop = preload("res://tests/bench/baselines/town_loop.gd")
const HUD = preload("res://addons/sightline/presets/hud.tscn")
const NAMEPLATE = preload("res://addons/sightline/presets/nameplate.tres")
const BONES = 60

var _people: Array[Node3D] = []
var _skeletons: Array[Skeleton3D] = []
var _props: Array[Node3D] = []
var _player: Node3D
var _skin := Skin.new()
var _mesh := _make_mesh()
var _box := BoxMesh.new()


func run():
	print_header("The town, over the bare scene")
	var dense_time = 0.0
	for width in [400.0, 100.0]:
		_build(width)
		var costs = await _race_in_town()
		print_row("%d m wide" % width, costs[0], costs[1], "3")
		dense_time = costs[1]
	print("\n| What should cost little | Before | With it | Times as long | Target |\n|---|---|---|---|---|")
	await _respawn()
	_populate(2700, 27_000, func(): return Vector3(600, 0, 0) + _within(1000.0))
	_print_growth("Ten times the characters and props, all far", dense_time, (await _race_in_town(8))[1], "3")
	await _hidden_huds()


## The game's own work is left out of each frame's time.
func _process(_delta):
	var start = Time.get_ticks_usec()
	var time = Engine.get_process_frames() / 60.0
	for index in _people.size():
		_people[index].position.x += cos(time + index) / 60.0
		_skeletons[index].set_bone_pose_position(BONES - 1, Vector3.UP * 0.02 * sin(time * 6.0))
	if is_instance_valid(_player):
		_player.position = Vector3(3, 0, 0).rotated(Vector3.UP, time * 0.5)
		_player.get_child(1).yaw = time * 0.5
	_moving_time = Time.get_ticks_usec() - start


func _print_growth(work: String, before: float, after: float, target: String):
	print(
		(
			"| %s | %.2f ms | %.2f ms | %.1f | %s |"
			% [work, before / 1000.0, after / 1000.0, after / before, target]
		)
	)


func _make_mesh() -> ArrayMesh:
	var tool = SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for bone in BONES:
		_skin.add_bind(bone, Transform3D.IDENTITY)
		for corner in [Vector3(-0.3, 0, 0), Vector3(0.3, 0, 0.2), Vector3(0, 0.1, -0.2)]:
			tool.set_bones([bone, 0, 0, 0])
			tool.set_weights([1, 0, 0, 0])
			tool.add_vertex(corner + Vector3.UP * bone * 0.03)
	return tool.commit()


func _within(width: float) -> Vector3:
	return Vector3(random.randf() - 0.5, 0, random.randf() - 0.5) * width


func _build(width: float):
	clear()
	for list in [_people, _skeletons, _props]:
		list.clear()
	_player = _make_player(true)
	_populate(300, 3000, _within.bind(width))


## Its children are a shape, a camera, and a node with a picker and a HUD under it.
func _make_player(is_local: bool) -> Node3D:
	var player = Props.player(self)
	Props.camera(player, {current = is_local, pitch = -0.15})
	var ours = Node.new()
	ours.add_child(FocusPicker.new())
	ours.add_child(HUD.instantiate())
	player.add_child(ours)
	return player


func _populate(people: int, props: int, place: Callable):
	for index in people + props:
		var thing = Node3D.new()
		thing.position = place.call()
		if index < people:
			_give_body(thing)
			_people.append(thing)
		else:
			for part in 6:
				thing.add_child(MeshInstance3D.new())
				thing.get_child(part).mesh = _box
			_props.append(thing)
		thing.add_child(FocusInteractable3D.new())
		add_child(thing)


func _give_body(person: Node3D):
	var skeleton = Skeleton3D.new()
	for bone in BONES:
		skeleton.add_bone(str(bone))
	for part in 4:
		var mesh = MeshInstance3D.new()
		mesh.mesh = _mesh
		mesh.skin = _skin
		mesh.skeleton = ^".."
		skeleton.add_child(mesh)
	var plate = Indicator3D.new()
	plate.style = NAMEPLATE
	plate.text = "Guard"
	person.add_child(plate)
	person.add_child(skeleton)
	_skeletons.append(skeleton)


## The baseline's time and Sightline's. Both write the health of each plate that is shown.
func _race_in_town(rounds := 20) -> Array:
	var loop = Loop.new()
	loop.camera = _player.get_child(1)
	loop.player = _player
	loop.people = _people
	loop.props = _props
	var bare = Node.new()
	var ours = _player.get_child(2)
	var health = Health.new()
	for plate in _people.map(func(person): return person.get_child(0)):
		plate.get_handle(ours.get_node("HUD/IndicatorLayer")).shown_changed.connect(health.note.bind(plate))
	ours.add_child(health)
	add_child(loop)
	add_child(bare)
	await _frame_times(120)
	var times = await race([bare, loop, ours], rounds, 15)
	for node in [loop, bare, health]:
		node.free()
	return [times[1] - times[0], times[2] - times[0]]


func _frame_times(count: int, at_first := Callable()) -> Array:
	var times = []
	for frame in count:
		var start = Time.get_ticks_usec()
		if frame == 0 and at_first:
			at_first.call()
		await get_tree().process_frame
		times.append(Time.get_ticks_usec() - start)
	return times


func _respawn():
	var steady = median(await _frame_times(60))
	var new_picker = func():
		_player.get_child(2).get_child(0).free()
		_player.get_child(2).add_child(FocusPicker.new())
		_player.get_child(2).move_child(_player.get_child(2).get_child(-1), 0)
	var new_player = func():
		_player.free()
		_player = _make_player(true)
	for case in [["a picker", new_picker], ["a player with a HUD", new_player]]:
		var worst = []
		for turn in 7:
			worst.append((await _frame_times(20, case[1])).max())
		_print_growth("The worst frame as %s is replaced" % case[0], steady, median(worst), "2")


func _hidden_huds():
	var times = [[], []]
	for turn in 10:
		clear()
		_people.clear()
		for index in 16:
			var player = _make_player(index == 0)
			player.position = Vector3(index % 8 * 2 - 8, 0, -5 - (index >> 3) * 3) * signi(index)
			_give_body(player)
			var hud = player.get_child(2).get_node("HUD")
			hud.visible = index == 0
			if index > 0 and turn % 2 == 0:
				hud.free()
		await _frame_times(30)
		times[turn % 2].append_array(await _frame_times(60))
	_print_growth("15 hidden HUDs, among 16 players", median(times[0]), median(times[1]), "1.3")


class Health:
	extends Node

	var _shown: Array[Indicator3D] = []

	func note(is_shown: bool, plate: Indicator3D) -> void:
		_shown.erase(plate)
		if is_shown:
			_shown.append(plate)

	func _process(_delta: float) -> void:
		var health := 0.5 + Engine.get_process_frames() % 40 / 100.0
		for plate in _shown:
			plate.value = health
