extends "res://tests/support/stage.gd"

const LIMIT = 250_000


func test_one_marker_over_the_limit_is_refused_and_the_rest_are_kept():
	layer.auto_update = false
	var first = layer.add_indicator_at(P)
	for i in LIMIT - 1:
		layer.add_indicator_at(P)
	expect_log("already has 250000 indicators")
	equal(
		[layer.add_indicator_at(P), layer.add_indicator_at(P), layer.get_indicator_count()],
		[null, null, LIMIT]
	)
	first.remove()
	check(layer.add_indicator_at(P) != null)


func test_a_label_of_a_million_characters_is_refused():
	var endless = "x".repeat(1_000_000)
	expect_log("IndicatorHandle.text: 1000000 characters is over the limit of 4096")
	var handle = mark(P, {text = "Guard"})
	handle.text = endless
	equal(handle.text, "Guard")
	expect_log("FocusPicker.focus_label: 1000000 characters")
	var chest = with(node_at(Vector3(0, 0, -2)), {name = "Chest"})
	chest.add_to_group(&"focusable")
	chest.set_meta("focus_label", endless)
	var picker = add(FocusPicker.new())
	await frames(3)
	equal(picker.get_tip().text, "Chest")


func test_a_pile_on_one_pixel_comes_to_rest_in_every_overlap_mode():
	var handles = range(5000).map(func(_index): return layer.add_indicator_at(P))
	for mode in [
		IndicatorStyle.OVERLAP_HIDE, IndicatorStyle.OVERLAP_CLUSTER, IndicatorStyle.OVERLAP_DISPLACE
	]:
		style.overlap_mode = mode
		await frames(20)
		var shown = handles.filter(func(handle): return handle.is_shown()).size()
		check(
			shown > 12 and shown < 50 if mode == IndicatorStyle.OVERLAP_DISPLACE else shown == 1, str(shown)
		)


func test_a_very_deep_actor():
	style.projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	var root = node_at(Vector3.ZERO)
	var leaf = root
	for i in 500:
		leaf = node_at(Vector3.ZERO, leaf)
	box_at(P, Vector3.ONE, leaf)
	near(mark(root).get_screen_position(), P_ON_SCREEN)
