extends Node3D
## Shoots what the crosshair is on.

const Enemy := preload("res://arena/enemy/enemy.gd")
const DAMAGE := 25
const RECOIL := deg_to_rad(1.5)

@export var camera: ShoulderChaseCamera
@export var layer: IndicatorLayer
@export var damage_style: IndicatorStyle

@onready var _beam: Node3D = $Beam


func _physics_process(_delta: float) -> void:
	if not Input.is_action_just_pressed("fire"):
		return
	# Otherwise nothing is fired, so that the click that captures the mouse is harmless.
	if camera.aiming or camera.lock_on_target:
		_shoot(camera.get_aim_hit().get("collider") as Enemy, camera.get_aim_point())


func _shoot(enemy: Enemy, point: Vector3) -> void:
	camera.add_shake(0.35)
	camera.add_kick(Vector2(randf_range(-0.25, 0.25), -1.0) * RECOIL)
	_beam.look_at_from_position(global_position, point)
	_beam.scale.z = global_position.distance_to(point)
	_beam.show()
	create_tween().tween_callback(_beam.hide).set_delay(0.08)
	if enemy:
		enemy.hit(DAMAGE, point)
		var number := layer.add_indicator_at(point)
		number.style = damage_style
		number.text = str(DAMAGE)
		number.priority = 1
