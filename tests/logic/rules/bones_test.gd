extends "res://tests/support/stage.gd"
## What a BoneAttachment3D carries is followed in the frame in which its bone moves.

const Figures = preload("res://tests/support/figures.gd")

var skeleton: Skeleton3D
var head: BoneAttachment3D


func before_each():
	super()
	skeleton = Figures.skeleton(self, Vector3(0, 0, -10))
	head = Figures.head_of(skeleton)
	Figures.animate(skeleton)


func bone() -> Vector3:
	return skeleton.to_global(skeleton.get_bone_global_pose(1).origin)


func test_by_a_marker_on_what_is_picked_up_later():
	var hat = node_at(Vector3.ZERO)
	var handle = mark(node_at(Vector3.ZERO, hat))
	await frames(2)
	hat.reparent(head, false)
	for frame in 10:
		await frames()
		near(handle.get_screen_position(), pixel_of(bone()), 0.01)
	check(bone().x > 0.5)


func test_by_a_camera():
	var chase = add(with(ShoulderChaseCamera.new(), {target = head, pivot_height = 0.0, current = true}))
	for frame in 10:
		await frames()
		near(chase.get_pivot_position(), bone())
	check(bone().x > 0.5)


func test_a_modifier_still_runs_once_in_each_frame():
	var source = "extends SkeletonModifier3D\nvar runs = 0\nfunc _process_modification(): runs += 1"
	var counter = add(script_of(source).new(), skeleton)
	mark(head)
	add(with(ShoulderChaseCamera.new(), {target = head}))
	await frames(2)
	counter.runs = 0
	await frames(10)
	equal(counter.runs, 10)
