extends "fighter.gd"
## Closes in, circles, and swings slowly enough to be dodged.

@export var title := "Guard"
@export var prey: Fighter
@export var notice_distance := 10.0
## The shortest and the longest wait between two swings, in seconds.
@export var rests := Vector2(1.6, 3.6)

var _rest := 1.0
var _circling := 1.0

@onready var _plate: Indicator3D = $Plate


func _ready() -> void:
	super()
	_plate.text = title


func _physics_process(delta: float) -> void:
	var way := prey.global_position - global_position
	var is_fighting := prey.health > 0 and way.length() < notice_distance and absf(way.y) < 2.0
	if move or not is_fighting:
		# It commits to a direction half way into a swing, which is the moment to roll.
		var is_aiming := is_winding_up() and knight.animation.current_animation_position < IMPACTS[move] * 0.5
		step(Vector3.ZERO, way if is_aiming else Vector3.ZERO, delta)
		return
	_plate.show()
	_rest -= delta
	var ahead := way.slide(Vector3.UP).normalized()
	var gap := way.length() - reach * (0.75 if _rest <= 0.0 else 1.4)
	var aside := ahead.cross(Vector3.UP) * _circling * 0.4 * float(_rest > 0.0)
	step((ahead * clampf(gap + 0.2, -0.3, 1.0) + aside) * speed, way, delta)
	if _rest <= 0.0 and gap < 0.0:
		_rest = randf_range(rests.x, rests.y)
		_circling = signf(randf() - 0.5)
		knight.flash(Color(0.9, 0.3, 0.0))
		start(&"chop" if randf() < 0.5 else &"slash", 0.4)


func die() -> void:
	start(&"fall")
	collision_layer = 0
	_plate.hide()
	remove_from_group(&"enemies")


func _on_hurt(_damage: int, _from: Vector3) -> void:
	_plate.value = float(health) / full_health
