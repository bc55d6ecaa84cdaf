extends CanvasLayer
## A full-screen map, which is a large radar. Moving its Center pans it.

## In halves of the map's height a second.
const PAN_SPEED := 1.5
const ZOOM_STEP := 1.2

@export var player: Node3D
@export var map: IndicatorMap3D

@onready var _radar: IndicatorRadar = $Radar
@onready var _center: Node3D = $Center


func _process(delta: float) -> void:
	if visible:
		var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
		_pan(stick * _radar.size.y / 2.0 * PAN_SPEED * delta)


func _input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if not visible:
		if event.is_action_pressed("map") and not get_tree().paused:
			_set_open(true)
		return
	if ["map", "pause", "back"].any(event.is_action_pressed):
		_set_open(false)
	elif event.is_action_pressed("zoom_in"):
		_radar.world_radius = maxf(_radar.world_radius / ZOOM_STEP, 8.0)
	elif event.is_action_pressed("zoom_out"):
		_radar.world_radius = minf(_radar.world_radius * ZOOM_STEP, map.size.z / 2.0)
	elif motion and motion.button_mask & MOUSE_BUTTON_MASK_LEFT:
		_pan(-motion.relative)
	get_viewport().set_input_as_handled()


func _set_open(open: bool) -> void:
	visible = open
	get_tree().paused = open
	_center.global_position = player.global_position


func _pan(pixels: Vector2) -> void:
	var place := _radar.get_world_position(_radar.size / 2.0 + pixels)
	# Outside the map's box there would be no picture.
	_center.global_position = map.to_global(map.to_local(place).clamp(map.size * -0.49, map.size * 0.49))
