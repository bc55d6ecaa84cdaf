extends FocusPicker
## Locks on to enemies. The scene connects `lock_changed` to the camera, which does the turning.


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed("lock_on"):
		if is_locked():
			unlock()
		else:
			lock()
	# The right stick is free for this, because a locked camera ignores it.
	if is_locked() and Input.is_action_just_pressed("next_target_left"):
		cycle(Vector2.LEFT)
	if is_locked() and Input.is_action_just_pressed("next_target_right"):
		cycle(Vector2.RIGHT)
