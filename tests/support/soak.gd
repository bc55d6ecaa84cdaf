extends "res://tests/support/stage.gd"
## Markers, widgets, styles and targets come and go, and nothing must pile up.

const POPULATION = 24


func soak(frame_count: int, counters: Dictionary):
	var chase = add(with(ShoulderChaseCamera.new(), {current = true}), node_at(Vector3.ZERO))
	var picker = add(FocusPicker.new())
	var widget = scene_of(Button.new())
	var looks = [
		{show_bar = true, show_distance = true, overlap_mode = IndicatorStyle.OVERLAP_CLUSTER},
		{widget_scene = widget, clamp_to_screen = true, occlusion_enabled = true},
		{projection_mode = IndicatorStyle.PROJECTION_ACTOR_SCREEN_BOUNDING_BOX, show_frame = true},
	]
	var targets = []
	var samples = []
	for frame in frame_count:
		chase.orbit(Vector2(TAU / 120, 0))
		if frame % 5 == 0:
			var target = box_at(Vector3.FORWARD.rotated(Vector3.UP, frame * TAU / 40) * 3)
			target.add_to_group(&"focusable")
			var values = {
				style = with(IndicatorStyle.new(), looks[frame % 3]),
				text = str(frame % 600),
				priority = frame
			}
			add(with(Indicator3D.new(), values), target)
			with(layer.add_indicator_at(target.position), {lifetime = 0.5, icon = GradientTexture1D.new()})
			targets.append(target)
			if targets.size() > POPULATION:
				targets.pop_front().free()
		if frame % 120 == 0:
			picker.lock()
		elif frame % 120 == 60:
			picker.unlock()
		await get_tree().process_frame
		# The whole pattern repeats every 600 frames, so these samples are of the same moment.
		if frame % 600 == 599:
			samples.append(counters.keys().map(func(counter): return counter.call()))
	var settled = samples[ceili(samples.size() / 3.0)]
	for index in counters.size():
		var allowance = counters.values()[index]
		check(
			samples.back()[index] <= settled[index] + allowance,
			"counter %d: %s, then %s" % [index, settled, samples.back()]
		)
