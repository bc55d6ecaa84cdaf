extends AnimatableBody3D
## Goes up when its lever is pulled, and comes back for a rider who has fallen off.

@export var rider: Node3D
@export var rise := 5.0
@export var speed := 1.6

var _goal := 0.0

@onready var _bottom := position.y
@onready var _pull: FocusInteractable3D = $Lever/Pull
@onready var _marker: Indicator3D = $Lever/Marker


func _physics_process(delta: float) -> void:
	if rider.global_position.y < position.y - 2.0 and position.y >= _bottom + rise:
		_goal = 0.0
		_pull.enabled = true
	position.y = move_toward(position.y, _bottom + _goal, speed * delta)


func unlock() -> void:
	_pull.available = true
	_marker.show()


func _on_pull_activated(_picker: FocusPicker) -> void:
	_goal = rise
	_pull.enabled = false
	_marker.hide()
