@tool
extends RefCounted
## A knight's animations. A pose gives bones' angles in degrees, and how far the hips drop. What it
## leaves out is as in GUARD.

const GUARD := {
	drop = 0.04,
	Hips = Vector3(0, -15, 0),
	Spine = Vector3(-6, 5, 0),
	Head = Vector3(4, 10, 0),
	LeftArm = Vector3(25, -25, -10),
	LeftForearm = Vector3(70, 0, 0),
	RightArm = Vector3(5, 0, 18),
	RightForearm = Vector3(55, 0, 0),
	RightHand = Vector3(-25, 0, 0),
	LeftThigh = Vector3(24, 0, -6),
	LeftShin = Vector3(-26, 0, 0),
	RightThigh = Vector3(-4, 0, 8),
	RightShin = Vector3(-22, 0, 0),
}
const BREATH := {
	drop = 0.06,
	Spine = Vector3(-9, 5, 0),
	RightArm = Vector3(9, 0, 21),
}
const LEFT_STRIDE := {
	drop = 0.08,
	Hips = Vector3(0, -10, 0),
	Spine = Vector3(-14, 20, 0),
	RightArm = Vector3(30, 0, 14),
	LeftArm = Vector3(-15, 0, -10),
	LeftThigh = Vector3(50, 0, 0),
	LeftShin = Vector3(-18, 0, 0),
	RightThigh = Vector3(-32, 0, 0),
	RightShin = Vector3(-45, 0, 0),
}
const LEFT_PASS := {
	drop = 0.0,
	Hips = Vector3(0, 0, 0),
	Spine = Vector3(-14, 0, 0),
	LeftThigh = Vector3(2, 0, 0),
	LeftShin = Vector3(-12, 0, 0),
	RightThigh = Vector3(25, 0, 0),
	RightShin = Vector3(-95, 0, 0),
}
const RIGHT_STRIDE := {
	drop = 0.08,
	Hips = Vector3(0, 10, 0),
	Spine = Vector3(-14, -20, 0),
	RightArm = Vector3(-30, 0, 14),
	LeftArm = Vector3(35, 0, -10),
	RightThigh = Vector3(50, 0, 0),
	RightShin = Vector3(-18, 0, 0),
	LeftThigh = Vector3(-32, 0, 0),
	LeftShin = Vector3(-45, 0, 0),
}
const RIGHT_PASS := {
	drop = 0.0,
	Hips = Vector3(0, 0, 0),
	Spine = Vector3(-14, 0, 0),
	RightThigh = Vector3(2, 0, 0),
	RightShin = Vector3(-12, 0, 0),
	LeftThigh = Vector3(25, 0, 0),
	LeftShin = Vector3(-95, 0, 0),
}
const SIDESTEP := {
	drop = 0.1,
	LeftThigh = Vector3(24, 0, -26),
	RightThigh = Vector3(4, 0, 26),
}
const WOUND_RIGHT := {
	Spine = Vector3(0, -50, 0),
	Head = Vector3(0, 50, 0),
	RightArm = Vector3(100, -70, 0),
	RightForearm = Vector3(45, 0, 0),
	RightHand = Vector3(-45, 0, 0),
}
const SWUNG_AHEAD := {
	drop = 0.14,
	Spine = Vector3(-14, 10, 0),
	RightArm = Vector3(95, 0, 0),
	RightForearm = Vector3(5, 0, 0),
	RightHand = Vector3(-80, 0, 0),
	LeftArm = Vector3(-10, 0, -35),
	LeftThigh = Vector3(50, 0, -6),
	LeftShin = Vector3(-45, 0, 0),
	RightThigh = Vector3(-28, 0, 8),
}
const SWUNG_LEFT := {
	drop = 0.14,
	Spine = Vector3(-14, 55, 0),
	Head = Vector3(8, -35, 0),
	RightArm = Vector3(85, 60, 0),
	RightForearm = Vector3(15, 0, 0),
	RightHand = Vector3(-75, 0, 0),
	LeftArm = Vector3(-30, 0, -35),
	LeftThigh = Vector3(50, 0, -6),
	LeftShin = Vector3(-45, 0, 0),
	RightThigh = Vector3(-28, 0, 8),
}
const RAISED := {
	drop = 0.0,
	Spine = Vector3(14, -15, 0),
	Head = Vector3(-10, 20, 0),
	RightArm = Vector3(165, 0, -10),
	RightForearm = Vector3(45, 0, 0),
	RightHand = Vector3(-40, 0, 0),
	LeftArm = Vector3(60, -20, -20),
}
const STRUCK_DOWN := {
	drop = 0.22,
	Spine = Vector3(-35, 20, 0),
	Head = Vector3(25, 0, 0),
	RightArm = Vector3(75, 10, 0),
	RightForearm = Vector3(5, 0, 0),
	RightHand = Vector3(-70, 0, 0),
	LeftArm = Vector3(-25, 0, -30),
	LeftThigh = Vector3(65, 0, -6),
	LeftShin = Vector3(-65, 0, 0),
	RightThigh = Vector3(-30, 0, 8),
	RightShin = Vector3(-35, 0, 0),
}
const TUCK := {
	drop = 0.45,
	Spine = Vector3(-55, 0, 0),
	Head = Vector3(-35, 0, 0),
	LeftArm = Vector3(55, 0, -15),
	RightArm = Vector3(55, 0, 25),
	LeftThigh = Vector3(105, 0, -8),
	LeftShin = Vector3(-130, 0, 0),
	RightThigh = Vector3(105, 0, 8),
	RightShin = Vector3(-130, 0, 0),
}
const RECOIL := {
	drop = 0.08,
	Spine = Vector3(24, -12, 0),
	Head = Vector3(20, 0, 0),
	LeftArm = Vector3(20, 0, -45),
	RightArm = Vector3(15, 0, 50),
}
const KNEEL := {
	drop = 0.42,
	Hips = Vector3(0, 0, 0),
	Spine = Vector3(-22, 0, 0),
	Head = Vector3(-22, 0, 0),
	RightArm = Vector3(35, 0, 20),
	RightForearm = Vector3(20, 0, 0),
	RightHand = Vector3(-85, 0, 0),
	LeftThigh = Vector3(88, 0, -8),
	LeftShin = Vector3(-88, 0, 0),
	RightThigh = Vector3(0, 0, 8),
	RightShin = Vector3(-95, 0, 0),
}
const FALLEN := {
	drop = 0.76,
	Hips = Vector3(88, 0, 0),
	Spine = Vector3(0, 0, 0),
	LeftArm = Vector3(0, 0, -60),
	LeftForearm = Vector3(10, 0, 0),
	RightArm = Vector3(0, 0, 70),
	RightForearm = Vector3(5, 0, 0),
	RightHand = Vector3(-85, 0, 0),
	LeftThigh = Vector3(12, 0, -12),
	RightThigh = Vector3(8, 0, 12),
}


static func library(skeleton: Skeleton3D) -> AnimationLibrary:
	var moves: Dictionary[StringName, Dictionary] = {
		&"idle": {0.0: GUARD, 1.0: BREATH, 2.0: GUARD},
		&"run": {0.0: LEFT_STRIDE, 0.15: LEFT_PASS, 0.3: RIGHT_STRIDE, 0.45: RIGHT_PASS, 0.6: LEFT_STRIDE},
		&"strafe": {0.0: GUARD, 0.22: SIDESTEP, 0.44: GUARD},
		&"slash": {0.0: GUARD, 0.16: WOUND_RIGHT, 0.24: SWUNG_AHEAD, 0.32: SWUNG_LEFT, 0.5: SWUNG_LEFT},
		&"backhand": {0.0: SWUNG_LEFT, 0.16: SWUNG_LEFT, 0.24: SWUNG_AHEAD, 0.34: WOUND_RIGHT, 0.5: GUARD},
		&"chop": {0.0: GUARD, 0.22: RAISED, 0.32: RAISED, 0.42: STRUCK_DOWN, 0.7: STRUCK_DOWN},
		&"roll": {0.0: GUARD, 0.12: _tumbled(-80), 0.25: _tumbled(-180), 0.38: _tumbled(-290), 0.55: GUARD},
		&"flinch": {0.0: GUARD, 0.08: RECOIL, 0.35: GUARD},
		&"kneel": {0.0: RECOIL, 0.5: KNEEL},
		&"fall": {0.0: RECOIL, 0.15: RECOIL, 0.6: FALLEN},
	}
	var all := AnimationLibrary.new()
	for move: StringName in moves:
		var animation := _through(moves[move], skeleton)
		if move in [&"idle", &"run", &"strafe"]:
			animation.loop_mode = Animation.LOOP_LINEAR
		all.add_animation(move, animation)
	return all


static func _tumbled(degrees: float) -> Dictionary:
	return TUCK.merged({Hips = Vector3(degrees, 0, 0)})


## `poses` are by their time in seconds.
static func _through(poses: Dictionary, skeleton: Skeleton3D) -> Animation:
	var animation := Animation.new()
	for bone in skeleton.get_bone_count():
		animation.add_track(Animation.TYPE_ROTATION_3D)
		animation.track_set_path(bone, "Skeleton:" + skeleton.get_bone_name(bone))
	var height := animation.add_track(Animation.TYPE_POSITION_3D)
	animation.track_set_path(height, ^"Skeleton:Hips")
	for time: float in poses:
		var pose: Dictionary = GUARD.merged(poses[time], true)
		for bone in skeleton.get_bone_count():
			var degrees: Vector3 = pose[skeleton.get_bone_name(bone)]
			animation.rotation_track_insert_key(bone, time, Quaternion.from_euler(degrees * PI / 180.0))
		var drop: float = pose.drop
		animation.position_track_insert_key(
			height, time, skeleton.get_bone_rest(0).origin + Vector3.DOWN * drop
		)
		animation.length = time
	return animation
