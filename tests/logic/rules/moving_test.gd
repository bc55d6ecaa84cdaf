extends "res://tests/support/stage.gd"
## A node that is back in the tree by the end of the frame has lost nothing.

const Events = preload("res://tests/logic/camera/events.gd")
const MOVER = "extends Node\nsignal processing\nfunc _process(_delta): processing.emit()"

var player: CharacterBody3D
var picker: FocusPicker
var enemy: Node3D
var plate: Indicator3D
var homes: Array


func before_each():
	homes = [node_at(Vector3.ZERO), node_at(Vector3(4, 0, 2))]
	homes[1].rotation.y = 0.7
	player = add(CharacterBody3D.new(), homes[0])
	camera = add(with(ShoulderChaseCamera.new(), {reset_mode = ShoulderChaseCamera.RESET_OFF}), player)
	picker = add(with(FocusPicker.new(), {lock_distance = 20.0}), player)
	style = with(IndicatorStyle.new(), {widget_scene = scene_of(Label.new())})
	layer = add(with(IndicatorLayer.new(), {default_style = style}), add(CanvasLayer.new(), player))
	enemy = box_at(Vector3(1, 1, -8), Vector3.ONE, homes[0])
	enemy.add_to_group(&"focusable")
	plate = add(Indicator3D.new(), enemy)
	layer.add_indicator(enemy)
	await frames()
	check(picker.lock())
	await frames(20)


func snapshot() -> Array:
	var of_handle = func(handle):
		var widget = handle.get_widget()
		return [handle, handle.is_shown(), handle.scale, widget, widget.modulate.a if widget else 0.0]
	var of_picker = [picker.is_locked(), picker.get_focused(), picker.get_tip()]
	return layer.get_indicators().map(of_handle) + of_picker + [plate.get_handle(layer)]


func record_everything() -> Array:
	var signals = [layer.indicator_added, layer.indicator_removed, picker.focus_changed, picker.lock_changed]
	for handle in layer.get_indicators():
		signals += [handle.removed, handle.shown_changed, handle.clamped_changed, handle.changed]
	var heard = []
	for each in signals:
		each.connect(func(_a = null, _b = null): heard.append(each.get_name()))
	return heard


func test_reparenting_anything_changes_nothing():
	plate.get_handle(layer).scale = 2.0
	var before = snapshot()
	var heard = record_everything()
	for node in [enemy, player, plate, picker, layer.get_parent()]:
		var home = node.get_parent()
		for parent in [homes[1], home]:
			node.reparent(parent)
			equal(snapshot(), before, "at once, " + node.get_class())
			await frames(2)
			equal(snapshot(), before, node.get_class())
	equal(heard, [])


func test_a_node_that_is_out_during_the_update_and_back_by_a_deferred_call():
	var before = snapshot()
	var heard = record_everything()
	var mover = add(script_of(MOVER).new())
	for node in [enemy, player, plate, picker, camera, layer]:
		await mover.processing
		var home = node.get_parent()
		home.remove_child(node)
		home.add_child.call_deferred(node)
		await frames()
		equal(snapshot(), before, node.get_class())
	equal(heard, [])


func test_while_out_of_the_tree_it_answers_as_gone():
	var before = snapshot()
	var handle = plate.get_handle(layer)
	var tip = picker.get_tip()
	enemy.remove_child(plate)
	player.remove_child(picker)
	equal([handle.is_valid(), handle.is_shown(), plate.get_handle(layer)], [false, false, null])
	equal([picker.is_locked(), picker.get_focused(), picker.get_tip()], [false, null, null])
	equal([tip.is_valid(), layer.get_indicator_count(), layer.get_indicators().size()], [false, 1, 1])
	plate.text = "Written meanwhile"
	enemy.add_child(plate)
	player.add_child(picker)
	equal(snapshot(), before)
	equal(handle.text, "Written meanwhile")


func test_a_node_that_stays_out_has_left():
	var handle = plate.get_handle(layer)
	var removals = record(handle.removed)
	var locks = record(picker.lock_changed)
	enemy.remove_child(plate)
	player.remove_child(picker)
	await frames()
	equal([removals, locks], [[[]], [[null]]])
	enemy.add_child(plate)
	player.add_child(picker)
	check(not handle.is_valid() and plate.get_handle(layer).is_valid() and not picker.is_locked())


func test_a_marker_measures_its_new_parent_and_leaves_a_world_that_it_is_moved_out_of():
	style.projection_mode = IndicatorStyle.PROJECTION_ACTOR_BOUNDING_BOX
	var handle = plate.get_handle(layer)
	plate.reparent(box_at(P))
	await frames()
	near(handle.get_screen_position(), camera.unproject_position(P), 0.01)
	plate.reparent(add(with(SubViewport.new(), {own_world_3d = true})))
	await frames()
	check(not handle.is_valid())


func test_the_camera_keeps_its_pointer_its_zoom_and_its_easing():
	picker.unlock()
	Events.click()
	with(camera, {aiming = true, horizontal_half_life = 1.0})
	await frames(20)
	player.position.x += 1.0
	await frames()
	var before = [camera.global_position, camera.fov]
	player.reparent(homes[1])
	near(camera.global_position, before[0])
	equal(camera.fov, before[1])
	await frames()
	near(camera.global_position, before[0], 0.02)
	Events.move(Vector2(100, 0))
	near(camera.yaw, -0.2 * camera.aim_sensitivity_scale)


func test_freeing_a_picker_lets_go_at_once_even_from_a_handler():
	picker.lock_changed.connect(camera.set_lock_on_target)
	camera.lock_on_target = enemy
	picker.free()
	equal([camera.lock_on_target, layer.get_indicator_count()], [null, 2])
	picker = add(with(FocusPicker.new(), {lock_distance = 20.0}), player)
	picker.lock_changed.connect(camera.set_lock_on_target)
	check(picker.lock() and camera.lock_on_target == enemy)
	var handle = layer.add_indicator_at(P)
	handle.removed.connect(func(): picker.free())
	handle.remove()
	equal(camera.lock_on_target, null)


func test_a_handler_of_a_leaving_picker_may_free_its_siblings():
	for leave in ["free", "queue_free", "remove_child"]:
		var holder = add(Node.new())
		var siblings = [add(Node.new(), holder)]
		var leaving = add(with(FocusPicker.new(), {lock_distance = 20.0}), holder)
		siblings.append(add(Node.new(), holder))
		check(leaving.lock())
		var heard = record(leaving.lock_changed)
		leaving.lock_changed.connect(
			func(_target):
				for sibling in siblings.filter(func(node): return is_instance_valid(node)):
					sibling.free()
		)
		if leave == "remove_child":
			remove_child(holder)
		elif leave == "free":
			holder.free()
		else:
			holder.queue_free()
		await frames(2)
		equal(heard, [[null]], leave)
		check(not siblings.any(func(node): return is_instance_valid(node)), leave)
		if is_instance_valid(holder):
			holder.free()


func test_a_running_scene_that_is_saved_and_loaded_gains_no_nodes():
	var level = homes[0]
	layer.reparent(add(Control.new(), level), false)
	layer.get_parent().set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	picker.enabled = false
	layer.clear()
	await frames(20)
	var count = func(): return level_nodes(get_child(-1)).size()
	move_child(level, -1)
	var before = count.call()
	for again in 3:
		level = add(scene_of(level).instantiate())
		await frames(20)
		equal(count.call(), before)
		equal(level.find_children("*", "Label", true, false).size(), 1)
		equal(level.find_children("*", "IndicatorLayer", true, false)[0].size, Vector2(1280, 720))


func level_nodes(level: Node) -> Array:
	return level.find_children("*", "", true, false)


func test_a_picker_that_is_freed_with_its_scene_tells_of_it_while_the_rest_is_there():
	var later_sibling = add(Node.new(), player).get_instance_id()
	var found = []
	picker.focus_changed.connect(func(_now, _before): found.append(is_instance_id_valid(later_sibling)))
	homes[0].free()
	equal(found, [true])
