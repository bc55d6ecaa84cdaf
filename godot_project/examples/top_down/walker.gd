extends CharacterBody3D
## Walks in the directions of the picture. The picker beside it needs no script.

@export var speed := 4.0

@onready var _camera: Camera3D = $Camera3D
@onready var _model: Node3D = $Model


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var direction := Vector3(stick.x, 0.0, stick.y).rotated(Vector3.UP, _camera.global_rotation.y)
	velocity = direction * speed + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()
	if direction:
		_model.rotation.y = rotate_toward(_model.rotation.y, atan2(-direction.x, -direction.z), TAU * delta)
