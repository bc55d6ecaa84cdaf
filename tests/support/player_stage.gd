extends "res://tests/support/interaction_stage.gd"
## A player at the origin with a chase camera and a picker, the door ahead of them, and a camera for shots.

const Props = preload("res://tests/support/course_props.gd")

var player: CharacterBody3D
var chase: ShoulderChaseCamera
var shot: Camera3D


func before_each():
	await super()
	player = Props.player(self)
	chase = Props.camera(player, {current = true})
	picker.reparent(player)
	door.position = Vector3(0.8, 1.5, -2)
	shot = add(Camera3D.new())
	shot.look_at_from_position(Vector3(0, 4, -12), Vector3.ZERO)
	await ticks(2)


func after_each():
	super()
	get_tree().paused = false
	Engine.time_scale = 1.0


func shown() -> Camera3D:
	return get_viewport().get_camera_3d()


func shown_markers(on := layer) -> Array:
	return on.get_indicators().filter(func(handle): return handle.is_shown())


func enemy_at(at: Vector3) -> CharacterBody3D:
	var enemy = Props.player(self, at)
	enemy.add_to_group(&"enemies")
	return enemy


func add_lock_on_picker() -> FocusPicker:
	return add(load("res://addons/sightline/presets/lock_on_picker.tscn").instantiate(), player)
