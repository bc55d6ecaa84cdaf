extends "res://tests/support/focus_stage.gd"
## A boss 4 m wide, 4 m high and 2 m deep, whose middle is 10 m ahead.

const SIZE = Vector3(4, 4, 2)

var boss: Node3D


func before_each():
	super()
	with(picker, {max_distance = 30.0, lock_grace_time = 0.2})
	boss = make_boss(CharacterBody3D.new())


func make_boss(body: Node3D, has_mesh := true) -> Node3D:
	var at = Vector3(0, 0, -10)
	var made = solid_at(at, SIZE, body) if body else node_at(at)
	if has_mesh:
		box_at(Vector3.ZERO, SIZE, made)
	return focusable(made)


func point_at(position: Vector3, parent := boss) -> LockPoint3D:
	return add(with(LockPoint3D.new(), {position = position}), parent)


func test_the_lock_takes_the_nearest_to_the_aim_and_cycles_through_points_and_enemies():
	var head = point_at(Vector3(0, 1.5, 0))
	var chest = point_at(Vector3(0, 0.2, 0))
	var arm = point_at(Vector3(1.5, 0.2, 0))
	var minion = focusable(box_at(Vector3(5, 0, -10)))
	var locks = record(picker.lock_changed)
	await ticks(2)
	equal(picker.get_lock_point(), null)
	check(picker.lock())
	equal([picker.get_focused(), picker.get_lock_point()], [boss, chest])
	for way in [Vector2.UP, Vector2.DOWN, Vector2.RIGHT, Vector2.RIGHT, Vector2.LEFT]:
		check(picker.cycle(way))
	equal(locks, [[chest], [head], [chest], [arm], [minion], [arm]])


func test_a_flick_sideways_leaves_points_that_are_one_above_another():
	var chest = point_at(Vector3.ZERO)
	var head = point_at(Vector3(0.5, 1.2, 0))
	var minion = focusable(box_at(Vector3(5, 0, -10)))
	var locks = record(picker.lock_changed)
	await ticks(2)
	picker.lock()
	for way in [Vector2.RIGHT, Vector2.LEFT, Vector2.UP]:
		picker.cycle(way)
	equal(locks, [[chest], [minion], [chest], [head]])


func test_it_falls_back_as_points_are_destroyed():
	var points = [0.0, 0.5, 1.0].map(func(height): return point_at(Vector3(0, height, 0)))
	await ticks(2)
	picker.lock()
	var locks = record(picker.lock_changed)
	points[0].free()
	await ticks(2)
	points[1].enabled = false
	await ticks(2)
	points[2].hide()
	await ticks(2)
	equal(locks, [[points[1]], [points[2]], [boss]])


func test_what_can_be_seen_is_the_same_for_every_kind_of_body():
	for kind in ["", "StaticBody3D", "CharacterBody3D", "AnimatableBody3D", "Area3D"]:
		for has_mesh in [true, false] if kind else [true]:
			boss.free()
			boss = make_boss(ClassDB.instantiate(kind) if kind else null, has_mesh)
			var point = point_at(Vector3.ZERO)
			for case in [[0.0, true], [-0.7, true], [1.0, true], [-1.0, false], [-1.5, false]]:
				point.position.z = case[0]
				await ticks(2)
				picker.lock()
				equal(picker.get_lock_point() == point, case[1], str([kind, has_mesh, case[0]]))
				picker.unlock()


func test_a_point_behind_cover_is_kept_for_the_grace_time():
	var chest = point_at(Vector3.ZERO)
	var head = point_at(Vector3(0, 1.8, 0))
	await ticks(2)
	picker.lock()
	solid_at(Vector3(0, -0.5, -5), Vector3(6, 2, 0.2))
	await ticks(6)
	equal(picker.get_lock_point(), chest)
	await ticks(15)
	equal(picker.get_lock_point(), head)
	check(not picker.cycle(Vector2.DOWN))


func test_the_tip_and_the_camera_follow_a_point_on_a_bone():
	var skeleton = add(Skeleton3D.new(), boss)
	skeleton.add_bone("head")
	var head = point_at(Vector3.ZERO, add(with(BoneAttachment3D.new(), {bone_name = "head"}), skeleton))
	var chase = add(ShoulderChaseCamera.new(), node_at(Vector3(0, -1.5, 0)))
	chase.make_current()
	picker.tip_style = load("res://addons/sightline/presets/lock_on.tres")
	picker.lock_changed.connect(chase.set_lock_on_target)
	await ticks(3)
	check(picker.lock())
	skeleton.set_bone_pose_position(0, Vector3(1.5, 1.5, 0))
	await ticks(90)
	var seen = chase.unproject_position(Vector3(1.5, 1.5, -10))
	equal(chase.lock_on_target, head)
	near(seen.x, CENTRE.x, 40.0)
	near(picker.get_tip().get_screen_position(), seen, 1.0)
