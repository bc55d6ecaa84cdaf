extends "res://tests/support/interaction_stage.gd"


func test_it_names_the_binding_on_the_device_last_used():
	equal(await prompt(), "[E] Open")
	open.action = bind(&"use", [a_button(JOY_BUTTON_Y), a_key(KEY_F), a_click()])
	equal(await prompt(), "[F] Open")
	tap_pad(JOY_BUTTON_A)
	equal(await prompt(), "[Y] Open")
	Events.move(Vector2(1, 0))
	equal(await prompt(), "[Y] Open", "a knock on the desk")
	Events.move(Vector2(20, 0))
	Events.axis(JOY_AXIS_LEFT_X, 0.1)
	equal(await prompt(), "[F] Open", "a worn stick")
	Events.touch(0, true)
	Events.touch(0, false)
	equal(await prompt(), "[Tap] Open")


func test_it_follows_a_rebinding():
	var cases = [
		[a_key(KEY_SPACE), "[Space] Open"],
		[a_key(KEY_BRACKETLEFT), "[[] Open"],
		[a_key(KEY_G, {ctrl_pressed = true}), "[Ctrl+G] Open"],
		[a_click(), "[Left Click] Open"],
		[a_trigger(), "[RT] Open"],
	]
	open.action = bind(&"use", [])
	equal(await prompt(), "Open")
	for case in cases:
		bind(&"use", [case[0]])
		equal(await prompt(), case[1])


func test_lines_come_in_the_order_of_their_nodes():
	var kick = offer(door, {text = "Kick", action = bind(&"kick", [a_key(KEY_F)])})
	equal(await prompt(), "[E] Open\n[F] Kick")
	door.move_child(kick, 0)
	picker.tip_format = "%s!"
	equal(await prompt(), "[F] Kick!\n[E] Open!")
	kick.enabled = false
	open.text = ""
	door.set_meta("focus_label", "Gate")
	equal(await prompt(), "[E] Gate!")


func test_text_is_translated_once_and_stays_text():
	translate_into_french({Open = "Ouvrir", Ouvrir = "twice", E = "Est", Space = "Espace"})
	equal(await prompt(), "[E] Ouvrir")
	open.action = bind(&"use", [a_key(KEY_SPACE)])
	open.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	equal(await prompt(), "[Espace] Open")
	open.text = "100% [b]%s {0} %d"
	equal(await prompt(), "[Espace] 100% [b]%s {0} %d")
