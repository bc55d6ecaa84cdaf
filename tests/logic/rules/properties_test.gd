extends "res://tests/support/stage.gd"
## The rules that hold for every property and node.

const Api = preload("res://tests/support/api.gd")
const NUMBERS = [TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3, TYPE_COLOR, TYPE_RECT2]
const SELFISH = """extends %s
func _enter_tree(): pass
func _exit_tree(): pass
func _ready():
	set_process(false)
	set_physics_process(false)
func _process(_delta): pass
func _physics_process(_delta): pass
func _input(_event): pass
func _unhandled_input(_event): pass
func _notification(_what): pass
func _draw(): pass
"""


func filled(type: int, number: float) -> Variant:
	var values = [
		number, Vector2(1, number), Vector3(1, 1, number), Color(1, 1, 1, number), Rect2(0, 0, 1, number)
	]
	return values[NUMBERS.find(type)]


func test_nan_and_infinity_are_refused_with_one_error_until_a_good_value_is_set():
	for type in Api.classes():
		var object = Api.create(type, self)
		for property in Api.properties(type).filter(func(each): return each.type in NUMBERS):
			var before = object.get(property.name)
			for _round in 2:
				expect_log("%s.%s: " % [type, property.name])
				for number in [NAN, INF, -INF]:
					object.set(property.name, filled(property.type, number))
				equal(object.get(property.name), before, property.name)
				object.set(property.name, before)


func test_values_out_of_range_are_clamped_and_headings_wrap():
	var chase = add(ShoulderChaseCamera.new())
	var cases = [
		[mark(P), "value", 7.0, 1.0],
		[style, "occluded_alpha", -1.0, 0.0],
		[style, "icon_size", Vector2(-5, 5), Vector2(0, 5)],
		[style, "projection_mode", 99, 4],
		[layer, "max_shown", -3, 0],
		[layer, "cull_mask", -1, 0xFFFFFFFF],
		[style, "distance_unit", 0.0, 0.001],
		[style, "long_distance_unit", 0.0, 0.001],
		[style, "age_time", 0.0, 0.001],
		[add(IndicatorCompass.new()), "span", 0.0, deg_to_rad(1)],
		[add(IndicatorRadar.new()), "world_radius", 0.0, 0.01],
		[add(IndicatorRing.new()), "radius", 0.0, 1.0],
		[chase, "distance", -1e300, 0.0],
		[chase, "reset_north", deg_to_rad(270), deg_to_rad(-90)],
		[add(FocusPicker.new()), "max_angle", 99.0, PI],
	]
	for case in cases:
		case[0].set(case[1], case[2])
		near(case[0].get(case[1]), case[3], 1e-5, case[1])


func test_every_property_has_accessors():
	for type in Api.classes():
		var object = Api.create(type, self)
		for property in Api.properties(type):
			object.call("set_" + property.name, object.call("get_" + property.name))
			equal(object.call("get_" + property.name), object.get(property.name))


func test_a_freed_node_reads_as_null_and_may_be_assigned():
	for type in Api.classes():
		var object = Api.create(type, self)
		for property in Api.properties(type):
			if property.type == TYPE_OBJECT and ClassDB.is_parent_class(property.class_name, "Node"):
				var node = add(ClassDB.instantiate(property.class_name))
				object.set(property.name, node)
				equal(object.get(property.name), node)
				node.free()
				equal(object.get(property.name), null)
				object.set(property.name, node)
				await frames()


func test_a_games_script_may_define_any_virtual():
	layer.free()
	var made = func(type): return script_of(SELFISH % type).new()
	layer = add(made.call("IndicatorLayer"))
	var chase = add(made.call("ShoulderChaseCamera"), node_at(Vector3.ZERO))
	with(chase, {pitch = 0.0, current = true, mouse_look = ShoulderChaseCamera.MOUSE_LOOK_DRAG})
	var picker = add(made.call("FocusPicker"))
	var marker = add(with(made.call("Indicator3D"), {position = Vector3(0.8, 1.5, -2)}))
	marker.add_to_group(&"focusable")
	await frames()
	get_viewport().push_input(
		with(InputEventMouseButton.new(), {button_index = MOUSE_BUTTON_WHEEL_UP, pressed = true})
	)
	await frames(15)
	near(chase.global_position, Vector3(0.8, 1.5, 4.5))
	equal(picker.get_focused(), marker)
	near(marker.get_handle(layer).get_screen_position(), CENTRE, 0.01)


func test_the_camera_moves_before_the_layer_draws_and_priorities_can_be_changed():
	var chase = add(with(ShoulderChaseCamera.new(), {current = true}), node_at(Vector3.ZERO))
	var handle = mark(P)
	var lag = func(): return handle.get_screen_position().distance_to(chase.unproject_position(P))
	chase.orbit(Vector2(0.1, 0))
	await frames()
	near(lag.call(), 0.0, 0.01)
	layer.process_priority = 0
	await frames()
	chase.orbit(Vector2(0.1, 0))
	await frames()
	check(lag.call() > 10.0)


func test_a_duplicate_works_alone():
	mark(P)
	var copy = add(layer.duplicate())
	var handle = with(copy.add_indicator_at(P), {lifetime = 1.0})
	await frames(6)
	equal(copy.get_indicator_count(), 1)
	near(handle.lifetime, 0.9, 0.001, "it is updated once in each frame")


func test_a_script_may_free_a_node_in_the_middle_of_its_update():
	var picker = add(FocusPicker.new())
	node_at(Vector3(0, 0, -2)).add_to_group(&"focusable")
	var picker_id = picker.get_instance_id()
	picker.filter = func(_node):
		instance_from_id(picker_id).free()
		return true
	var doomed = add(IndicatorLayer.new())
	var handle = doomed.add_indicator_at(P)
	handle.shown_changed.connect(func(_shown): doomed.free())
	await frames(3)
	check(not is_instance_valid(picker) and not is_instance_valid(doomed) and not handle.is_valid())


func test_scenes_load_and_instantiate_on_other_threads():
	if skip_without_threads():
		return
	var path = "res://tests/fixtures/every_property_v1.tscn"
	allow_log("there is no action")
	ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE_DEEP)
	var scene = ResourceLoader.load_threaded_get(path)
	var threads = range(4).map(func(_index): return Thread.new())
	for thread in threads:
		thread.start(func(): return range(10).map(func(_index): return scene.instantiate()))
	await frames(3)
	for thread in threads:
		for root in thread.wait_to_finish():
			add(root).get_node("Indicator3D").layers = 1
	await frames(3)
	equal(layer.get_indicator_count(), 40)


func test_a_node_that_was_replaced_and_put_back_works():
	var stand_in = Control.new()
	layer.replace_by(stand_in)
	await frames()
	stand_in.replace_by(layer)
	stand_in.free()
	style.widget_scene = scene_of(Control.new())
	var handle = layer.add_indicator_at(P)
	await frames(2)
	check(handle.get_widget().is_inside_tree())
