extends "res://tests/support/stage.gd"
## Runs every GDScript sample of the README and the manual.
##
## A sample is the body of a function, a function, or a whole script if it begins with `extends`.
## It runs on a player that has every node that the samples name.

const PAGES = "res://manual"
const KEPT_IN_ANCHORS = "abcdefghijklmnopqrstuvwxyz0123456789_ -"


func before_each():
	pass


func files_under(folder: String) -> Array:
	var files = Array(DirAccess.get_files_at(folder)).map(folder.path_join)
	for inner in DirAccess.get_directories_at(folder):
		files += files_under(folder.path_join(inner))
	return files


func samples_in(text: String) -> Array:
	var fences = Array(text.replace("\r", "").split("```gdscript\n")).slice(1)
	return fences.map(func(fence): return fence.get_slice("```", 0).dedent())


func make_player() -> CharacterBody3D:
	var player = CharacterBody3D.new()
	add(with(ShoulderChaseCamera.new(), {name = "ShoulderChaseCamera"}), player)
	add(with(FocusPicker.new(), {name = "FocusPicker"}), player)
	add(load("res://addons/sightline/presets/hud.tscn").instantiate(), player)
	add(load("res://addons/sightline/presets/player_rig.tscn").instantiate(), player)
	add(with(Camera3D.new(), {name = "Shot"}), player)
	add(with(Node3D.new(), {name = "Car"}), player)
	var enemy = with(box_at(Vector3(0.8, 1, -3), Vector3.ONE, player), {name = "Enemy"})
	enemy.add_to_group(&"focusable")
	add(with(Indicator3D.new(), {name = "Indicator3D"}), enemy)
	return player


func run_sample(sample: String, page: String):
	if not sample.begins_with("extends"):
		var methods = sample if sample.begins_with("func") else "func _ready():\n" + sample.indent("\t")
		sample = "extends CharacterBody3D\n" + methods
	var script = script_of(sample)
	if not check(script.can_instantiate(), page):
		return
	var player = make_player()
	if ClassDB.is_parent_class(script.get_instance_base_type(), "Control"):
		var widgets = with(IndicatorStyle.new(), {widget_scene = scene_of(script.new()), fade_time = 0.0})
		player.get_node("Enemy/Indicator3D").style = widgets
	else:
		player.set_script(script)
		player.set("enemy", player.get_node("Enemy"))
	add(player)
	await frames(3)
	with(player.get_node("Enemy/Indicator3D"), {text = "Changed", visible = false})
	get_viewport().push_input(with(InputEventAction.new(), {action = "ui_accept", pressed = true}))
	await frames(3)
	player.free()
	# The arena would load it.
	DirAccess.remove_absolute("user://camera.json")


func test_every_sample_runs_with_nothing_logged():
	var count = 0
	for page in files_under(PAGES).filter(func(path): return path.ends_with(".md")):
		for sample in samples_in(FileAccess.get_file_as_string(page)):
			count += 1
			# The one in the contributor's guide is a test.
			if "suite.gd" in sample:
				await run_suite_sample(sample)
			else:
				await run_sample(sample, page)
	check(count >= 15, "only %d samples were found" % count)


func test_every_link_leads_to_a_page_and_a_heading():
	var count = 0
	for page in files_under(PAGES).filter(func(path): return path.ends_with(".md")):
		for link in links_in(FileAccess.get_file_as_string(page)):
			count += 1
			var file = link.get_slice("#", 0)
			var target = page.get_base_dir().path_join(file) if file else page
			# The README is beside the other pages here.
			target = target.replace("manual/docs/", "manual/").replace("manual/../README", "manual/README")
			if target.ends_with("CHANGELOG.md"):
				continue
			var message = "%s: %s" % [page, link]
			if check(FileAccess.file_exists(target.simplify_path()), message) and "#" in link:
				check(link.trim_prefix(file) in anchors_of(target.simplify_path()), message)
	check(count > 200)


## To pages and headings. A trimmed engine has no RegEx.
func links_in(text: String) -> Array:
	var links = Array(text.split("](")).slice(1).map(func(rest): return rest.get_slice(")", 0))
	return links.filter(func(link): return not ":" in link and (link.begins_with("#") or ".md" in link))


func anchors_of(page: String) -> Array:
	var anchors = []
	for line in FileAccess.get_file_as_string(page).to_lower().split("\n"):
		if line.begins_with("#"):
			var kept = Array(line.split("")).filter(func(letter): return letter in KEPT_IN_ANCHORS)
			anchors.append("#" + "".join(kept).strip_edges().replace(" ", "-"))
	return anchors


func run_suite_sample(sample: String):
	var suite = add(script_of(sample).new())
	for method in suite.get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			await suite.call(method.name)
	suite.free()
