extends Node
## What dissolving adds to the camera's cost. The server prepares each frame in full,
## but no viewport is drawn.

const Props = preload("res://tests/support/course_props.gd")
const ROUNDS = 21
const SAMPLES = 10
const FRAMES = 60
const SETTLING_FRAMES = 40
const OFF = {fade_target = false, see_through_characters = false, see_through_group = &""}
const ON = {fade_target = true, see_through_characters = true, see_through_group = &"see_through"}

var player: CharacterBody3D
var camera: Camera3D

var _random := RandomNumberGenerator.new()
var _mesh := BoxMesh.new()
var _angle := 0.0


func run() -> void:
	RenderingServer.render_loop_enabled = false
	RenderingServer.viewport_set_active(get_viewport().get_viewport_rid(), false)
	Props.box(self, Vector3.DOWN * 0.5, Vector3(400, 1, 400))
	player = Props.player(self)
	for part in 11:
		_block(player, Vector3.UP * part * 0.15).material_override = StandardMaterial3D.new()
	var level = Node3D.new()
	add_child(level)
	for index in 5300:
		var at = Vector3.FORWARD.rotated(Vector3.UP, _random.randf() * TAU) * _random.randf_range(14.0, 150.0)
		if index < 5000:
			_block(level, at).add_to_group(&"see_through")
		else:
			_block(Props.player(level, at), Vector3.UP)
	camera = make_camera()
	print("| The camera's cost | All three off | On | Times as much | Target |\n|---|---|---|---|---|")
	await _compare("Nothing dissolves, among 5,000 members and 300 characters", "1.1")
	level.free()
	camera.fade_distance = 7.0
	for index in 20:
		var leaf = _block(self, Vector3(0.02 * index, 1.2, 0))
		leaf.material_override = StandardMaterial3D.new()
		leaf.add_to_group(&"see_through")
	await _compare("A player of 11 meshes and 20 other things dissolve, each with its own material", "")
	RenderingServer.render_loop_enabled = true


func make_camera() -> Camera3D:
	return Props.camera(player, {current = true, pitch = -0.2})


func switch(values: Dictionary) -> void:
	for property in values:
		camera.set(property, values[property])


func _block(parent: Node, at: Vector3) -> MeshInstance3D:
	var block = MeshInstance3D.new()
	block.mesh = _mesh
	block.position = at
	parent.add_child(block)
	return block


## Each is a frame less one with no camera in the tree. They take turns.
func _compare(title: String, target: String) -> void:
	var times = [[], [], []]
	for turn in ROUNDS * 3:
		switch(ON if turn % 3 == 2 else OFF)
		if turn % 3 == 0:
			player.remove_child(camera)
		elif turn % 3 == 1:
			player.add_child(camera)
		await _time(SETTLING_FRAMES)
		for sample in SAMPLES:
			times[turn % 3].append(await _time(FRAMES))
	for samples in times:
		samples.sort()
	# The display's own delays are larger than what is measured, so the lower quartile stands for each.
	var quartiles = times.map(func(samples): return samples[samples.size() >> 2])
	var costs = [quartiles[1] - quartiles[0], quartiles[2] - quartiles[0]]
	print("| %s | %.0f µs | %.0f µs | %.2f | %s |" % [title, costs[0], costs[1], costs[1] / costs[0], target])


## The mean of so many frames, in microseconds, with the camera going round the player.
func _time(frames: int) -> float:
	var start = Time.get_ticks_usec()
	for frame in frames:
		await get_tree().process_frame
		_angle += 0.02
		camera.yaw = _angle
		RenderingServer.force_draw(false)
	return float(Time.get_ticks_usec() - start) / frames
