extends Node3D
## A pickup. It has no body, because a FocusPicker measures meshes.

signal collected


func _on_take_activated(_picker: FocusPicker) -> void:
	collected.emit()
	queue_free()
