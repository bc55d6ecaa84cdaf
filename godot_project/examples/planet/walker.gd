extends CharacterBody3D
## Walks and jumps on a planet whose centre is the world's origin.

const SPEED := 5.0
const JUMP_SPEED := 7.0
const GRAVITY := 20.0
const TURN_SPEED := deg_to_rad(540.0)

@onready var camera: ShoulderChaseCamera = $Camera


func _physics_process(delta: float) -> void:
	var rise := velocity.dot(up_direction) - GRAVITY * delta
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		rise = JUMP_SPEED

	up_direction = global_position.normalized()
	# This is all that the camera needs. The markers, the compass and the radar take it from there.
	camera.up_direction = up_direction
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var direction := camera.get_move_direction(stick)
	velocity = direction * SPEED + up_direction * rise
	move_and_slide()

	quaternion = (Quaternion(basis.y, up_direction) * quaternion).normalized()
	if direction:
		var turn := direction.signed_angle_to(-basis.z, -up_direction)
		rotate(up_direction, clampf(turn, -TURN_SPEED * delta, TURN_SPEED * delta))
