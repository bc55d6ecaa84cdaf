extends AnimatableBody3D
## Swings about its origin.

var is_open := false
## A FocusPicker reads this for its tip, and keeps up when it changes.
var focus_label: String:
	get:
		return "Close door" if is_open else "Open door"

@onready var _closed_angle := rotation.y


func _physics_process(delta: float) -> void:
	rotation.y = rotate_toward(rotation.y, _closed_angle + (PI / 2.0 if is_open else 0.0), PI * delta)


func interact() -> void:
	is_open = not is_open
