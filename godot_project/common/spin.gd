extends Node3D
## Turns steadily about the vertical.

@export_range(-360, 360, 1, "radians_as_degrees", "suffix:°/s") var speed := deg_to_rad(45.0)


func _physics_process(delta: float) -> void:
	rotate_y(speed * delta)
