extends "res://tests/support/stage.gd"


func marked(values := {}, parent: Node = self) -> Indicator3D:
	return add(with(with(Indicator3D.new(), {position = P}), values), parent)


func test_it_shows_whichever_entered_the_tree_first():
	var node = marked({text = "Guard"})
	equal(layer.get_indicator_count(), 1)
	var later = add(IndicatorLayer.new())
	await frames()
	for each in [layer, later]:
		equal(each.get_indicators(), [node.get_handle(each)])
		equal(node.get_handle(each).text, "Guard")
		near(node.get_handle(each).get_screen_position(), P_ON_SCREEN)


func test_its_properties_reach_its_markers():
	var node = marked()
	var values = {
		style = IndicatorStyle.new(),
		text = "Hi",
		icon = GradientTexture2D.new(),
		modulate = Color.RED,
		value = 0.5,
		priority = 3
	}
	with(node, values)
	for property in values:
		equal(node.get_handle(layer).get(property), values[property])


func test_layers_must_meet_the_cull_mask():
	var node = marked({layers = 2})
	layer.cull_mask = 1
	await frames()
	equal([layer.get_indicator_count(), node.get_handle(layer)], [0, null])
	node.layers = 3
	equal(layer.get_indicator_count(), 1)


func test_it_shows_only_in_its_own_world():
	var viewport = add(with(SubViewport.new(), {own_world_3d = true}))
	var inner = marked({}, viewport)
	var outer = marked()
	await frames()
	equal(layer.get_indicators(), [outer.get_handle(layer)])
	layer.camera = add(make_camera(), viewport)
	await frames()
	equal(layer.get_indicators(), [inner.get_handle(layer)])


func test_it_leaves_and_returns_with_its_scene_and_after_clear():
	var node = marked()
	var handle = node.get_handle(layer)
	remove_child(node)
	check(not handle.is_valid())
	add_child(node)
	layer.clear()
	equal(layer.get_indicator_count(), 0)
	await frames()
	equal(layer.get_indicator_count(), 1)
	node.free()
	equal(layer.get_indicator_count(), 0)


func test_box_modes_measure_the_parent_or_the_bounds_target():
	style.projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	var node = marked({position = Vector3(9, 9, 0)}, box_at(P))
	await frames()
	near(node.get_handle(layer).get_screen_position(), P_ON_SCREEN)
	node.bounds_target = box_at(Vector3(0, 0, -4))
	await frames()
	near(node.get_handle(layer).get_screen_position(), CENTRE)


func test_a_freed_bounds_target_gives_way_to_the_parent():
	style.projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	var node = marked({position = Vector3(9, 9, 0), bounds_target = box_at(Vector3(0, 0, -4))}, box_at(P))
	await frames()
	node.bounds_target.free()
	await frames()
	near(node.get_handle(layer).get_screen_position(), P_ON_SCREEN)


func test_a_handler_may_update_while_a_scene_enters_or_leaves():
	style.projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	var enemy = with(Node3D.new(), {position = P})
	var nodes = [add(Indicator3D.new(), enemy), add(Indicator3D.new(), enemy)]
	box_at(Vector3(-2, -1, 0), Vector3.ONE, enemy)
	for news in [layer.indicator_added, layer.indicator_removed]:
		news.connect(layer.advance.bind(0.0).unbind(1))
	# Unlike the layer's signals, these come while the mesh is out of the tree and a marker is on it.
	for moment in [nodes[1].tree_entered, nodes[1].tree_exiting]:
		moment.connect(layer.advance.bind(0.0))
	add(enemy)
	await frames()
	near(nodes[0].get_handle(layer).get_screen_position(), CENTRE)
	enemy.free()


func test_handlers_may_change_the_tree_that_it_enters_and_leaves():
	layer.auto_update = false
	var level = Node3D.new()
	var enemy = marked({}, level)
	var shadow = add(Node3D.new(), level)
	layer.indicator_added.connect(func(_handle): level.add_child(with(Node.new(), {name = "Alarm"})))
	layer.indicator_removed.connect(func(_handle): shadow.free())
	add(level)
	await frames()
	check(level.has_node("Alarm"))
	enemy.queue_free()
	await frames(2)
	equal(level.get_children().map(func(child): return child.name), [&"Alarm"])
