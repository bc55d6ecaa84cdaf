extends Node3D
## Thousands of markers with no node for any of them, and what each overlap mode makes of them.

const GOLDEN_ANGLE := 2.399963

@export var colors: Array[Color]

var _markers: Array[IndicatorHandle] = []
var _last_report := Time.get_ticks_usec()
var _frames := 0

@onready var _layer: IndicatorLayer = %IndicatorLayer
@onready var _count: Slider = %Count
@onready var _frame_time: Label = %FrameTime
@onready var _pawns: MultiMesh = ($Pawns as MultiMeshInstance3D).multimesh


func _ready() -> void:
	_pawns.instance_count = int(_count.max_value)
	set_count(_count.value)
	_count.grab_focus()


func _process(_delta: float) -> void:
	# By the clock, because `delta` is smoothed and capped.
	var elapsed := Time.get_ticks_usec() - _last_report
	_frames += 1
	if elapsed > 500_000:
		_frame_time.text = "%.1f ms" % (elapsed / 1000.0 / _frames)
		_last_report += elapsed
		_frames = 0


func set_count(count: float) -> void:
	while _markers.size() > count:
		var last: IndicatorHandle = _markers.pop_back()
		last.remove()
	for i in range(_markers.size(), int(count)):
		# A sunflower's spiral stays evenly filled at any count.
		var spot := Vector3.FORWARD.rotated(Vector3.UP, i * GOLDEN_ANGLE) * sqrt(i) * 1.5
		var marker := _layer.add_indicator_at(spot + Vector3.UP * 1.6)
		marker.modulate = colors[i % colors.size()]
		_markers.append(marker)
		_pawns.set_instance_transform(i, Transform3D(Basis.IDENTITY, spot + Vector3.UP * 0.6))
	_pawns.visible_instance_count = _markers.size()


func set_overlap_mode(mode: int) -> void:
	_layer.default_style.overlap_mode = mode
