extends Control
## A strip that shows the camera's heading, so that a reset to north, east, south or west is plain.

const POINTS: Array[String] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
const SPAN := 150.0

@export var north_color := Color.GOLD

## Degrees clockwise from north.
var bearing := 0.0


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	# Drawing comes after the camera has moved, so the strip is never a frame late.
	var camera := get_viewport().get_camera_3d()
	if camera:
		bearing = wrapf(-camera.global_rotation_degrees.y, 0.0, 360.0)
	draw_style_box(get_theme_stylebox("panel", "PanelContainer"), Rect2(Vector2.ZERO, size))
	for degrees in range(0, 360, 15):
		var across := wrapf(degrees - bearing, -180.0, 180.0) / SPAN
		var x := (across + 0.5) * size.x
		var color := north_color if degrees == 0 else Color.WHITE
		color.a = 1.0 - smoothstep(0.3, 0.47, absf(across))
		if degrees % 45 == 0:
			var point := POINTS[roundi(degrees / 45.0)]
			var font := get_theme_default_font()
			draw_string(font, Vector2(x - 20, 22), point, HORIZONTAL_ALIGNMENT_CENTER, 40, 16, color)
		else:
			draw_line(Vector2(x, 12), Vector2(x, 20), Color(color, color.a * 0.5), 2.0)
