extends RefCounted
## Things with skeletons, and a GridMap.


## Feet, and a head 1.8 m over them, with a triangle stretched between.
static func skeleton(parent: Node, at: Vector3) -> Skeleton3D:
	var made = Skeleton3D.new()
	made.position = at
	made.add_bone("feet")
	made.add_bone("head")
	made.set_bone_rest(1, Transform3D(Basis(), Vector3(0, 1.8, 0)))
	made.reset_bone_poses()
	parent.add_child(made)
	var surface = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for vertex in [Vector3(-0.3, 0, 0), Vector3(0, 1.8, 0), Vector3(0.3, 0, 0)]:
		surface.set_bones([1 if vertex.y > 0 else 0, 0, 0, 0])
		surface.set_weights([1, 0, 0, 0])
		surface.add_vertex(vertex)
	var skin = MeshInstance3D.new()
	skin.mesh = surface.commit()
	skin.skeleton = ^".."
	made.add_child(skin)
	return made


static func head_of(bones: Skeleton3D) -> BoneAttachment3D:
	var head = BoneAttachment3D.new()
	head.bone_name = "head"
	bones.add_child(head)
	return head


## Its head goes right at 6 m/s, by an AnimationPlayer.
static func animate(bones: Skeleton3D):
	var animation = Animation.new()
	var track = animation.add_track(Animation.TYPE_POSITION_3D)
	animation.track_set_path(track, ^".:head")
	animation.position_track_insert_key(track, 0.0, Vector3(0, 1.8, 0))
	animation.position_track_insert_key(track, 1.0, Vector3(6, 1.8, 0))
	var library = AnimationLibrary.new()
	library.add_animation(&"lean", animation)
	var player = AnimationPlayer.new()
	player.add_animation_library(&"", library)
	bones.add_child(player)
	player.play(&"lean")


## Of solid cubes 1 m wide, each in an octant of its own.
static func grid(parent: Node, cells: Array) -> GridMap:
	var library = MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, BoxMesh.new())
	library.set_item_shapes(0, [BoxShape3D.new(), Transform3D()])
	var made = GridMap.new()
	made.mesh_library = library
	made.cell_size = Vector3.ONE
	made.cell_octant_size = 1
	for cell in cells:
		made.set_cell_item(cell, 0)
	parent.add_child(made)
	return made
