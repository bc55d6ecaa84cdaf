extends CharacterBody3D
## Patrols there and back. Its nameplate is an Indicator3D, so nothing here knows about the HUD.

const FULL_HEALTH := 100

@export var title := "Sentry"
## From where it starts to where it turns back.
@export var patrol := Vector3(4, 0, 0)
@export var speed := 1.0
@export_range(0, FULL_HEALTH) var health := FULL_HEALTH:
	set = set_health

@onready var _nameplate: Indicator3D = $Nameplate
@onready var _respawn: Timer = $Respawn
@onready var _stops: Array[Vector3] = [position + patrol, position]


func _ready() -> void:
	_nameplate.text = title
	set_health(health)


func _physics_process(delta: float) -> void:
	if position.distance_to(_stops[0]) < 0.2:
		_stops.reverse()
	velocity = position.direction_to(_stops[0]) * speed
	rotation.y = rotate_toward(rotation.y, atan2(-velocity.x, -velocity.z), PI * delta)
	move_and_slide()


func hit(damage: int, _point: Vector3) -> void:
	health -= damage


func set_health(value: int) -> void:
	health = clampi(value, 0, FULL_HEALTH)
	if not is_node_ready():
		return
	_nameplate.value = float(health) / FULL_HEALTH
	# Hiding is enough to take away the nameplate and move a lock on.
	visible = health > 0
	process_mode = PROCESS_MODE_INHERIT if visible else PROCESS_MODE_DISABLED
	if not visible:
		_respawn.start()


func _on_respawn_timeout() -> void:
	health = FULL_HEALTH
