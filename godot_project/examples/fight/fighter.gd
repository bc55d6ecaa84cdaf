extends CharacterBody3D
## The rules that the hero and the enemies share: moving, swinging a sword and being hit.

signal hurt(damage: int, from: Vector3)
signal beaten

const Fighter := preload("fighter.gd")
const Knight := preload("knight/knight.gd")
## How far into each swing's animation the blow lands, in seconds.
const IMPACTS: Dictionary[StringName, float] = {&"slash": 0.24, &"backhand": 0.24, &"chop": 0.42}
const ACCELERATION := 40.0
const TURN_SPEED := 12.0

@export var full_health := 100
@export var damage := 20
@export var reach := 2.3
@export var speed := 5.0
## Off: a blow does not interrupt it.
@export var flinches := true
## The group that its blows land on.
@export var foes := &"enemies"

## What it is busy with. Empty while it is free to move.
var move := &""

var _has_struck := false

@onready var health := full_health
@onready var knight: Knight = $Knight


func _ready() -> void:
	knight.animation.animation_finished.connect(_on_move_finished)


func start(next: StringName, pace := 1.0) -> void:
	move = next
	_has_struck = false
	knight.animation.play(move, 0.08, pace)
	knight.animation.seek(0.0)


func take_blow(amount: int, from: Vector3) -> void:
	if health == 0 or move == &"roll":
		return
	health = maxi(health - amount, 0)
	knight.flash(Color(0.8, 0.75, 0.7))
	hurt.emit(amount, from)
	if flinches:
		velocity = from.direction_to(global_position).slide(Vector3.UP) * 6.0
		start(&"flinch")
	if health == 0:
		beaten.emit()


## One tick of going at the velocity `wish`, and turning toward `facing`.
func step(wish: Vector3, facing: Vector3, delta: float) -> void:
	var level := velocity.slide(Vector3.UP).move_toward(wish, ACCELERATION * delta)
	velocity = level + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()
	if facing:
		rotation.y = rotate_toward(rotation.y, atan2(-facing.x, -facing.z), TURN_SPEED * delta)
	if not move:
		_animate_legs(level * basis)
	elif is_winding_up() and knight.animation.current_animation_position >= IMPACTS[move]:
		_strike()


func is_winding_up() -> bool:
	return move in IMPACTS and not _has_struck


func _animate_legs(own_velocity: Vector3) -> void:
	var is_sideways := absf(own_velocity.x) + own_velocity.z > 0.0
	var gait := &"idle" if own_velocity.length() < 0.3 else &"strafe" if is_sideways else &"run"
	if knight.animation.current_animation != gait:
		knight.animation.play(gait, 0.15, 1.0 / knight.scale.y)


func _strike() -> void:
	_has_struck = true
	for foe: Fighter in get_tree().get_nodes_in_group(foes):
		var way := foe.global_position - global_position
		if way.length() < reach and way.angle_to(-global_basis.z) < deg_to_rad(65.0):
			foe.take_blow(damage * (2 if move == &"chop" else 1), global_position)


func _on_move_finished(_animation: StringName) -> void:
	if health > 0:
		move = &""
