extends "res://tests/support/focus_stage.gd"

## Each is a start and what repeats after it, to make one cluster of glyphs or something near one.
const PILES = {
	accents = ["a", "\u0301"],
	bare_accents = ["", "\u0301\u0323"],
	joined_emoji = ["", "👩\u200d"],
	skin_tones = ["👍", "🏽"],
	selectors = ["a", "\ufe0f"],
	jamo = ["", "\u1100"],
	thai = ["\u0e01", "\u0e49"],
	devanagari = ["", "\u0915\u094d"],
	kannada = ["", "\u0c95\u0ccd"],
	khmer = ["\u1780", "\u17d2\u1780"],
	myanmar = ["\u1000", "\u1039\u1000"],
	tibetan = ["\u0f40", "\u0f90"],
	arabic = ["\u0628", "\u0651"],
	joiners = ["a", "\u200d"],
	nested_directions = ["", "\u2067a\u2066\u05d0"],
}


func pile(kind: String, length: int) -> String:
	var tail = {devanagari = "\u0915\u093f", kannada = "\u0c95\u0cc6", khmer = "\u17c1", myanmar = "\u1031"}
	var repeats = floori(length / float(PILES[kind][1].length()))
	return PILES[kind][0] + PILES[kind][1].repeat(repeats) + tail.get(kind, "")


func test_no_pile_of_characters_hangs_a_marker():
	for kind in PILES:
		for length in [255, 256, 510, 512, 4000]:
			var text = pile(kind, length)
			var handle = mark(P, {text = text})
			check(handle.is_shown() and handle.get_screen_rect().size.y > 30, kind)
			equal(handle.text, text, "it is kept as it was given")
			handle.remove()


func test_nor_a_tip_a_format_or_a_translation():
	var text = pile("accents", 400)
	with(style, {show_distance = true, distance_format = text + "%d"})
	translate_into_french({Guard = text.repeat(500)})
	check(mark(P, {text = "Guard"}).is_shown())
	at_angle(0.0, 2.0, {focus_label = text})
	picker.tip_format = text + "%s%%".repeat(900)
	await frames(2)
	check(picker.get_tip().is_shown())
	add(with(Label.new(), {text = picker.get_tip().text})).get_minimum_size()


func test_a_handle_that_does_not_translate_keeps_its_text():
	var handle = mark(P, {text = "Exit"})
	var plain = handle.get_screen_rect().size.x
	translate_into_french({Exit = "Sortie de secours"})
	for translates in [true, false, true]:
		handle.auto_translate = translates
		await frames()
		equal(handle.get_screen_rect().size.x > plain, translates)


func test_a_node_that_does_not_translate_keeps_its_text():
	var width = func(handle): return handle.get_screen_rect().size.x
	var plain = width.call(mark(P, {text = "Exit"}))
	translate_into_french({Exit = "Sortie de secours"})
	var player = node_at(P)
	var node = add(with(Indicator3D.new(), {text = "Exit"}), player)
	var modes = [
		[node, AUTO_TRANSLATE_MODE_INHERIT, true],
		[player, AUTO_TRANSLATE_MODE_DISABLED, false],
		[node, AUTO_TRANSLATE_MODE_ALWAYS, true],
		[layer, AUTO_TRANSLATE_MODE_DISABLED, false],
		[layer, AUTO_TRANSLATE_MODE_INHERIT, true],
		[node, AUTO_TRANSLATE_MODE_DISABLED, false],
	]
	for case in modes:
		case[0].auto_translate_mode = case[1]
		await frames()
		equal(width.call(node.get_handle(layer)) > plain, case[2], str(case))
	var copy = add(node.duplicate(), player)
	await frames()
	equal(width.call(copy.get_handle(layer)), plain)


func test_nor_is_its_name_translated_in_a_tip():
	translate_into_french({"Exit": "Sortie", "Use %s": "Utiliser %s"})
	picker.tip_format = "Use %s"
	var door = at_angle(0.0, 2.0, {focus_label = "Exit"})
	await frames()
	equal(picker.get_tip().text, "Utiliser Sortie")
	door.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	await frames()
	equal(picker.get_tip().text, "Utiliser Exit")
