extends VehicleBody3D
## A car that borrows the player's camera. Like any VehicleBody3D it faces +Z, so that camera has a
## Facing Yaw Offset of 180°.

const Character := preload("res://common/character/character.gd")
const FORCE := 1100.0
const TOP_SPEED := 22.0
const FULL_LOCK := deg_to_rad(28.0)

@export var player: Character
@export var framing: ShoulderChaseProfile
## Comes in with speed.
@export var rush: ShoulderChaseProfile

@onready var _door: Marker3D = $Door
@onready var _drive: FocusInteractable3D = $Drive


func _unhandled_input(event: InputEvent) -> void:
	if player.camera.target == self and event.is_action_pressed("interact"):
		get_viewport().set_input_as_handled()
		_set_driven(false)


func _physics_process(delta: float) -> void:
	var is_driven := player.camera.target == self
	var pace := minf(linear_velocity.length() / TOP_SPEED, 1.0)
	var pedal := Input.get_axis("move_back", "move_forward") if is_driven else 0.0
	var wheel := Input.get_axis("move_right", "move_left") if is_driven else 0.0
	engine_force = pedal * FORCE * (1.0 - pace * pace)
	brake = 0.0 if pedal else 3.0 if is_driven else 30.0
	steering = move_toward(steering, wheel * FULL_LOCK * (1.0 - 0.7 * pace), 2.0 * delta)
	player.camera.set_profile_weight(rush, pace if is_driven else 0.0)
	if is_driven:
		player.global_position = _door.global_position


func _on_drive_activated(_picker: FocusPicker) -> void:
	_set_driven(true)


func _set_driven(is_driven: bool) -> void:
	var camera := player.camera
	# With a Target Blend Time, the camera eases over. Null is the body that it is under.
	camera.target = self if is_driven else null
	camera.reset_mode = camera.RESET_BEHIND_TARGET if is_driven else camera.RESET_CARDINAL
	camera.set_profile_weight(framing, 1.0 if is_driven else 0.0)
	if is_driven:
		camera.reset_now()

	_drive.enabled = not is_driven
	# Disabling the whole player would stop its camera too.
	player.visible = not is_driven
	player.set_physics_process(not is_driven)
	player.set_collision_layer_value(2, not is_driven)
	player.set_collision_mask_value(1, not is_driven)
