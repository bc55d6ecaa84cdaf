extends "res://tests/support/editor_stage.gd"
## What is seen of markers before the game runs.

const LEVEL = """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://addons/sightline/presets/hud.tscn" id="1"]
[sub_resource type="IndicatorStyle" id="style"]
max_distance = 0.1
lifetime = 0.01
icon_size = Vector2(40, 40)
icon_color = Color(1, 0, 1, 1)
[node name="Level" type="Node3D"]
[node name="Marker" type="Indicator3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0.5, 0.5, 0)
style = SubResource("style")
text = "Goal"
[node name="HUD" parent="." instance=ExtResource("1")]
"""


func picture_of(viewport: Viewport) -> Image:
	await frames(2)
	RenderingServer.force_draw()
	return viewport.get_texture().get_image()


func color_at(node: Node3D) -> Color:
	var view = EditorInterface.get_editor_viewport_3d()
	var image = await picture_of(view)
	return image.get_pixelv(view.get_camera_3d().unproject_position(node.global_position))


func has_color(image: Image, area: Rect2, color: Color) -> bool:
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			var off = image.get_pixel(x, y) - color
			if Vector3(off.r, off.g, off.b).length() < 0.1:
				return true
	return false


func test_a_selected_marker_shows_in_the_3d_view_as_it_is_edited_and_nothing_is_saved():
	var root = await open(LEVEL)
	var marker = root.get_node("Marker")
	EditorInterface.save_scene_as(root.scene_file_path, false)
	var before = FileAccess.get_file_as_string(root.scene_file_path)
	check(await color_at(marker) != Color.MAGENTA)
	EditorInterface.get_selection().add_node(marker)
	near(await color_at(marker), Color.MAGENTA, 0.02)
	EditorInterface.save_scene_as(root.scene_file_path, false)
	equal(FileAccess.get_file_as_string(root.scene_file_path), before)
	marker.style.icon_color = Color.WHITE
	marker.modulate = Color.CYAN
	marker.position.x = -1.0
	near(await color_at(marker), Color.CYAN, 0.02)
	EditorInterface.get_selection().clear()
	check(await color_at(marker) != Color.CYAN)


func test_freeing_a_selected_marker_takes_its_preview_away():
	var root = await open(LEVEL)
	var place = node_at(Vector3(0.5, 0.5, 0), root)
	EditorInterface.get_selection().add_node(root.get_node("Marker"))
	near(await color_at(place), Color.MAGENTA, 0.02)
	root.get_node("Marker").free()
	check(await color_at(place) != Color.MAGENTA)


func test_the_editor_rests_with_a_preview_and_a_hud():
	var root = await open(LEVEL)
	EditorInterface.get_selection().add_node(root.get_node("Marker"))
	await frames(3)
	# A style's own preview in the inspector has a timer.
	EditorInterface.inspect_object(null)
	EditorInterface.get_selection().add_node(root.get_node("Marker"))
	await get_tree().create_timer(2.0).timeout
	var drawn = Engine.get_frames_drawn()
	await frames(20)
	check(Engine.get_frames_drawn() - drawn < 10)


func test_each_dial_shows_sample_markers_and_follows_its_properties():
	var root = await open(LEVEL)
	EditorInterface.set_main_screen_editor("2D")
	await frames(3)
	var view = EditorInterface.get_editor_viewport_2d()
	for dial in root.get_node("HUD").get_children().slice(1):
		dial.set_anchors_preset(Control.PRESET_TOP_LEFT, true)
		dial.position = view.global_canvas_transform.affine_inverse() * Vector2(60, 60)
		var area = (view.global_canvas_transform * dial.get_rect()).grow(20).intersection(
			view.get_visible_rect()
		)
		var sample = Color(1, 0.36, 0.3)
		check(has_color(await picture_of(view), area, sample), dial.name)
		dial.icon_scale = 0.0
		check(not has_color(await picture_of(view), area, sample), dial.name)


func test_the_theme_editor_knows_the_items():
	var theme = ThemeDB.get_default_theme()
	check("accent_color" in theme.get_color_list("IndicatorCompass"))
	check("font" in theme.get_font_list("IndicatorLayer"))
	check("panel" in theme.get_stylebox_list("IndicatorRadar"))


func test_a_profile_shows_in_the_cameras_picture_and_changes_nothing_that_is_saved():
	var root = await open(FileAccess.get_file_as_string("res://tests/fixtures/player.tscn"))
	var chase = with(root.get_node("Camera"), {pitch = 0.0, yaw = 0.0})
	var profile = with(ShoulderChaseProfile.new(), {distance_scale = 0.5, fov_scale = 0.5})
	await frames(2)
	var thing = box_at(Vector3.ZERO, Vector3.ONE * 0.1, root)
	thing.global_position = chase.to_global(Vector3(0.5, 0, -4.5))
	thing.material_override = with(StandardMaterial3D.new(), {shading_mode = 0, albedo_color = Color.MAGENTA})
	# As the 3D view's Preview box does.
	var view = add(with(SubViewport.new(), {size = Vector2i(400, 400), render_target_update_mode = 4}))
	view.world_3d = root.get_world_3d()
	RenderingServer.viewport_attach_camera(view.get_viewport_rid(), chase.get_camera_rid())
	for case in [[profile, 2.0, 18.75], [null, 4.5, 37.5]]:
		chase.preview_profile = case[0]
		var x = 200.0 + 200.0 * 0.5 / case[1] / tan(deg_to_rad(case[2]))
		near((await picture_of(view)).get_pixel(int(x), 200), Color.MAGENTA, 0.15, str(case))
		equal([chase.fov, chase.distance, chase.get_meta_list()], [75.0, 5.0, []])


func test_a_zone_with_no_profile_says_so():
	var root = await open('[gd_scene format=3]\n[node name="Zone" type="ShoulderChaseZone3D"]')
	check("no Profile" in await warnings_of(root))
	root.profile = ShoulderChaseProfile.new()
	check(not "no Profile" in await warnings_of(root))
