extends Node3D
## The character's looks: limbs that swing.

@export var body: CharacterBody3D
## Neighbours in this list swing opposite ways.
@export var limbs: Array[Node3D]

var _phase := 0.0
var _swing := 0.0


func _physics_process(delta: float) -> void:
	var pace := sqrt(body.velocity.slide(body.up_direction).length())
	_phase += pace * 5.5 * delta
	_swing = move_toward(_swing, pace * 0.35, 4.0 * delta)
	for i in limbs.size():
		limbs[i].rotation.x = sin(_phase + i * PI) * _swing
