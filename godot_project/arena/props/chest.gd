extends StaticBody3D
## Has two lines on one key: a tap knocks, and a hold opens it.

signal opened

const OPEN_ANGLE := deg_to_rad(-105.0)

@onready var _lid: Node3D = $Lid
@onready var _knock: FocusInteractable3D = $Knock
@onready var _open: FocusInteractable3D = $Open


func _on_knock_activated(_picker: FocusPicker) -> void:
	create_tween().tween_property(_lid, "rotation:x", 0.0, 0.2).from(-0.15)


func _on_open_activated(_picker: FocusPicker) -> void:
	_knock.enabled = false
	_open.enabled = false
	create_tween().tween_property(_lid, "rotation:x", OPEN_ANGLE, 0.4).set_trans(Tween.TRANS_BACK)
	opened.emit()
