extends "res://tests/support/focus_stage.gd"

const PLAYER = """extends Node3D
var chase = ShoulderChaseCamera.new()
var picker = FocusPicker.new()
var layer = IndicatorLayer.new()
var stick = Vector2.ZERO
var seen
func _init():
	process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	for node in [chase, picker, layer]: add_child(node)
	chase.pitch = 0.0
	chase.current = true
func _process(delta):
	position += chase.get_move_direction(stick) * delta
	seen = picker.get_focused()
"""

var player


func before_each():
	player = add(script_of(PLAYER).new())


func test_a_player_in_a_sub_thread_group_keeps_collision_focus_and_markers():
	solid_at(Vector3(0, 2, 2), Vector3(20, 20, 0.2))
	var chest = focusable(box_at(Vector3(0.8, 1, -2)))
	await ticks(5)
	equal(player.seen, chest)
	near(player.chase.global_position.z, 1.7, 0.05)
	check(player.picker.get_tip().is_shown())


func test_nothing_is_a_frame_late_and_a_move_in_the_tree_loses_no_frame():
	var handle = player.layer.add_indicator_at(P)
	player.stick = Vector2.RIGHT
	await frames(2)
	for frame in 6:
		player.reparent(node_at(Vector3.ZERO) if frame % 2 else self)
		await frames()
		near(player.chase.global_position, player.global_position + Vector3(0.8, 1.5, 5))
		near(handle.get_screen_position(), player.chase.unproject_position(P), 0.01)
	check(player.global_position.x > 0.1)


func test_it_pauses_with_the_game_and_leaves_no_node_behind():
	await frames(2)
	get_tree().paused = true
	player.position.x = 1.0
	var handle = player.layer.add_indicator_at(P)
	await frames(2)
	check(player.chase.global_position.x < 1.0 and handle.is_shown())
	player.free()
	await frames(2)
	equal(get_tree().root.find_children("*", "SightlineDriver", true, false), [])
