extends CanvasLayer
## Counts the crystals, and names the controls of whichever device was used last.

@export var camera: ShoulderChaseCamera

var _found := 0

@onready var _crystals := get_tree().get_nodes_in_group("crystals")
@onready var _score: Label = %Score
@onready var _keys: Label = %Keys
@onready var _buttons: Label = %Buttons
@onready var _sights: Control = %Sights


func _ready() -> void:
	for crystal in _crystals:
		crystal.connect("collected", _count.bind(1))
	_count(0)


func _process(_delta: float) -> void:
	_sights.visible = camera.aiming


func _input(event: InputEvent) -> void:
	var motion := event as InputEventJoypadMotion
	# A stick at rest still sends small motions.
	if event is InputEventJoypadButton or (motion and absf(motion.axis_value) > 0.5):
		_show_controls(true)
	elif event is InputEventKey or event is InputEventMouseButton:
		_show_controls(false)


func _show_controls(pad: bool) -> void:
	_keys.visible = not pad
	_buttons.visible = pad


func _count(more: int) -> void:
	_found += more
	_score.text = "%d / %d" % [_found, _crystals.size()]
