extends "res://tests/support/focus_stage.gd"

const Api = preload("res://tests/support/api.gd")
const ANY_THREAD = [
	"orbit",
	"zoom",
	"swap_shoulder",
	"add_shake",
	"add_shake_at",
	"add_kick",
	"add_profile",
	"set_profile_weight",
	"remove_profile",
	"has_profile",
	"is_blending",
	"is_resetting",
	"get_move_direction",
	"get_flat_basis",
	"get_pivot_position",
	"get_target_fade",
	"get_focused",
	"is_locked",
	"get_lock_point",
	"get_hold_progress",
	"remove",
]
const ENEMY = """extends Node3D
var plate = Indicator3D.new()
var health = 0
var misread = 0
func _init():
	add_child(plate)
	process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
func _process(_delta):
	health += 1
	plate.text = str(health)
	plate.priority = health % 5
	plate.layers = 1 + health % 2 * 2
	misread += int(plate.text != str(health) or OS.get_thread_caller_id() == OS.get_main_thread_id())
"""


func on_a_thread(act: Callable) -> Variant:
	var thread = Thread.new()
	thread.start(act)
	return thread.wait_to_finish()


func test_enemies_in_sub_thread_groups_write_to_their_own_nameplates():
	if skip_without_threads():
		return
	var script = script_of(ENEMY)
	var enemies = range(200).map(func(_index): return add(with(script.new(), {position = P})))
	await frames()
	var handles = enemies.map(func(enemy): return enemy.plate.get_handle(layer))
	var callers = {}
	handles[0].changed.connect(func(): callers[OS.get_thread_caller_id()] = true)
	for frame in 20:
		await frames()
		var wanted = [str(enemies[0].health), enemies[0].health % 5]
		check(handles.all(func(handle): return [handle.text, handle.priority] == wanted), "in the same frame")
	check(enemies.all(func(enemy): return enemy.misread == 0 and enemy.health > 20))
	equal(callers.keys(), [OS.get_main_thread_id()])


func test_a_worker_pool_moves_and_removes_markers_while_the_layer_updates():
	var handles = range(2000).map(func(_index): return layer.add_indicator_at(Vector3.FORWARD))
	for frame in 10:
		var move = func(index): handles[index].world_position = behind_pixel(index * 0.5, frame)
		var task = WorkerThreadPool.add_group_task(move, handles.size(), -1, true)
		await frames()
		WorkerThreadPool.wait_for_group_task_completion(task)
	await frames()
	for index in handles.size():
		near(handles[index].get_screen_position(), Vector2(index * 0.5, 9), 0.01)
	var end = func(index):
		if index % 2:
			handles[index].remove()
		else:
			handles[index].lifetime = 0.05
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(end, handles.size()))
	await frames()
	equal(layer.get_indicator_count(), 1000)
	await frames(4)
	equal(layer.get_indicator_count(), 0)


func test_threads_read_write_and_copy_everything_at_once():
	var objects = Api.classes().map(Api.create.bind(self)) + [style]
	var names = objects.map(func(object): return Api.properties(object.get_class()))
	var churn = func(_index):
		for index in objects.size():
			for property in names[index].filter(func(each): return each.name != "lifetime"):
				objects[index].set(property.name, objects[index].get(property.name))
		style.scale = randf_range(1.0, 2.0)
		style.duplicate()
	var handle = mark(P)
	var task = WorkerThreadPool.add_group_task(churn, 300, -1, true)
	while not WorkerThreadPool.is_group_task_completed(task):
		churn.call(0)
		await frames()
	WorkerThreadPool.wait_for_group_task_completion(task)
	await frames()
	near(handle.get_screen_rect().size.x, 24.0 * style.scale, 0.01)


func test_every_method_works_on_a_thread_or_is_refused_with_one_error():
	if skip_without_threads():
		return
	for type in Api.classes():
		var object = Api.create(type, self)
		for method in Api.methods(type):
			var arguments = method.args.map(func(each): return type_convert(null, each.type))
			if "profile" in method.name:
				arguments[0] = ShoulderChaseProfile.new()
			if not method.name in ANY_THREAD:
				expect_log("%s.%s: it was called from another thread" % [type, method.name])
			for again in 3:
				on_a_thread(object.callv.bind(method.name, arguments))
	expect_log("IndicatorHandle.lifetime: it was called from another thread")
	on_a_thread(mark(P).get_lifetime)
	await frames()


func test_a_refused_call_changes_nothing_and_many_handles_share_the_error():
	if skip_without_threads():
		return
	var handles = range(50).map(func(_index): return mark(P))
	expect_log("IndicatorLayer.clear")
	expect_log("IndicatorHandle.is_shown")
	on_a_thread(layer.clear)
	on_a_thread(handles.map.bind(func(handle): return handle.is_shown()))
	await frames()
	equal(layer.get_indicators(), handles)


func test_signals_that_a_thread_causes_come_on_the_main_thread():
	if skip_without_threads():
		return
	var chase = add(ShoulderChaseCamera.new(), node_at(Vector3.ZERO))
	at_angle(0.0)
	picker.lock()
	var callers = []
	for each in [chase.shoulder_changed, picker.lock_changed]:
		each.connect(func(_value): callers.append(OS.get_thread_caller_id()))
	on_a_thread(chase.swap_shoulder)
	on_a_thread(picker.set_enabled.bind(false))
	await frames()
	equal(callers, [OS.get_main_thread_id(), OS.get_main_thread_id()])
	equal([chase.shoulder, picker.is_locked()], [ShoulderChaseCamera.SHOULDER_LEFT, false])


func test_a_scene_that_has_left_the_tree_may_be_freed_on_a_thread():
	if skip_without_threads():
		return
	var level = add(Node3D.new())
	var inner = add(IndicatorLayer.new(), level)
	var node = add(with(Indicator3D.new(), {position = P, text = "Guard"}), level)
	add(FocusPicker.new(), level)
	add(ShoulderChaseCamera.new(), level)
	await frames()
	var handles = [inner.add_indicator_at(P), node.get_handle(layer)]
	remove_child(level)
	on_a_thread(func(): level.free())
	await frames()
	equal(handles.map(func(handle): return handle.is_valid()), [false, false])
	equal(layer.get_indicator_count(), 0)
