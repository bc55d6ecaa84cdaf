extends "res://tests/logic/arena/play.gd"
## A seeded bot plays examples/fight to its end, and what a player would see is judged. For more:
##     cargo xtask test melee_test --only physics -- --games=20

const Bot = preload("res://tests/support/fight_bot.gd")
const FightJudge = preload("res://tests/support/fight_judge.gd")
const TICK = 1.0 / 60.0
const MOST_TICKS = 60 * 100

var _judge = FightJudge.new()
## For each thing that is watched, the frames in which it was right and all the frames.
var _shares := {}
var _moves := {}
var _since_dash := 0.0


func open_fight():
	await open_example("fight")
	player = scene.get_node("Hero")
	camera = player.camera
	lock_on = player.lock_on
	layer = camera.get_node("HUD/IndicatorLayer")


func test_a_bot_wins_and_can_see_what_it_is_doing():
	for game in argument("games", 1):
		seed(game + 1)
		await open_fight()
		# The camera passes through these, and dissolves them.
		_judge.ignored = get_tree().get_nodes_in_group("see_through").map(func(tree): return tree.get_rid())
		# The shake that the game asks for would count as a whip.
		camera.shake_angle = 0.0
		var bot = Bot.new(self, game + 1)
		var victory = scene.get_node("Interface/Victory")
		for tick in MOST_TICKS:
			bot.play()
			# With physics on a thread, the judge's rays work only in a tick.
			await get_tree().physics_frame
			watch()
			await frames()
			if victory.visible:
				break
		check(victory.visible, "game %d is stuck at %s" % [game + 1, player.position])
		await ticks(70)
		check(camera.is_current() and not camera.is_blending() and not lock_on.is_locked())

	for move in [&"slash", &"backhand", &"chop", &"roll", &"flinch"]:
		check(move in _moves, move)
	print("    ", _judge.figures(), " ", _shares)
	# The bot is never at rest.
	equal(_judge.faults(), [&"degrees_a_second_at_rest"], str(_judge.figures()))
	var least = {reticle = 0.97, plate = 0.95, number = 1.0, lift = 1.0, finisher = 1.0}
	for thing in least:
		var share = _shares.get(thing, Vector2.ZERO)
		check(share.y >= 20 and share.x >= share.y * least[thing], "%s: %s" % [thing, share])


func test_a_roll_avoids_a_blow_that_would_land():
	for rolls in [false, true]:
		seed(1)
		await open_fight()
		var guard = scene.get_node("Guards/Guard")
		guard.position = player.position + Vector3.FORWARD * 1.5
		guard.start(&"slash")
		if rolls:
			await tap(key, KEY_SPACE)
		await ticks(25)
		equal(player.full_health - player.health, 0 if rolls else guard.damage)


func watch():
	_moves[player.move] = true
	_since_dash = 0.0 if player.move in [&"roll", &"flinch"] else _since_dash + TICK
	var lift = scene.get_node("Lift")
	if get_viewport().get_camera_3d() != camera and not camera.is_blending():
		count("finisher", layer.get_indicators().all(func(handle): return not handle.is_shown()))
	if lift.position.y > 1.0 and lift.position.y < 4.9 and player.position.y > 0.5:
		var head = player.global_position + Vector3.UP * 1.5
		count("lift", camera.is_position_in_frustum(head) and camera.position.distance_to(head) > 3.0)
	if lock_on.is_locked() and lock_on.get_focused().health > 0:
		watch_lock(lock_on.get_focused())
	else:
		_judge.forget()
		_since_dash = 0.0


func watch_lock(enemy):
	var height = 1.8 * enemy.knight.scale.y
	var stick = Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var ahead = (enemy.global_position - player.global_position).slide(Vector3.UP).normalized()
	var fight = {
		player = player,
		enemy = enemy,
		enemy_height = height,
		stick = stick,
		walked = camera.get_move_direction(stick),
		meant = ahead.cross(Vector3.UP) * stick.x - ahead * stick.y,
		since_dash = _since_dash,
		since_move = 0.0,
		floor_body = scene,
	}
	_judge.watch(camera, fight, TICK)
	var feet = camera.unproject_position(enemy.global_position)
	var top = camera.unproject_position(enemy.global_position + Vector3.UP * height)
	var body = Rect2(feet, Vector2.ZERO).expand(top).grow(feet.distance_to(top) * 0.3)
	var reticle = lock_on.get_tip()
	count("reticle", reticle != null and reticle.is_shown() and body.has_point(reticle.get_screen_position()))
	var plate = enemy.get_node("Plate").get_handle(layer)
	count("plate", plate.is_shown() and plate.get_screen_position().distance_to(top) < 90.0)
	for number in layer.get_indicators().filter(func(handle): return handle.text.is_valid_int()):
		if (
			number.lifetime > 0.5
			and number.lifetime < 0.85
			and camera.is_position_in_frustum(number.world_position)
		):
			count("number", number.is_shown())


func count(thing: String, is_right: bool):
	_shares[thing] = _shares.get(thing, Vector2.ZERO) + Vector2(int(is_right), 1)
