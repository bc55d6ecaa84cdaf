extends AnimatableBody3D
## Shuttles between its place and `travel` from there, and waits at each end.

@export var travel := Vector3(6, 0, 0)
@export var trip_time := 3.0
@export var wait_time := 1.5


func _ready() -> void:
	var tween := create_tween().set_loops().set_trans(Tween.TRANS_SINE)
	# A body that moves outside the physics tick does not carry its riders.
	tween.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(self, "position", position + travel, trip_time).set_delay(wait_time)
	tween.tween_property(self, "position", position, trip_time).set_delay(wait_time)
