extends CharacterBody3D
## Walks relative to its camera, and turns to face the way that it goes.

const LOWEST_HEIGHT := -20.0

## Put before each input action's name, so that two players can share this script.
@export var action_prefix := ""
@export var walk_speed := 2.0
@export var run_factor := 4.0
@export_range(0, 1080, 1, "radians_as_degrees", "suffix:°/s") var turn_speed := deg_to_rad(240.0)

var running := false

@onready var camera: ShoulderChaseCamera = $Camera
@onready var _start := position


func _physics_process(delta: float) -> void:
	if Input.is_action_just_pressed(action_prefix + "run"):
		running = not running
	var move := action_prefix + "move_"
	var stick := Input.get_vector(move + "left", move + "right", move + "forward", move + "back")
	# Unlike the camera's basis, this keeps the player's line while the camera resets.
	var direction := camera.get_move_direction(stick)
	var speed := walk_speed * (run_factor if running else 1.0)
	velocity = direction * speed + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()

	# The camera ignores its parent's rotation, so the whole body may turn.
	if camera.aiming:
		rotation.y = rotate_toward(rotation.y, camera.yaw, turn_speed * delta)
	elif direction:
		rotation.y = rotate_toward(rotation.y, atan2(-direction.x, -direction.z), turn_speed * delta)

	if position.y < LOWEST_HEIGHT:
		position = _start
		reset_physics_interpolation()
