extends "res://tests/support/picture_stage.gd"
## Baking, and a north-up radar that covers (0, 0) to (400, 400) with 10 px to a metre.

const AREA = Rect2i(0, 0, 400, 400)

var radar: IndicatorRadar


func before_each():
	super()
	style.views = IndicatorStyle.VIEW_RADAR
	camera.cull_mask = 0
	camera.position.y = 1.5
	radar = add(with(IndicatorRadar.new(), {size = AREA.size, world_radius = 20.0, rotates = false}))
	for item in ["line_color", "accent_color", "font_color"]:
		radar.add_theme_color_override(item, Color(0, 0, 0, 0))


func painted(color: Color, place: Vector3, size: Vector3, parent: Node = self) -> MeshInstance3D:
	var material = with(StandardMaterial3D.new(), {albedo_color = color})
	return with(box_at(place, size, parent), {material_override = material})


func baked(values: Dictionary) -> IndicatorMap3D:
	var map = add(with(with(IndicatorMap3D.new(), {resolution = 400, size = Vector3(40, 4, 40)}), values))
	map.bake()
	await map.baked
	return map


func test_a_bake_has_the_floor_and_its_walls_and_no_roof_fog_or_character():
	var fog = {fog_enabled = true, fog_density = 1.0, fog_light_color = Color.BLUE}
	add(with(WorldEnvironment.new(), {environment = with(Environment.new(), fog)}))
	painted(Color.RED, Vector3(5, -0.5, -3), Vector3(20, 1, 10))
	painted(Color.BLUE, Vector3(0, 3, 0), Vector3(30, 0.2, 30))
	painted(Color.WHITE, Vector3(10, 1.5, -3), Vector3(1, 3, 4))
	painted(Color.GREEN, Vector3(-10, 0, 5), Vector3(2, 1, 2))
	with(painted(Color.BLUE, Vector3(0, 0, 7), Vector3.ONE), {layers = 2})
	var figure = painted(Color.BLUE, Vector3(0, 0.5, -3), Vector3.ONE, add(CharacterBody3D.new()))
	var map = await baked({size = Vector3(40, 4, 20), cull_mask = 1})
	var image = map.texture.get_image()
	image.clear_mipmaps()
	equal(image.get_size(), Vector2i(400, 200))
	near(extent(image, RED), Rect2(150, 20, 200, 100), 1.0)
	near(extent(image, GREEN), Rect2(90, 140, 20, 20), 1.0)
	check(not extent(image, BLUE).has_area())
	near(image.get_pixel(200, 70), Color.RED, 0.03)
	check(image.get_pixel(300, 70).v < 0.3 and image.get_pixel(300, 70).a > 0.9, "a dark wall")
	equal(image.get_pixel(5, 5).a, 0.0)
	near(extent(await picture(), GREEN, AREA), Rect2(90, 240, 20, 20), 1.5, "on the radar")
	with(camera, {cull_mask = 1, position = figure.position + Vector3.BACK * 2})
	figure.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	near((await picture()).get_pixelv(CENTRE), Color.BLUE, 0.03, "the character is back")


func test_a_turned_map_is_where_its_level_is():
	painted(Color.GREEN, Vector3(8, 0, -6), Vector3(4, 1, 2))
	await baked({position = Vector3(3, 0, 1), rotation = Vector3(0, 0.7, 0)})
	near(extent(await picture(), GREEN, AREA), Rect2(260, 130, 40, 20), 2.0)


func test_the_radar_shows_the_smallest_box_that_it_is_in():
	var colors = [Color.RED, Color.GREEN, Color.BLUE]
	var boxes = [[0, Vector3(90, 40, 90)], [2, Vector3(40, 4, 40)], [6, Vector3(40, 4, 40)]]
	for index in 3:
		var texture = ImageTexture.create_from_image(flat_image(colors[index]))
		var values = {position = Vector3.UP * boxes[index][0], size = boxes[index][1], texture = texture}
		add(with(IndicatorMap3D.new(), values))
	for step in [[1.5, GREEN], [5.5, BLUE], [12.0, RED], [30.0, RED], [-30.0, -1]]:
		camera.position.y = step[0]
		var seen = (await picture()).get_pixel(100, 250)
		for channel in 3:
			equal(seen[channel] > 0.5, channel == step[1], str(step))
	camera.position.y = 1.5
	radar.center = node_at(Vector3(0, 5.5, 0))
	near((await picture()).get_pixel(100, 250), Color.BLUE, 0.03, "the centre's floor")
	radar.center.position = Vector3(25, 30, 0)
	near((await picture()).get_pixel(100, 250), Color.GREEN, 0.03, "panned off every box")
	radar.map_texture = white
	near((await picture()).get_pixel(100, 250), Color.WHITE, 0.03, "its own picture comes first")


func test_the_players_arrow_is_where_they_are_on_a_panned_map():
	radar.add_theme_color_override("accent_color", Color.GREEN)
	radar.center = node_at(Vector3(10, 0, -5))
	var arrow = extent(await picture(), GREEN, Rect2i(0, 100, 400, 300))
	near(arrow.get_center(), Vector2(100, 250), 3.0)


func test_an_icon_turns_with_its_target():
	with(style, {icon_size = Vector2(10, 40), icon_color = Color.GREEN, radar_facing = true})
	var target = node_at(Vector3(10, 1.5, 0))
	var halves = flat_image(Color.BLACK)
	halves.fill_rect(Rect2i(0, 0, 8, 4), Color.WHITE)
	mark(target, {icon = ImageTexture.create_from_image(halves)})
	near(extent(await picture(), GREEN), Rect2(295, 180, 10, 20), 1.0)
	target.rotation_degrees.y = -90
	near(extent(await picture(), GREEN), Rect2(300, 195, 20, 10), 1.0, "facing east")
	style.radar_facing = false
	near(extent(await picture(), GREEN), Rect2(295, 180, 10, 20), 1.0)


func test_a_disc_has_its_radius_and_ends_at_the_rim():
	with(style, {icon_size = Vector2(2, 2), icon_color = Color.GREEN})
	var area = mark(Vector3(-5, 1.5, 5), {radar_radius = 6.0})
	var image = await picture()
	near(extent(image, GREEN), Rect2(90, 190, 120, 120), 2.0)
	check(image.get_pixel(120, 250).g > image.get_pixel(300, 250).g + 0.1, "it is filled")
	area.world_position = Vector3(23, 1.5, 0)
	var cut = extent(await picture(), GREEN)
	check(absf(cut.position.x - 370) < 2 and cut.end.x <= 400, str(cut))


func test_texts_show_where_they_do_not_overlap():
	style.icon_size = Vector2(6, 6)
	style.icon_color = Color.BLACK
	mark(Vector3(8, 1.5, 8), {text = "Harbour", text_color = Color.RED})
	mark(Vector3(9, 1.5, 8), {text = "Market", text_color = Color.GREEN, priority = 1})
	mark(Vector3(-8, 1.5, 0), {text = "Mill", text_color = Color.BLUE})
	check(not extent(await picture(), GREEN).has_area())
	radar.show_text = true
	var image = await picture()
	near(extent(image, GREEN).get_center(), Vector2(290, 294), 4.0)
	near(extent(image, BLUE).get_center(), Vector2(120, 214), 4.0)
	check(not extent(image, RED).has_area())


func test_children_are_cut_to_its_shape():
	add(
		with(ColorRect.new(), {color = Color.GREEN, position = Vector2(200, 320), size = Vector2(400, 20)}),
		radar
	)
	near(extent(await picture(), GREEN), Rect2(200, 320, 400, 20))
	for mode in [CanvasItem.CLIP_CHILDREN_AND_DRAW, CanvasItem.CLIP_CHILDREN_ONLY]:
		radar.clip_children = mode
		await frames(2)
		var image = await picture()
		near(extent(image, GREEN), Rect2(200, 320, 160, 20), 2.0)
		check(not extent(image, RED).has_area(), "the mask does not show")
