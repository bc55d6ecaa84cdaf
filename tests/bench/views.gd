extends "res://tests/bench/bench.gd"
## The same markers on the screen alone, and on a compass and a radar too.

const COUNT = 1000


func run():
	print("| 1,000 clamped markers | Screen alone | With a compass and a radar | Times as long | Target |")
	print("|---|---|---|---|---|")
	await _compare("Icons on Node3D targets", {})
	await _compare("Nameplates on Node3D targets", {show_icon = false, show_bar = true}, "Guard")
	await _compare("Icons at fixed positions", {}, "", true)


func _compare(work: String, style_values: Dictionary, text := "", is_fixed := false):
	var targets = make_targets(COUNT)
	var rivals = [make_layer(style_values), make_layer(style_values)]
	for layer in rivals:
		for target in targets:
			var handle = layer.add_indicator_at(target.position) if is_fixed else layer.add_indicator(target)
			handle.text = text
	for dial in [IndicatorCompass.new(), IndicatorRadar.new()]:
		dial.indicator_layer = rivals[1]
		rivals[1].add_child(dial)
	var times = await race(rivals, 12, 30)
	print(
		(
			"| %s | %.3f ms | %.3f ms | %.2f | At most 2 |"
			% [work, times[0] / 1000.0, times[1] / 1000.0, times[1] / times[0]]
		)
	)
	clear()
