extends Node3D
## The character's looks: limbs that swing, and a body that fades before it fills the picture.

@export var body: CharacterBody3D
@export var camera: ShoulderChaseCamera
## Local to the scene, or one player's fade would show on the other.
@export var materials: Array[ShaderMaterial]
## Neighbours in this list swing opposite ways.
@export var limbs: Array[Node3D]

var _phase := 0.0
var _swing := 0.0


func _process(_delta: float) -> void:
	for material in materials:
		material.set_shader_parameter("fade", camera.get_target_fade())


func _physics_process(delta: float) -> void:
	var pace := sqrt(body.velocity.slide(body.up_direction).length())
	_phase += pace * 5.5 * delta
	_swing = move_toward(_swing, pace * 0.35, 4.0 * delta)
	for i in limbs.size():
		limbs[i].rotation.x = sin(_phase + i * PI) * _swing
