extends CharacterBody3D
## A FocusPicker and an IndicatorLayer work with any Camera3D, and find it by themselves.

@export var speed := 3.0
@export var mouse_sensitivity := 0.002
@export var stick_speed := 2.5

@onready var _camera: Camera3D = $Camera3D


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_look(motion.screen_relative * mouse_sensitivity)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _physics_process(delta: float) -> void:
	_look(Input.get_vector("look_left", "look_right", "look_up", "look_down") * stick_speed * delta)
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	velocity = basis * Vector3(stick.x * speed, velocity.y, stick.y * speed) + get_gravity() * delta
	move_and_slide()


func _look(turn: Vector2) -> void:
	rotation.y -= turn.x
	_camera.rotation.x = clampf(_camera.rotation.x - turn.y, -1.4, 1.4)
