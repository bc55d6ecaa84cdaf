extends "res://tests/support/interaction_stage.gd"
## The names of buttons, the lines that widgets get, and fingers on them.


func lines() -> Array:
	await frames(2)
	return picker.get_tip().data.lines


func on_line(index: int, count: int) -> Vector2:
	var rect = picker.get_tip().get_screen_rect()
	return rect.position + rect.size * Vector2(0.7, (index + 0.5) / count)


func test_pad_family_names_the_button():
	tap_pad(JOY_BUTTON_A)
	var families = {
		FocusPicker.PAD_AUTO: "xbox/X",
		FocusPicker.PAD_PLAYSTATION: "playstation/Square",
		FocusPicker.PAD_NINTENDO: "nintendo/Y",
		FocusPicker.PAD_XBOX: "xbox/X",
	}
	for family in families:
		picker.pad_family = family
		equal((await lines())[0].button, families[family])
		equal(await prompt(), "[%s] Open" % families[family].get_slice("/", 1))


func test_lines_say_what_each_offers_and_how_far_it_is_held():
	open.hold_time = 1.0
	offer(door, {text = "Kick", action = bind(&"kick", [a_click()])})
	offer(door, {text = "Pick", available = false, unavailable_text = "No pick"})
	Events.key(KEY_E, true)
	await frames(28)
	var now = await lines()
	near(now[0].progress, 0.5, 0.04)
	equal([now[0].text, now[0].button, now[0].available], ["Open", "keyboard/E", true])
	equal(now[1], {text = "Kick", button = "mouse/Left Click", available = true, progress = 0.0})
	equal(now[2], {text = "No pick", button = "", available = false, progress = 0.0})


func test_a_finger_presses_the_line_that_it_is_on():
	var kicked = record(offer(door, {text = "Kick", action = bind(&"kick", [a_key(KEY_F)])}).activated)
	await frames(20)
	Events.touch(0, true, Vector2(20, 700))
	await frames(2)
	for index in 2:
		var place = on_line(index, 2)
		Events.touch(3, true, place)
		Events.touch(3, false, place)
		await frames(2)
		equal([opened.size(), kicked.size()], [1, index])
	Events.touch(0, false, Vector2(20, 700))
	await frames(2)
	equal([opened.size(), kicked.size()], [1, 1], "a finger elsewhere presses nothing")


func test_a_finger_holds_a_line():
	open.hold_time = 0.5
	await frames(20)
	for held in [[15, 0], [40, 1]]:
		var place = on_line(0, 1)
		Events.touch(1, true, place)
		await frames(held[0])
		Events.touch(1, false, place)
		await frames(40)
		equal(opened.size(), held[1])


func test_textures_that_are_no_textures_are_refused():
	var textures = {"keyboard/E": GradientTexture2D.new()}
	picker.button_textures = textures
	expect_log('"xbox/X" is not a Texture2D')
	picker.button_textures = {"xbox/X": "res://x.png"}
	equal(picker.button_textures, textures)
