@tool
extends Node3D
## A knight's looks, made in code: a skeleton, a skinned body, a sword, a shield and animations.
## A game of your own would have an imported model here.

const Armour := preload("armour.gd")
const Moves := preload("moves.gd")
## Each bone's parent, and its place from there.
const BONES: Dictionary[String, Array] = {
	"Hips": ["", Vector3(0, 0.92, 0)],
	"Spine": ["Hips", Vector3(0, 0.1, 0)],
	"Head": ["Spine", Vector3(0, 0.48, 0)],
	"LeftArm": ["Spine", Vector3(-0.28, 0.38, 0)],
	"LeftForearm": ["LeftArm", Vector3(0, -0.28, 0)],
	"RightArm": ["Spine", Vector3(0.28, 0.38, 0)],
	"RightForearm": ["RightArm", Vector3(0, -0.28, 0)],
	"RightHand": ["RightForearm", Vector3(0, -0.28, 0)],
	"LeftThigh": ["Hips", Vector3(-0.12, -0.04, 0)],
	"LeftShin": ["LeftThigh", Vector3(0, -0.42, 0)],
	"RightThigh": ["Hips", Vector3(0.12, -0.04, 0)],
	"RightShin": ["RightThigh", Vector3(0, -0.42, 0)],
}

@export var cloth := Color(0.08, 0.64, 0.66)
@export var steel := Color(0.78, 0.82, 0.88)
@export var has_horns := false

var animation := AnimationPlayer.new()

var _skeleton := Skeleton3D.new()
var _material := StandardMaterial3D.new()


func _init() -> void:
	for bone: String in BONES:
		var index := _skeleton.add_bone(bone)
		var parent: String = BONES[bone][0]
		var place: Vector3 = BONES[bone][1]
		_skeleton.set_bone_parent(index, _skeleton.find_bone(parent))
		_skeleton.set_bone_rest(index, Transform3D(Basis.IDENTITY, place))
	_skeleton.reset_bone_poses()
	_skeleton.name = "Skeleton"
	add_child(_skeleton)
	animation.add_animation_library(&"", Moves.library(_skeleton))
	add_child(animation)


func _ready() -> void:
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_material.emission_enabled = true
	var body := _show(Armour.body(_skeleton, cloth, steel, has_horns), _skeleton)
	body.skin = _skeleton.create_skin_from_rest_transforms()
	body.skeleton = ^".."
	_show(Armour.sword(), _attach("RightHand"))
	_show(Armour.shield(cloth), _attach("LeftForearm"))
	if not Engine.is_editor_hint():
		animation.play(&"idle")


func flash(color: Color) -> void:
	create_tween().tween_property(_material, "emission", Color.BLACK, 0.25).from(color)


func _attach(bone: String) -> Node3D:
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = bone
	_skeleton.add_child(attachment)
	return attachment


func _show(mesh: Mesh, parent: Node3D) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = _material
	parent.add_child(instance)
	return instance
