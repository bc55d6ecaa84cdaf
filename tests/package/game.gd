extends Node3D
## A small game that uses each node once. It checks with `push_error`, since an export has no `assert`.

@onready var _camera: ShoulderChaseCamera = $Player/Camera
@onready var _picker: FocusPicker = $Player/Picker
@onready var _layer: IndicatorLayer = $Layer
@onready var _beacon: Indicator3D = $Beacon
@onready var _chest: Node3D = $Chest


func _ready() -> void:
	var marker: IndicatorHandle = _layer.add_indicator(_chest)
	await get_tree().create_timer(0.5).timeout

	var over_shoulder := Vector3(0.8, 1.5, 5.0)
	_require(_camera.global_position.distance_to(over_shoulder) < 0.01, "the camera is over the shoulder")
	_require(marker.is_shown(), "the chest's marker is shown")
	var off_centre := marker.get_screen_position().distance_to(get_viewport().get_visible_rect().get_center())
	_require(off_centre < 1.0, "the chest's marker is in the middle of the screen")
	_require(_beacon.get_handle(_layer).is_clamped(), "the beacon behind the camera is held at the edge")
	_require(_picker.get_focused() == _chest, "the chest has the focus")
	_require(_picker.get_tip() != null, "the chest has a tip")

	print("All three nodes work.")
	_picker.focus_changed.connect(func(_to, _from): _require(false, "quitting emits no signal"))
	get_tree().quit()


func _require(condition: bool, claim: String) -> void:
	if not condition:
		push_error("It is not so that %s." % claim)
