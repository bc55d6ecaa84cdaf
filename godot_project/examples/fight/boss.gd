extends "enemy.gd"
## Kneels when it is beaten, and waits for the finishing blow, which is shown from a camera of its own.

signal finished

const Hero := preload("hero.gd")

@onready var _finish: FocusInteractable3D = $Finish
@onready var _shot: Camera3D = $Shot


func _on_beaten() -> void:
	start(&"kneel")
	_finish.enabled = true


func _on_finish_activated(_picker: FocusPicker) -> void:
	var hero := prey as Hero
	_finish.enabled = false
	hero.set_physics_process(false)
	hero.camera.blend_to(_shot, 0.7)
	hero.start(&"run")
	var way := hero.global_position - global_position
	var approach := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_parallel()
	approach.tween_property(hero, "global_position", global_position + way.normalized() * 2.1, 0.4)
	approach.tween_property(hero, "rotation:y", _turned_to(hero, -way), 0.3)
	approach.tween_property(self, "rotation:y", _turned_to(self, way), 0.3)
	approach.chain().tween_callback(hero.start.bind(&"chop", 0.45))
	approach.chain().tween_interval(IMPACTS[&"chop"] / 0.45)
	await approach.finished

	knight.flash(Color.WHITE)
	die()
	await create_tween().tween_interval(1.2).finished
	hero.camera.blend_from(_shot, 0.8)
	hero.move = &""
	hero.set_physics_process(true)
	finished.emit()


## The heading that faces along `way`, by the shorter turn.
func _turned_to(body: Node3D, way: Vector3) -> float:
	return lerp_angle(body.rotation.y, atan2(-way.x, -way.z), 1.0)
