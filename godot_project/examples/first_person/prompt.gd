extends PanelContainer
## A widget: a Control scene that an IndicatorStyle shows in place of its icon and text.

@onready var _label: Label = $Label


func _indicator_bound(handle: IndicatorHandle) -> void:
	handle.changed.connect(_refresh.bind(handle))
	_refresh(handle)


func _indicator_unbound(handle: IndicatorHandle) -> void:
	# Widgets are pooled, so this one will go on to serve another marker.
	handle.changed.disconnect(_refresh)


func _refresh(handle: IndicatorHandle) -> void:
	_label.text = handle.text
	reset_size()
