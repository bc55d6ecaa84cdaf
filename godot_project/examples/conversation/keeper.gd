extends StaticBody3D
## Says each line in a shot of its own, and then gives the picture back to the player's camera.

signal skipped

const Character := preload("res://common/character/character.gd")
const BLEND_TIME := 1.0

@export var player: Character
@export var shots: Array[Camera3D]
@export var lines: PackedStringArray
@export var subtitle: Label
@export var hud: CanvasLayer

@onready var _talk: FocusInteractable3D = $Talk


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("interact"):
		skipped.emit()


func _on_talk_activated(_picker: FocusPicker) -> void:
	_talk.enabled = false
	_set_talking(true)
	for index in lines.size():
		subtitle.text = lines[index]
		# It starts from the picture as it is, even if the last blend has not arrived.
		player.camera.blend_to(shots[index], BLEND_TIME)
		await skipped
	player.camera.blend_from(shots[-1], BLEND_TIME)
	_set_talking(false)
	await player.camera.blend_finished
	_talk.enabled = true


func _set_talking(is_talking: bool) -> void:
	subtitle.visible = is_talking
	hud.visible = not is_talking
	player.velocity = Vector3.ZERO
	player.set_physics_process(not is_talking)
