extends "res://tests/support/focus_stage.gd"
## No handler runs inside another, whatever it does.

var depth = 0
var deepest = 0


## `act`, as a handler that takes `arguments` and notes how deep it runs.
func measured(act: Callable, arguments := 0) -> Callable:
	var handler = func():
		depth += 1
		deepest = maxi(deepest, depth)
		act.call()
		depth -= 1
	return handler.unbind(arguments) if arguments else handler


func test_a_chain_of_a_hundred_thousand_removals_across_two_layers():
	var layers = [layer, add(IndicatorLayer.new())]
	var handles = range(100_000).map(func(index): return layers[index % 2].add_indicator_at(P))
	for index in handles.size() - 1:
		handles[index].removed.connect(measured(handles[index + 1].remove))
	handles[0].remove()
	equal([layers[0].get_indicator_count(), layers[1].get_indicator_count(), deepest], [0, 0, 1])


func test_linked_markers_whose_targets_are_freed_together():
	var wave = node_at(Vector3.ZERO)
	for i in 10_000:
		layer.add_indicator(node_at(P, wave)).removed.connect(layer.add_indicator_at(P).remove)
	wave.queue_free()
	await frames(2)
	equal(layer.get_indicator_count(), 0)


func test_handlers_that_each_add_a_marker_run_one_after_another():
	for i in 3000:
		with(layer.add_indicator_at(P), {lifetime = 0.05}).removed.connect(
			measured(layer.add_indicator_at.bind(P))
		)
	var added = record(layer.indicator_added)
	await frames(5)
	equal([added.size(), layer.get_indicator_count(), deepest], [3000, 3000, 1])


func test_a_chain_of_changes():
	var handles = range(5000).map(func(_index): return layer.add_indicator_at(P))
	for index in handles.size() - 1:
		handles[index].changed.connect(measured(handles[index + 1].set_value.bind(0.5)))
	handles[0].value = 0.5
	equal([handles[-1].value, deepest], [0.5, 1])


func test_the_three_nodes_share_the_queue_and_it_keeps_its_order():
	var chase = add(ShoulderChaseCamera.new(), node_at(Vector3.ZERO))
	at_angle(0.0)
	var heard = []
	var handle = mark(P)
	handle.removed.connect(measured(func(): heard.append(picker.lock())))
	picker.lock_changed.connect(measured(chase.swap_shoulder, 1))
	chase.shoulder_changed.connect(measured(chase.reset_now, 1))
	chase.reset_started.connect(measured(heard.append.bind("reset"), 1))
	layer.indicator_removed.connect(measured(heard.append.bind("layer"), 1))
	chase.yaw = 0.3
	handle.remove()
	equal([heard, deepest], [[true, "layer", "reset"], 1])


func test_writing_to_a_new_node_does_not_tell_of_it_while_its_scene_is_entering():
	var level = Node3D.new()
	add(script_of("extends Indicator3D\nfunc _ready(): text = 'Guard'").new(), level)
	layer.indicator_added.connect(func(_handle): level.add_child(Node.new()))
	add(level)
	await frames()
	equal(level.get_child_count(), 2)
