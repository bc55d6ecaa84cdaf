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
	if skip_if(OS.has_feature("web"), "a browser does not tell the keyboard's layout"):
		return
	await frames()
	var usual = DisplayServer.keyboard_get_label_from_physical(KEY_E)
	equal(picker.get_tip().text, "[%s] Open" % OS.get_keycode_string(usual))
	# Only there do the tests have a display of their own to change.
	if OS.get_name() == "Linux":
		var rules = ["-I", OS.get_environment("XKB_CONFIG_ROOT").path_join(".")]
		equal(OS.execute("setxkbmap", rules + ["us", "colemak"]), 0)
		await frames(40)
		equal(picker.get_tip().text, "[F] Open")
		OS.execute("setxkbmap", rules + ["us"])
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


func test_a_pads_shapes_are_drawn_in_round_caps_and_stay_sharp():
	InputMap.add_action(&"shape")
	open.action = &"shape"
	picker.pad_family = FocusPicker.PAD_PLAYSTATION
	layer.marker_scale = 3.0
	# Whether the cap is cut away at its middle, and so many radii up, and up to the right.
	var shapes = {
		JOY_BUTTON_A: [[0.0, 0.0, true], [0.0, -0.45, false], [0.3, -0.3, true]],
		JOY_BUTTON_B: [[0.0, 0.0, false], [0.0, -0.5, true], [0.47, -0.47, false]],
		JOY_BUTTON_X: [[0.0, 0.0, false], [0.0, -0.42, true], [0.45, -0.45, true]],
		JOY_BUTTON_Y: [[0.0, 0.0, false], [0.0, -0.5, true], [0.4, -0.4, false]],
		JOY_BUTTON_DPAD_UP: [[0.0, -0.5, true], [0.0, 0.5, false], [0.5, 0.0, false]],
	}
	Events.pad_button(JOY_BUTTON_START, true)
	Events.pad_button(JOY_BUTTON_START, false)
	for index in shapes:
		InputMap.action_erase_events(&"shape")
		InputMap.action_add_event(&"shape", with(InputEventJoypadButton.new(), {button_index = index}))
		var image = await picture()
		var cap = cap_in(image)
		near(cap.size.aspect(), 1.0, 0.03)
		for probe in shapes[index]:
			var pixel = image.get_pixelv(cap.get_center() + Vector2(probe[0], probe[1]) * cap.size.y / 2)
			equal(pixel.g < 0.3, probe[2], "%d at %s" % [index, probe])
		if index == JOY_BUTTON_X:
			var row = range(cap.position.x + 4, cap.end.x - 4).map(
				func(x): return image.get_pixel(x, cap.get_center().y).g
			)
			check(row.filter(func(green): return green > 0.2 and green < 0.8).size() <= 6, "four sharp edges")
	InputMap.erase_action(&"shape")


func test_a_texture_stands_in_for_its_buttons_cap():
	var cap = cap_in(await picture())
	var texture = ImageTexture.create_from_image(flat_image(Color.BLUE))
	picker.button_textures = {"xbox/X": texture}
	check(not extent(await picture(), BLUE).has_area())
	picker.button_textures["keyboard/E"] = texture
	var image = await picture()
	near(extent(image, BLUE), cap, 1.5)
	equal(green_share(image, cap), 0.0)
	texture.set_image(flat_image(Color.BLACK))
	check(not extent(await picture(), BLUE).has_area())


func test_a_hold_whose_action_is_misspelt_has_no_cap():
	expect_log("opne")
	with(open, {hold_time = 1.0, action = &"opne"})
	var text = extent(await picture(), GREEN)
	check(text.has_area() and picker.get_tip().get_screen_rect().size.x < text.size.x + 10)
