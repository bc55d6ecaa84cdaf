extends Node3D
## A pickup. It has no body, because a FocusPicker measures meshes. Its label is metadata.

signal collected


func interact() -> void:
	collected.emit()
	queue_free()
