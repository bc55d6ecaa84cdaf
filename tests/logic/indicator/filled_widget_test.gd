extends "res://tests/support/stage.gd"
## Widgets with no script, which are filled by their nodes' unique names.

const BOSS = preload("res://addons/sightline/presets/boss.tres")


func use_widget(types: Dictionary, root := VBoxContainer.new()):
	var nodes = []
	for title in types:
		nodes.append(add(with(ClassDB.instantiate(types[title]), {name = title}), root))
		with(nodes[-1], {owner = root, unique_name_in_owner = true})
	style.widget_scene = scene_of(root)


func part(handle: IndicatorHandle, title: String) -> Node:
	layer.advance(0.0)
	return handle.get_widget().get_node("%" + title)


func test_each_name_gets_its_part_of_the_marker():
	use_widget({Text = "Label", Distance = "Label", Value = "ProgressBar", Icon = "TextureRect"})
	with(style, {icon = GradientTexture2D.new(), distance_format = "%d paces"})
	var handle = mark(Vector3(0, 0, -12), {text = "Ogre", value = 0.25})
	equal([part(handle, "Text").text, part(handle, "Distance").text], ["Ogre", "12 paces"])
	equal([part(handle, "Value").value, part(handle, "Icon").texture], [25.0, style.icon])
	with(handle, {text = "Troll", value = 0.5, icon = GradientTexture1D.new(), text_color = Color.RED})
	camera.position.z = 8
	equal([part(handle, "Text").text, part(handle, "Distance").text], ["Troll", "20 paces"])
	equal([part(handle, "Value").value, part(handle, "Icon").texture], [50.0, handle.icon])
	equal(part(handle, "Text").get_theme_color("font_color"), Color.RED)


func test_data_goes_by_type_and_is_gone_for_the_next_marker():
	use_widget({elite = "ColorRect", badge = "TextureRect", mana = "ProgressBar", level = "Label"})
	var data = {elite = false, badge = GradientTexture2D.new(), mana = 30, level = 12.0, unused = []}
	var handle = mark(P, {data = data})
	var read = func(of): return [part(of, "elite").visible, part(of, "badge").texture, part(of, "mana").value]
	equal(read.call(handle), [false, data.badge, 30.0])
	equal(part(handle, "level").text, "12")
	var widget = handle.get_widget()
	handle.remove()
	layer.advance(1.0)
	var next = mark(P)
	equal(next.get_widget(), widget)
	equal(read.call(next), [true, null, 0.0])
	equal(part(next, "level").text, "")


func test_the_trail_waits_and_then_drains():
	var handle = mark(P, {style = BOSS, value = 0.9})
	near(part(handle, "Trail").ratio, 0.9, 0.001, "the first value is no loss")
	handle.value = 0.4
	await frames(25)
	near(Vector2(part(handle, "Value").ratio, part(handle, "Trail").ratio), Vector2(0.4, 0.9))
	await frames(20)
	check(part(handle, "Trail").ratio > 0.45 and part(handle, "Trail").ratio < 0.85)
	await frames(45)
	near(part(handle, "Trail").ratio, 0.4)
	handle.value = 0.7
	near(part(handle, "Trail").ratio, 0.7)


func test_a_players_name_stays_as_it_is():
	translate_into_french({Guard = "Garde"})
	use_widget({Text = "RichTextLabel", guild = "RichTextLabel"})
	var root = style.widget_scene.instantiate()
	for label in root.get_children():
		label.bbcode_enabled = true
	style.widget_scene = scene_of(root)
	var handle = mark(P, {text = "[b]Ann[/b]", data = {guild = "[img]x[/img]"}, auto_translate = false})
	equal(part(handle, "Text").get_parsed_text(), "[b]Ann[/b]")
	equal(part(handle, "guild").get_parsed_text(), "[img]x[/img]")
	with(handle, {text = "Guard", data = {guild = "Guard"}})
	equal(
		[part(handle, "Text").get_parsed_text(), part(handle, "guild").get_parsed_text()], ["Guard", "Guard"]
	)
	handle.auto_translate = true
	equal(
		[part(handle, "Text").get_parsed_text(), part(handle, "guild").get_parsed_text()], ["Garde", "Garde"]
	)


func test_hundreds_of_combining_marks_do_not_hang_a_label():
	var heaped = "Z" + "\u0301".repeat(600) + "ed"
	var handle = mark(P, {style = BOSS, text = heaped, data = {level = heaped}})
	await frames(2)
	for title in ["Text", "level"]:
		var label = part(handle, title)
		check(
			label.text.begins_with("Z\u0301") and label.text.ends_with("ed") and label.get_line_count() == 1
		)
	equal(handle.text, heaped)


func test_a_widget_with_its_own_hook_is_left_alone():
	var root = VBoxContainer.new()
	root.set_script(script_of("extends VBoxContainer\nfunc _indicator_bound(_marker):\n\tpass"))
	use_widget({Text = "Label"}, root)
	equal(part(mark(P, {text = "Ogre"}), "Text").text, "")


func test_a_part_that_is_freed_or_frees_its_marker_does_no_harm():
	use_widget({Text = "Label", Value = "ProgressBar", Trail = "ProgressBar"})
	var handle = mark(P, {text = "Ogre"})
	part(handle, "Text").free()
	handle.text = "Troll"
	part(handle, "Value").value_changed.connect(func(_value): layer.clear(), CONNECT_ONE_SHOT)
	handle.value = 0.1
	layer.advance(STEP)
	equal(layer.get_indicator_count(), 0)
	equal(part(mark(P, {value = 0.6}), "Trail").value, 60.0)
