extends Node
## Leaves a marker for a few seconds on whatever the crosshair is on.

@export var camera: ShoulderChaseCamera
@export var layer: IndicatorLayer
@export var style: IndicatorStyle


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed("ping"):
		layer.add_indicator_at(camera.get_aim_point()).style = style
