extends FocusPicker
## Uses whatever has the prompt on it.


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed("interact") and get_focused():
		get_focused().call("interact")
