extends RefCounted
## Plays examples/fight as a person with a pad would: by the stick and buttons, and a little late.

const REACTION_TICKS = [12, 26]

var _suite
var _random := RandomNumberGenerator.new()
var _hero
var _wait := 0
var _held := []
var _circling := 1.0
var _threat


## `suite` extends play.gd, and has the fight open.
func _init(suite, seed_value: int):
	_suite = suite
	_random.seed = seed_value
	_hero = suite.scene.get_node("Hero")


## Call it once in each tick.
func play():
	for release in _held:
		release.call()
	_held.clear()
	_wait -= 1
	var boss = _suite.scene.get_node("Boss")
	var guards = _suite.scene.get_node("Guards").get_children().filter(func(guard): return guard.health > 0)
	guards.sort_custom(func(a, b): return _distance_to(a) < _distance_to(b))
	_suite.tilt(JOY_AXIS_RIGHT_X, 0.0)
	_suite.tilt(JOY_AXIS_RIGHT_Y, 0.0)
	_steer(Vector2.ZERO)
	if guards:
		_fight(guards)
	elif _hero.position.y < 4.9:
		_take_the_lift()
	elif _hero.position.z > -19.5 and absf(_hero.position.x) < 2.0 and boss.health == boss.full_health:
		_walk_to(Vector3(0, 5, -22))
	elif boss.health > 0:
		_fight([boss])
	elif boss.is_in_group("enemies"):
		_use(boss, 2.6)


func _fight(enemies: Array):
	if not _hero.lock_on.is_locked():
		_look_at(enemies[0].global_position + Vector3.UP * 1.5)
		_walk_to(enemies[0].global_position)
		if _distance_to(enemies[0]) < 9.0 and _wait < 0:
			_press(JOY_BUTTON_RIGHT_SHOULDER)
		return
	var enemy = _hero.lock_on.get_focused()
	var gap = _distance_to(enemy) - _hero.reach
	_steer(Vector2(_circling * (0.9 if gap < 1.0 else 0.2), clampf(-gap - 0.4, -1.0, 0.5)))
	var threats = enemies.filter(_is_about_to_land)
	if threats and threats[0] != _threat and _random.randf() < 0.7:
		_press(JOY_BUTTON_B)
		_circling = signf(_random.randf() - 0.5)
	_threat = threats[0] if threats else null
	if _wait >= 0 or threats:
		return
	if enemy != enemies[0] and _distance_to(enemy) > _distance_to(enemies[0]) + 2.0:
		var side = _hero.camera.to_local(enemies[0].global_position).x
		_suite.tilt(JOY_AXIS_RIGHT_X, signf(side))
		_wait = REACTION_TICKS[1]
	elif gap < 0.3 and _random.randf() < 0.8:
		_suite.tilt(JOY_AXIS_TRIGGER_RIGHT, 1.0)
		_held.append(_suite.tilt.bind(JOY_AXIS_TRIGGER_RIGHT, 0.0))
	_wait = _random.randi_range(REACTION_TICKS[0], REACTION_TICKS[1])


func _is_about_to_land(enemy) -> bool:
	if not enemy.is_winding_up() or _distance_to(enemy) > enemy.reach + 0.5:
		return false
	return enemy.IMPACTS[enemy.move] - enemy.knight.animation.current_animation_position < 0.1


func _take_the_lift():
	var lever = _suite.scene.get_node("Lift/Lever")
	if not lever.get_node("Pull").enabled:
		_suite.button(JOY_BUTTON_X, false)
		_look_at(_hero.global_position + Vector3(0, 0.5, -10))
	elif _hero.position.z > -15.3:
		var is_lined_up = absf(_hero.position.x) < 1.2
		_walk_to(Vector3(0, 0, -16 if is_lined_up else -11))
		_look_at(lever.global_position + Vector3.UP)
	else:
		_use(lever, 3.0)


## Presses only for a prompt that is on the screen.
func _use(thing: Node3D, distance: float):
	var picker = _hero.camera.get_node("FocusPicker")
	if _distance_to(thing) > distance:
		_walk_to(thing.global_position)
	if not _hero.lock_on.is_locked():
		_look_at(thing.global_position + Vector3.UP)
	var tip = picker.get_tip()
	if picker.get_focused() == thing and tip and tip.is_shown() and _wait < -30:
		_suite.button(JOY_BUTTON_X, true)
		_wait = 50
	elif _wait == 0:
		_suite.button(JOY_BUTTON_X, false)


func _press(index: JoyButton):
	_suite.button(index, true)
	_held.append(_suite.button.bind(index, false))
	_wait = REACTION_TICKS[0]


func _look_at(point: Vector3):
	var way = _hero.camera.to_local(point)
	var off = Vector2(atan2(way.x, -way.z), -atan2(way.y, Vector2(way.x, way.z).length()))
	var stick = (off * 3.0).limit_length(0.9)
	_suite.tilt(JOY_AXIS_RIGHT_X, stick.x)
	_suite.tilt(JOY_AXIS_RIGHT_Y, stick.y)


func _walk_to(point: Vector3):
	var way = (point - _hero.global_position) * _hero.camera.get_flat_basis()
	_steer(Vector2(way.x, way.z).normalized())


func _steer(stick: Vector2):
	_suite.tilt(JOY_AXIS_LEFT_X, stick.x)
	_suite.tilt(JOY_AXIS_LEFT_Y, stick.y)


func _distance_to(node: Node3D) -> float:
	return _hero.global_position.distance_to(node.global_position)
