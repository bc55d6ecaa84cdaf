extends Node
## Leaves a marker for a few seconds on whatever the crosshair is on.

@export var camera: ShoulderChaseCamera
@export var layer: IndicatorLayer
@export var style: IndicatorStyle


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed("ping"):
		var ping := layer.add_indicator_at(camera.get_aim_point())
		ping.style = style
		ping.lifetime = 6.0
		create_tween().tween_property(ping, "scale", 1.0, 0.3).from(2.0).set_trans(Tween.TRANS_SINE)
