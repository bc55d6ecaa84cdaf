extends "fighter.gd"
## The player: a chain of three swings, and a roll that no blow lands on.

const CHAIN: Array[StringName] = [&"slash", &"backhand", &"chop"]
const ROLL_SPEED := 7.5
const LUNGE_SPEED := 3.5
## A press is remembered for this long, so that one made during a swing is not lost.
const BUFFER_TIME := 0.35

var _swings := 0
var _wanted := &""
var _wanted_for := 0.0
var _roll_direction := Vector3.ZERO

@onready var camera: ShoulderChaseCamera = $PlayerRig
@onready var lock_on: FocusPicker = $PlayerRig/LockOnPicker


func _unhandled_input(event: InputEvent) -> void:
	for action: StringName in [&"attack", &"dodge"]:
		if event.is_action_pressed(action) and Input.is_action_just_pressed(action):
			_wanted = action
			_wanted_for = BUFFER_TIME


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var direction := camera.get_move_direction(stick)
	var facing := direction
	if lock_on.is_locked():
		facing = lock_on.get_focused().global_position - global_position
	_wanted_for -= delta
	if _wanted_for > 0.0:
		_try_wanted(direction)

	if not move:
		step(direction * speed * (0.7 if lock_on.is_locked() else 1.0), facing, delta)
	elif move == &"roll":
		step(_roll_direction * ROLL_SPEED, _roll_direction, delta)
	elif is_winding_up():
		step(-basis.z * LUNGE_SPEED, facing, delta)
	else:
		step(Vector3.ZERO, Vector3.ZERO, delta)


func _try_wanted(direction: Vector3) -> void:
	if _wanted == &"dodge" and (not move or move in CHAIN):
		_roll_direction = direction.normalized() if direction else basis.z
		start(&"roll")
		_wanted_for = 0.0
	elif _wanted == &"attack" and not move:
		# Any animation but a swing breaks the chain.
		_swings = _swings + 1 if knight.animation.assigned_animation in CHAIN else 0
		start(CHAIN[_swings % CHAIN.size()])
		_wanted_for = 0.0


func _on_beaten() -> void:
	start(&"fall")
	lock_on.unlock()
	create_tween().tween_callback(_get_up).set_delay(2.5)


func _get_up() -> void:
	health = full_health
	start(&"roll")
	_roll_direction = basis.z
