extends "res://tests/support/player_stage.gd"
## What matters most in a fight is in view, holds still and can be read. The presets are as they ship.

const PRESETS = "res://addons/sightline/presets/"
const SIZES = [Vector2i(1152, 648), Vector2i(1280, 720), Vector2i(3440, 1440), Vector2i(3840, 2160)]

var hud: CanvasLayer


func before_each():
	await super()
	layer.free()
	hud = add(load(PRESETS + "hud.tscn").instantiate())
	layer = hud.get_node("IndicatorLayer")
	picker.tip_style = preset("prompt")


func preset(title: String) -> IndicatorStyle:
	return load(PRESETS + title + ".tres")


func first_person():
	player.free()
	door.free()
	with(camera, {fov = 75.0, position = Vector3(0, 1.6, 0), current = true})
	picker = add(with(FocusPicker.new(), {tip_style = preset("prompt")}))


func plate_on(enemy: Node3D, title := "nameplate") -> IndicatorHandle:
	return add(with(Indicator3D.new(), {style = preset(title), text = "Guard"}), enemy).get_handle(layer)


func test_a_locked_enemys_plate_keeps_its_spot_from_an_objective():
	door.free()
	var enemy = enemy_at(Vector3(0.8, 0, -4))
	var plate = plate_on(enemy)
	var lock_on = with(add_lock_on_picker(), {lock_camera = false})
	await ticks(30)
	var spot = plate.get_screen_rect()
	var far = chase.project_position(spot.get_center(), 80.0)
	var objective = mark(far, {style = preset("objective"), priority = 1})
	await ticks(40)
	check(plate.get_screen_rect() != spot or not plate.is_shown(), "with no lock, priority decides")
	check(lock_on.lock_onto(enemy))
	await ticks(40)
	check(plate.is_shown() and objective.is_shown())
	near(plate.get_screen_rect(), spot, 0.5)
	check(not objective.get_screen_rect().intersects(spot))


func test_a_prompt_makes_way_for_the_reticle_and_a_far_enemys_plate_does_not():
	door.free()
	var enemy = enemy_at(Vector3(0.8, 0, -19))
	var plate = plate_on(enemy)
	var lock_on = with(add_lock_on_picker(), {lock_camera = false})
	await ticks(30)
	var home = plate.get_screen_rect()
	var lever = box_at(Vector3(0.8, 1.1, -1.5), Vector3.ONE * 0.1)
	offer(lever, {text = "Pull the lever"})
	await ticks(30)
	var before = picker.get_tip().get_screen_rect()
	check(lock_on.lock_onto(enemy))
	await ticks(40)
	var reticle = lock_on.get_tip().get_screen_rect()
	check(home.grow(2).intersects(reticle), "%s is within its padding of %s" % [home, reticle])
	near(plate.get_screen_rect(), home, 0.5)
	var prompt = picker.get_tip().get_screen_rect()
	check(before.intersects(reticle), "%s would cover %s" % [before, reticle])
	check(picker.get_tip().is_shown() and not prompt.intersects(reticle), "%s on %s" % [prompt, reticle])
	check(prompt.position.distance_to(before.position) < 60.0, "it stays by its lever")
	lock_on.unlock()
	await ticks(40)
	near(picker.get_tip().get_screen_rect(), before, 0.5)
	picker.tip_style = with(preset("prompt").duplicate(), {max_displacement = 5.0})
	check(lock_on.lock_onto(enemy))
	await ticks(40)
	check(picker.get_tip().is_shown(), "one that cannot make way stays")


func test_numbers_make_way_for_each_other_and_leave_the_plate_alone():
	door.free()
	var plate = plate_on(enemy_at(Vector3(0.8, 0, -4)))
	await ticks(30)
	var spot = plate.get_screen_rect()
	var numbers = []
	for frame in 40:
		if frame in [0, 1, 2, 12]:
			var values = {style = preset("damage_number"), text = str(25 + frame), priority = 1}
			numbers.append(with(layer.add_indicator_at(Vector3(0.8, 1.7, -4)), values))
		await frames()
		near(plate.get_screen_rect(), spot, 0.01)
		for index in numbers.size():
			check(numbers[index].is_shown(), "frame %d" % frame)
			for other in numbers.slice(0, index):
				var rect = numbers[index].get_screen_rect()
				var covered = rect.intersection(other.get_screen_rect()).get_area() / rect.get_area()
				check(covered < 0.3, "%.2f of a number is covered in frame %d" % [covered, frame])


func test_a_near_doors_prompt_is_by_the_crosshair_and_a_small_things_is_over_it():
	first_person()
	var thing = box_at(Vector3(0, 1.05, -0.8), Vector3(1, 2.1, 0.1))
	offer(thing, {text = "Open"})
	for size in SIZES:
		get_window().size = size
		await ticks(20)
		var rect = picker.get_tip().get_screen_rect()
		check(rect.get_center().distance_to(size / 2.0) < size.y * 0.25, "%s in %s" % [rect, size])
		check(not rect.has_point(size / 2.0), "the crosshair is clear")
	thing.mesh.size = Vector3(0.2, 0.2, 0.001)
	thing.position = Vector3(0, 1.6, -2)
	await ticks(30)
	var top = camera.unproject_position(Vector3(0, 1.7, -2))
	near(picker.get_tip().get_screen_rect().end.y, top.y - 10, 1.0)


func test_a_tall_enemys_plate_is_clear_of_the_hud_in_melee():
	first_person()
	var compass = hud.get_node("IndicatorCompass")
	for title in ["nameplate", "boss"]:
		var enemy = box_at(Vector3.ZERO, Vector3(0.8, 2.0, 0.5))
		var plate = plate_on(enemy, title)
		for size in SIZES:
			get_window().size = size
			for pair in [[2.0, 1.0], [2.5, 1.5], [3.0, 2.5], [6.0, 2.0]]:
				enemy.mesh.size.y = pair[0]
				enemy.position = Vector3(0, pair[0] / 2, -pair[1])
				await ticks(40)
				var rect = plate.get_screen_rect()
				var case = "%s, %s, %s" % [title, size, pair]
				check(plate.is_shown() and Rect2(Vector2.ZERO, size).encloses(rect), case)
				check(not rect.intersects(compass.get_global_rect()), case)
				near(rect.get_center().x, size.x / 2.0, 2.0, case)
		enemy.free()


func test_a_plate_is_whole_at_the_side_and_leaves_with_its_enemy():
	first_person()
	var enemy = box_at(Vector3(0, 1, -6), Vector3(0.8, 2.0, 0.5))
	var plate = plate_on(enemy, "boss")
	var picture = get_viewport().get_visible_rect()
	for side in [-1, 1]:
		enemy.position.x = 0
		await ticks(30)
		var last = plate.get_screen_rect()
		for step in 260:
			enemy.position.x += 0.05 * side
			await ticks()
			var head = camera.unproject_position(enemy.position + Vector3.UP)
			var room = minf(head.x, picture.size.x - head.x)
			var rect = plate.get_screen_rect()
			if room > last.size.x / 2:
				near(rect.get_center().x, head.x, 1.0, "in the open it is over the head")
			elif room > 0:
				check(plate.is_shown() and picture.grow(0.5).encloses(rect), "%s at %s" % [rect, head])
			elif room < -33:
				check(not plate.is_shown(), "it has gone at %s" % head)
				continue
			var step_length = rect.position.distance_to(last.position)
			check(step_length < (5 if room > 0 else 45), "it slides, and does not jump, at %s" % head)
			last = rect
		check(not plate.is_shown())


func test_the_prompt_on_a_tall_thing_is_near_the_middle_in_nearest_mode():
	door.free()
	var tower = box_at(Vector3(0.8, 6, -2), Vector3(1, 12, 1))
	offer(tower, {text = "Climb"})
	picker.aim_mode = FocusPicker.AIM_NEAREST
	await ticks(30)
	var picture = get_viewport().get_visible_rect()
	var rect = picker.get_tip().get_screen_rect()
	check(rect.get_center().distance_to(picture.get_center()) < picture.size.y * 0.25, str(rect))


func test_an_arrow_stays_by_the_edge_all_round_the_hud():
	first_person()
	var goal = mark(Vector3.ZERO, {style = preset("objective")})
	for size in SIZES:
		get_window().size = size
		await frames(2)
		for turn in 72:
			goal.world_position = camera.position + Vector3(30, 0, 1).rotated(Vector3.BACK, turn * TAU / 72)
			layer.advance(1.0)
			var at = goal.get_screen_position()
			var gap = at.min(Vector2(size) - at)
			check(goal.is_shown() and minf(gap.x, gap.y) < 135, "%s in %s" % [at, size])


func test_the_prompt_on_a_spinning_coin_holds_still():
	first_person()
	var coin = box_at(Vector3(0.1, 1.3, -1.5), Vector3(0.4, 0.4, 0.02))
	offer(coin, {text = "Take"})
	picker.max_angle = PI / 4
	var swept := Rect2()
	for frame in 150:
		coin.rotate_y(0.06)
		await ticks()
		if frame >= 30:
			var at = picker.get_tip().get_screen_position()
			swept = swept.expand(at) if frame > 30 else Rect2(at, Vector2.ZERO)
	check(swept.size.length() < 1.0, str(swept))
	var top = camera.unproject_position(coin.position + Vector3.UP * 0.2)
	near(swept.position, top + Vector2(0, -15), 15.0)


func test_marker_scale_enlarges_the_ring():
	var ring = hud.get_node("IndicatorRing")
	layer.marker_scale = 1.5
	var hit = mark(Vector3(5, 0, 0), {style = preset("damage_direction")})
	near(ring.get_indicator_position(hit).distance_to(ring.size / 2), 180.0, 0.1)


func test_reveal_time_shows_a_plate_after_a_change_and_under_a_picker():
	door.free()
	var enemy = enemy_at(Vector3(0.8, 0, -4))
	var values = {style = with(preset("nameplate").duplicate(), {reveal_time = 1.0}), value = 0.8}
	var node = add(with(Indicator3D.new(), values), enemy)
	var plate = node.get_handle(layer)
	await ticks(10)
	check(not plate.is_shown(), "the first value is no change")
	check(hud.get_node("IndicatorRadar").is_indicator_shown(plate))
	node.value = 0.5
	await ticks(55)
	check(plate.is_shown())
	node.value = 0.5
	await ticks(10)
	check(not plate.is_shown())
	var lock_on = add_lock_on_picker()
	await ticks(5)
	check(plate.is_shown() and lock_on.get_focused() == enemy)
	check(lock_on.lock_onto(enemy))
	await ticks(90)
	check(plate.is_shown())
	lock_on.free()
	await ticks(5)
	check(not plate.is_shown())
