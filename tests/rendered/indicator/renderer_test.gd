extends "res://tests/support/picture_stage.gd"
## Markers are on their pixel and in their colour, however the picture is rendered.

const ORANGE = Color8(230, 128, 26)
const BACKDROP = Rect2(0, 0, 20, 20)

var viewport: SubViewport


func before_each():
	super()
	with(style, {icon_size = Vector2(10, 10), icon_color = ORANGE})
	with(style, {show_bar = true, bar_size = Vector2(20, 8), bar_color = ORANGE})
	get_viewport().disable_3d = true


func after_each():
	get_viewport().disable_3d = false


func open_viewport(values: Dictionary):
	viewport = with(SubViewport.new(), {size = Vector2i(320, 180), own_world_3d = true})
	add(with(viewport, values)).render_target_update_mode = SubViewport.UPDATE_ALWAYS
	camera.reparent(viewport)
	layer.reparent(viewport, false)
	add(with(ColorRect.new(), {color = ORANGE, size = BACKDROP.size}), viewport)


## What this renderer offers. The others would only warn.
func settings() -> Array:
	var method = RenderingServer.get_current_rendering_method()
	var all = [{msaa_3d = Viewport.MSAA_4X}, {scaling_3d_scale = 0.5}, {use_hdr_2d = true}]
	if method != "gl_compatibility":
		all.append({msaa_2d = Viewport.MSAA_4X})
	if method == "forward_plus":
		all.append({use_taa = true})
		all.append({scaling_3d_mode = Viewport.SCALING_3D_MODE_FSR2, scaling_3d_scale = 0.67})
	return all


## A marker crosses the picture, and a crowd grows beside it so that the buffers do too.
func check_following(message: String):
	var handle = layer.add_indicator_at(P)
	for frame in 4:
		var x = 70 + frame * 50
		handle.world_position = Vector3((x - 160) / 90.0, 0, -1) * 10
		var image = await picture(viewport)
		var wanted = image.get_pixelv(BACKDROP.get_center())
		check(wanted.r > 0.7, "the backdrop is drawn")
		for pixel in [Vector2i(x - 5, 85), Vector2i(x + 4, 94), Vector2i(x, 101)]:
			near(image.get_pixelv(pixel), wanted, 0.01, "%s, frame %d at %s" % [message, frame, pixel])
		for pixel in [Vector2i(x - 6, 90), Vector2i(x + 5, 90), Vector2i(x - 50, 90)]:
			near(image.get_pixelv(pixel).r, 0.0, 0.01, "%s, frame %d at %s" % [message, frame, pixel])
		for i in 12 if frame == 1 else 0:
			layer.add_indicator_at(Vector3(0, 7, -10)).lifetime = 0.03
	handle.remove()


func test_with_each_setting_on_from_the_start():
	for values in settings():
		open_viewport(values)
		await check_following(str(values))
		viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED


func test_with_each_setting_switched_on_and_off_in_play():
	open_viewport({})
	layer.add_indicator_at(Vector3(0, -7, -10))
	await check_following("at first")
	for values in settings():
		var before = {}
		for key in values:
			before[key] = viewport.get(key)
		for each in [values, before]:
			with(viewport, each)
			await check_following(str(each))
