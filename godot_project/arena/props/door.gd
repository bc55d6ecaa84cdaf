extends AnimatableBody3D
## Swings about its origin.

var is_open := false

@onready var _closed_angle := rotation.y
@onready var _use: FocusInteractable3D = $Use


func _physics_process(delta: float) -> void:
	rotation.y = rotate_toward(rotation.y, _closed_angle + (PI / 2.0 if is_open else 0.0), PI * delta)


func _on_use_activated(_picker: FocusPicker) -> void:
	is_open = not is_open
	_use.text = "Close door" if is_open else "Open door"
