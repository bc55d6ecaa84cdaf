extends RefCounted
## The pieces that the camera's tests build their scenes from.

const PLAYER_RADIUS := 0.35
const PLAYER_HEIGHT := 1.8
const PIVOT := Vector3(0.0, 1.5, 0.0)


## A capsule whose origin is at its feet.
static func player(parent: Node, at := Vector3.ZERO) -> CharacterBody3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = PLAYER_RADIUS
	capsule.height = PLAYER_HEIGHT
	var body := CharacterBody3D.new()
	_give_shape(body, capsule).position.y = PLAYER_HEIGHT / 2.0
	body.position = at
	parent.add_child(body)
	return body


## A camera that is level and never resets, unless `properties` say otherwise.
static func camera(parent: Node, properties := {}) -> ShoulderChaseCamera:
	var chase := ShoulderChaseCamera.new()
	chase.pitch = 0.0
	chase.reset_mode = ShoulderChaseCamera.RESET_OFF
	for property: String in properties:
		assert(property in chase, property)
		chase.set(property, properties[property])
	parent.add_child(chase)
	return chase


static func box(parent: Node, at: Vector3, size: Vector3, body: CollisionObject3D = null) -> Node3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return solid(parent, Transform3D(Basis.IDENTITY, at), shape, body)


static func solid(parent: Node, pose: Transform3D, shape: Shape3D, body: CollisionObject3D = null) -> Node3D:
	body = body if body else StaticBody3D.new()
	_give_shape(body, shape)
	body.transform = pose
	parent.add_child(body)
	return body


## The same solid as a BoxShape3D, made of triangles.
static func trimesh(size: Vector3) -> ConcavePolygonShape3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	mesh.subdivide_width = 2
	mesh.subdivide_depth = 2
	return mesh.create_trimesh_shape()


static func column(radius: float, height: float, of_triangles := false) -> Shape3D:
	if of_triangles:
		var mesh := CylinderMesh.new()
		mesh.top_radius = radius
		mesh.bottom_radius = radius
		mesh.height = height
		mesh.radial_segments = 16
		mesh.rings = 0
		return mesh.create_trimesh_shape()
	var shape := CylinderShape3D.new()
	shape.radius = radius
	shape.height = height
	return shape


## Steps a camera whose `auto_update` is off.
static func play(chase: ShoulderChaseCamera, seconds: float, fps := 60) -> void:
	for i in roundi(seconds * fps):
		chase.advance(1.0 / fps)


static func _give_shape(body: CollisionObject3D, shape: Shape3D) -> CollisionShape3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	return holder
