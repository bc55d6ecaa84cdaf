extends "res://arena/arena.gd"
## The level's rules, and what each blow shows.

const Fighter := preload("fighter.gd")
const Hero := preload("hero.gd")
const Lift := preload("lift.gd")
const NUMBER := preload("res://addons/sightline/presets/damage_number.tres")
const DIRECTION := preload("res://addons/sightline/presets/damage_direction.tres")

@onready var _hero: Hero = $Hero
@onready var _lift: Lift = $Lift
@onready var _guards: Array[Node] = $Guards.get_children()
@onready var _markers: IndicatorLayer = $Hero/PlayerRig/HUD/IndicatorLayer
@onready var _health: ProgressBar = %Health


func _ready() -> void:
	for enemy: Fighter in get_tree().get_nodes_in_group(&"enemies"):
		enemy.hurt.connect(_on_enemy_hurt.bind(enemy))
	for guard: Fighter in _guards:
		guard.beaten.connect(_on_guard_beaten)


func _process(_delta: float) -> void:
	_health.ratio = float(_hero.health) / _hero.full_health


func _on_enemy_hurt(damage: int, _from: Vector3, enemy: Fighter) -> void:
	var number := _markers.add_indicator_at(enemy.global_position + Vector3.UP * 1.6 * enemy.knight.scale.y)
	number.style = NUMBER
	number.text = str(damage)
	_hero.camera.add_shake(0.25)


func _on_hero_hurt(_damage: int, from: Vector3) -> void:
	_markers.add_indicator_at(from).style = DIRECTION
	_hero.camera.add_shake(0.55)


func _on_guard_beaten() -> void:
	if _guards.all(func(guard: Fighter) -> bool: return guard.health == 0):
		_lift.unlock()
