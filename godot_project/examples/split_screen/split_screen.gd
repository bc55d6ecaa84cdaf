extends Node
## Keeps bodies smooth on a screen that is faster than the physics. In a game of your own, tick
## Physics > Common > Physics Interpolation in the project settings instead.


func _enter_tree() -> void:
	get_tree().physics_interpolation = true
