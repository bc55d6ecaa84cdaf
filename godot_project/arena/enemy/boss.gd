extends "res://arena/enemy/enemy.gd"
## Has a LockPoint3D on its head, its chest and each shield. A shield that is shot breaks off, and
## a lock on it falls back to another point by itself.

const ARMOUR := 5.0
const SHIELD_RADIUS := 1.0

@export var shields: Array[LockPoint3D]


func hit(damage: int, point: Vector3) -> void:
	for shield in shields:
		if shield.global_position.distance_to(point) < SHIELD_RADIUS:
			shield.hide()
	super(roundi(damage / ARMOUR), point)


func _on_respawn_timeout() -> void:
	super()
	for shield in shields:
		shield.show()
