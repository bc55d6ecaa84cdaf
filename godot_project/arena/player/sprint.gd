extends Node
## Widens the view as the player speeds up.

const Character := preload("res://common/character/character.gd")

@export var player: Character
@export var profile: ShoulderChaseProfile


func _physics_process(_delta: float) -> void:
	var speed := player.get_real_velocity().slide(Vector3.UP).length()
	# The camera clamps the weight, and eases to it.
	var weight := inverse_lerp(player.walk_speed, player.walk_speed * player.run_factor, speed)
	player.camera.set_profile_weight(profile, 0.0 if player.camera.aiming else weight)
