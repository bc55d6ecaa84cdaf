extends Node3D
## Sets what a game of your own would set in its project settings. This project leaves those at
## their defaults, because the addon's tests run in it.


func _enter_tree() -> void:
	# Keeps bodies smooth on a screen that is faster than the physics.
	get_tree().physics_interpolation = true
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	get_window().content_scale_aspect = Window.CONTENT_SCALE_ASPECT_EXPAND
	get_window().msaa_3d = Viewport.MSAA_4X


func _exit_tree() -> void:
	get_window().msaa_3d = Viewport.MSAA_DISABLED
