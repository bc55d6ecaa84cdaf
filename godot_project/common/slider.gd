extends HSlider
## Shows its value in a label.

@export var label: Label
@export var format := "%.1f"


func _ready() -> void:
	_value_changed(value)


func _value_changed(new_value: float) -> void:
	if label:
		label.text = format % new_value
