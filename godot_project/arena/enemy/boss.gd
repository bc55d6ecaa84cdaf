extends "res://arena/enemy/enemy.gd"
## Has a LockPoint3D on its head, its chest and each shield. A shield that is shot breaks off, and
## a lock on it falls back to another point by itself. It stomps when its prey comes near.

signal stomped

const ARMOUR := 5.0
const SHIELD_RADIUS := 1.0
const STOMP_RADIUS := 5.5
const STOMP_INTERVAL := 2.5

@export var shields: Array[LockPoint3D]
@export var prey: Node3D

var _rest := 0.0

@onready var _hit: Indicator3D = $Hit
@onready var _shockwave: Node3D = $Shockwave


func _physics_process(delta: float) -> void:
	super(delta)
	_rest -= delta
	if _rest <= 0.0 and prey and prey.global_position.distance_to(global_position) < STOMP_RADIUS:
		_stomp()


func hit(damage: int, point: Vector3) -> void:
	for shield in shields:
		if shield.global_position.distance_to(point) < SHIELD_RADIUS:
			shield.hide()
	super(roundi(damage / ARMOUR), point)


func _stomp() -> void:
	_rest = STOMP_INTERVAL
	# Showing it again plays its arc on the damage ring again.
	_hit.hide()
	_hit.show()
	_shockwave.show()
	var tween := create_tween()
	tween.tween_property(_shockwave, "scale", Vector3.ONE * STOMP_RADIUS, 0.25).from(Vector3.ONE)
	tween.tween_callback(_shockwave.hide)
	stomped.emit()


func _on_respawn_timeout() -> void:
	super()
	_hit.hide()
	for shield in shields:
		shield.show()
