extends "res://tests/support/stage.gd"
## A layer that is too small to be meant says so, once.

const SAVED_BY_THE_RELEASE = "res://tests/fixtures/layers_from_the_dialog_v1.tscn"


func sized(size: Vector2, parent: Node = self) -> IndicatorLayer:
	var made = IndicatorLayer.new()
	made.set_anchors_preset(Control.PRESET_TOP_LEFT)
	return add(with(made, {size = size}), parent)


func test_layers_that_the_released_editor_saved_get_one_warning_each_in_any_window():
	for size in [Vector2i(1280, 720), Vector2i(1920, 1080)]:
		get_window().size = size
		expect_log("IndicatorLayer.size: UnderCanvasLayer")
		expect_log("IndicatorLayer.size: UnderControl")
		var hud = add(load(SAVED_BY_THE_RELEASE).instantiate())
		await frames(30)
		hud.free()


func test_a_minimap_a_strip_and_a_tiny_viewport_do_not():
	var pixel_art = add(with(SubViewport.new(), {size = Vector2i(320, 180)}))
	var layers = [
		sized(Vector2(64, 64)),
		sized(Vector2(400, 32)),
		sized(Vector2(40, 40), pixel_art),
		add(IndicatorLayer.new(), add(with(SubViewport.new(), {size = Vector2i(32, 32)}))),
		add(IndicatorLayer.new(), add(with(MarginContainer.new(), {size = Vector2(200, 200)}))),
		with(sized(Vector2.ZERO), {visible = false}),
	]
	await frames(10)
	equal(layers[4].size, Vector2(200, 200))


func test_a_layer_that_a_script_put_under_a_control_fills_it_once_saved():
	var panel = add(with(Control.new(), {size = Vector2(500, 300)}))
	add(IndicatorLayer.new(), panel)
	equal(add(scene_of(panel).instantiate()).get_child(0).size, Vector2(500, 300))
