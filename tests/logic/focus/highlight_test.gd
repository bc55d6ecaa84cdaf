extends "res://tests/support/interaction_stage.gd"

var glow = StandardMaterial3D.new()
var own = StandardMaterial3D.new()


func before_each():
	await super()
	door.material_overlay = own
	open.highlight_material = glow
	await frames()


func test_every_mesh_is_lit_while_focused_and_gets_its_own_back():
	var handle = box_at(Vector3.ZERO, Vector3.ONE * 0.1, door)
	await frames(2)
	equal([door.material_overlay, handle.material_overlay], [glow, glow])
	camera.rotation.y = PI
	await frames()
	equal([door.material_overlay, handle.material_overlay], [own, null])


func test_it_stays_until_the_second_player_leaves():
	var second = add_player(1)
	await ticks(2)
	picker.free()
	await frames()
	equal(door.material_overlay, glow)
	second.get_viewport().get_camera_3d().rotation.y = PI
	await frames()
	equal(door.material_overlay, own)


func test_it_goes_with_the_picker():
	var exits = record(open.focus_exited)
	picker.free()
	await frames()
	equal([door.material_overlay, exits.size()], [own, 1])


func test_two_lines_may_be_freed_in_either_order():
	var red = StandardMaterial3D.new()
	var kick = offer(door, {highlight_material = red})
	await frames()
	open.free()
	await frames()
	equal(door.material_overlay, red)
	kick.free()
	await frames()
	equal(door.material_overlay, own)


func test_an_overlay_that_the_game_sets_meanwhile_is_kept():
	var burning = StandardMaterial3D.new()
	door.material_overlay = burning
	camera.rotation.y = PI
	await frames()
	equal(door.material_overlay, burning)


func test_a_mesh_that_is_taken_away_goes_dark():
	var handle = box_at(Vector3.ZERO, Vector3.ONE * 0.1, door)
	await frames(2)
	handle.reparent(self)
	await frames(2)
	equal([handle.material_overlay, door.material_overlay], [null, glow])
