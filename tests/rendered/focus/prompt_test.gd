extends "res://tests/support/picture_stage.gd"
## A prompt in green, on black.

const Events = preload("res://tests/logic/camera/events.gd")

var picker: FocusPicker
var open: FocusInteractable3D


func before_each():
	super()
	var lettering = with(LabelSettings.new(), {font_color = Color.GREEN, font_size = 40})
	var looks = {show_icon = false, label_settings = lettering, fade_time = 0.0}
	picker = add(with(FocusPicker.new(), {tip_style = with(IndicatorStyle.new(), looks)}))
	open = add(with(FocusInteractable3D.new(), {text = "Open"}), red_ball(Vector3(0, 0, -3)))
	await ticks(2)


func after_each():
	Events.key(KEY_E, false)


## The first run of columns that have any green in them.
func cap_in(image: Image) -> Rect2:
	var all = Rect2i(extent(image, GREEN))
	var column = Rect2i(all.position, Vector2i(1, all.size.y))
	while extent(image, GREEN, column).has_area():
		column.position.x += 1
	return extent(
		image, GREEN, Rect2i(all.position, Vector2i(column.position.x - all.position.x, all.size.y))
	)


func green_share(image: Image, area: Rect2) -> float:
	var count = 0
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			count += int(image.get_pixel(x, y).g > 0.5)
	return count / area.get_area()


func test_the_cap_is_a_plate_with_the_keys_name_cut_out_and_is_round_for_a_pad():
	var image = await picture()
	var cap = cap_in(image)
	near(cap.size.aspect(), 1.0, 0.1)
	check(green_share(image, cap) > 0.8, "a plate")
	check(green_share(image, cap.grow(-cap.size.y / 4)) < 0.85, "a letter in it")
	check(extent(image, GREEN).end.x > cap.end.x + 80, "the text beside it")
	check(picker.get_tip().get_screen_rect().grow(1).encloses(extent(image, GREEN)), "all in its rectangle")
	var corner = Rect2(cap.position + Vector2(4, 4), Vector2(2, 2))
	equal(green_share(image, corner), 1.0)
	Events.pad_button(JOY_BUTTON_A, true)
	Events.pad_button(JOY_BUTTON_A, false)
	equal(green_share(await picture(), corner), 0.0)


func test_the_ring_fills_clockwise_from_the_top_and_empties_on_release():
	open.hold_time = 1.0
	var cap = cap_in(await picture())
	picker.auto_update = false
	var ring = cap.grow(cap.size.y * 0.25)
	var lit_sides = func():
		var image = await picture()
		var inner = cap.grow(1)
		var right = Rect2(inner.end.x, cap.get_center().y, ring.end.x - inner.end.x, 1)
		var below = Rect2(cap.get_center().x, inner.end.y, 1, ring.end.y - inner.end.y)
		var left = Rect2(ring.position.x, cap.get_center().y, inner.position.x - ring.position.x, 1)
		return [right, below, left].map(func(side): return green_share(image, side) > 0.0)
	equal(await lit_sides.call(), [false, false, false])
	Events.key(KEY_E, true)
	picker.advance(0.3)
	equal(await lit_sides.call(), [true, false, false])
	picker.advance(0.25)
	equal(await lit_sides.call(), [true, true, false])
	picker.advance(0.25)
	equal(await lit_sides.call(), [true, true, true])
	Events.key(KEY_E, false)
	picker.advance(0.0)
	equal(await lit_sides.call(), [false, false, false])


func test_the_key_is_named_as_in_the_players_layout():
	await frames()
	var usual = DisplayServer.keyboard_get_label_from_physical(KEY_E)
	equal(picker.get_tip().text, "[%s] Open" % OS.get_keycode_string(usual))
	# Only there do the tests have a display of their own to change.
	if OS.get_name() == "Linux":
		equal(OS.execute("setxkbmap", ["us", "colemak"]), 0)
		await frames(40)
		equal(picker.get_tip().text, "[F] Open")
		OS.execute("setxkbmap", ["us"])
		await frames(40)
		equal(picker.get_tip().text, "[E] Open")


func test_the_keys_of_the_number_pad_are_named_as_printed():
	open.action = &"use"
	InputMap.add_action(&"use")
	for case in [[KEY_KP_8, "Kp 8"], [KEY_KP_0, "Kp 0"], [KEY_KP_PERIOD, "Kp Period"], [KEY_UP, "Up"]]:
		InputMap.action_erase_events(&"use")
		InputMap.action_add_event(&"use", with(InputEventKey.new(), {physical_keycode = case[0]}))
		await frames(2)
		equal(picker.get_tip().text, "[%s] Open" % case[1])
	open.free()
	InputMap.erase_action(&"use")
