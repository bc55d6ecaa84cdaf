extends "res://tests/support/camera_stage.gd"
## Poles, rails and branches pass by. What is thin one way only does not.


## The farthest that the camera is moved as the player walks past what `build` puts at the origin's side.
func disturbance(build: Callable, properties := {}) -> float:
	begin(properties)
	build.call()
	judge.thin_width = camera.thin_obstacle_width
	player.position.x = -3.5
	await settle()
	var usual = camera.global_position - player.position
	var moves = []
	walk(
		Vector3(4, 0, 0),
		6.0,
		func(): moves.append(usual.distance_to(camera.global_position - player.position))
	)
	equal(judge.clipped_frames, 0, "clipped frames")
	return moves.max()


func railing():
	for height in [1.6, 1.95]:
		box(Vector3(0, height, 2), Vector3(3.1, 0.06, 0.06))
	for x in [-1.5, 0.0, 1.5]:
		box(Vector3(x, 1, 2), Vector3(0.08, 2, 0.08), Basis.IDENTITY, x == 0)


func sheet(size: Vector2):
	var quad = QuadMesh.new()
	quad.size = size
	Props.solid(
		player.get_parent(), Transform3D(Basis(Vector3.UP, PI), Vector3(0, 2, 2)), quad.create_trimesh_shape()
	)


func test_thin_things_move_nothing():
	var things = {
		"a wire": column.bind(Vector3(0, 3, 2), 0.005),
		"a pole": column.bind(Vector3(0, 3, 1.5), 0.04),
		"a lamp post": column.bind(Vector3(0, 3, 3), 0.11),
		"a trimesh pole": column.bind(Vector3(0, 3, 1), 0.1, Basis.IDENTITY, true),
		"a square post": box.bind(Vector3(0, 3, 2), Vector3(0.2, 6, 0.2)),
		"a turned post": box.bind(Vector3(0, 3, 2), Vector3(0.2, 6, 0.2), Basis(Vector3.UP, 0.6), true),
		"a post's top": box.bind(Vector3(0, 0.85, 2), Vector3(0.12, 1.7, 0.12)),
		"a branch": column.bind(Vector3(0, 2, 2.5), 0.07, Basis.from_euler(Vector3(0.3, 0, 1.0))),
		"a railing": railing,
	}
	for title in things:
		near(await disturbance(things[title]), 0.0, 0.001, title)


func test_wide_things_block_however_thin_they_are():
	var things = {
		"a thin wall": box.bind(Vector3(0, 3, 2), Vector3(2, 6, 0.02)),
		"a fence panel, edge on": box.bind(Vector3(0, 1.5, 2), Vector3(0.03, 3, 1.5)),
		"a plank": box.bind(Vector3(0, 3, 2), Vector3(0.4, 6, 0.01)),
		"a column just over the width": column.bind(Vector3(0, 3, 2), 0.14),
		"a post just over the width": box.bind(Vector3(0, 3, 2), Vector3(0.28, 6, 0.28)),
		"a sheet": sheet.bind(Vector2(2, 4)),
		"a banner": sheet.bind(Vector2(0.4, 4)),
	}
	for title in things:
		check(await disturbance(things[title]) > 2.0, title)


func test_the_width_can_be_changed():
	var post = column.bind(Vector3(0, 3, 2), 0.2)
	near(await disturbance(post, {thin_obstacle_width = 0.5}), 0.0)
	check(await disturbance(column.bind(Vector3(0, 3, 2), 0.02), {thin_obstacle_width = 0.0}) > 2.0)


func test_a_wall_behind_a_pole_of_the_same_mesh_still_blocks():
	var faces = PackedVector3Array()
	for part in [[Vector3(0.25, 3, 1.5), Vector3(0.1, 6, 0.1)], [Vector3(0, 3, 3), Vector3(9, 6, 0.2)]]:
		faces += Transform3D(Basis.IDENTITY, part[0]) * Props.trimesh(part[1]).get_faces()
		judge.add_box(Transform3D(Basis.IDENTITY, part[0]), part[1])
	var level = ConcavePolygonShape3D.new()
	level.set_faces(faces)
	Props.solid(player.get_parent(), Transform3D.IDENTITY, level)
	for z in [0.0, 1.35]:
		player.position = Vector3(0.1 * z, 0, z)
		await settle()
		play(0.2)
		near(camera.global_position.z, 2.7, 0.03)
	equal(judge.clipped_frames, 0)


func test_the_near_plane_goes_round_a_pole_that_is_in_its_path():
	for velocity in [Vector3(2, 0, 0), Vector3(0, 0, -2), Vector3(0, 0, 2)]:
		for of_triangles in [false, true]:
			begin()
			column(Vector3(0.8, 3, 4.92), 0.08, Basis.IDENTITY, of_triangles)
			player.position = -velocity * 0.5
			await settle()
			var usual = camera.global_position - player.position
			var moves = []
			walk(
				velocity,
				2.5,
				func(): moves.append(usual.distance_to(camera.global_position - player.position))
			)
			equal(judge.clipped_frames, 0, str(velocity))
			check(moves.max() > 0.05 and moves.max() < 0.5, "%s: %.2f" % [velocity, moves.max()])
			near(moves[-1], 0.0, 0.01)


## Slim branches at any angle, none of which touches another.
func crown(crown_seed: int, of_triangles: bool):
	var random = RandomNumberGenerator.new()
	random.seed = crown_seed
	var spread = func(most: Vector3):
		return most * Vector3(random.randf_range(-1, 1), random.randf_range(-1, 1), random.randf_range(-1, 1))
	var radius = random.randf_range(0.02, 0.06)
	var branches = []
	while branches.size() < 8:
		var middle = Vector3(0, 1.9, 2.2) + spread.call(Vector3(1, 0.4, 0.6))
		var half = (Vector3.UP * 0.55 + spread.call(Vector3(1, 0.45, 0.6))).normalized()
		var is_apart = func(other):
			var nearest = Geometry3D.get_closest_points_between_segments(
				middle - half, middle + half, other[0], other[1]
			)
			return nearest[0].distance_to(nearest[1]) > radius * 2.0 + 0.06
		if branches.all(is_apart):
			branches.append([middle - half, middle + half])
			var pose = Transform3D(Basis(Quaternion(Vector3.UP, half)), middle)
			Props.solid(player.get_parent(), pose, Props.column(radius, 2.0, of_triangles))


func test_a_crown_of_slim_branches_is_thin():
	for crown_seed in argument("crowns", 8):
		near(await disturbance(crown.bind(crown_seed, crown_seed % 4 == 3)), 0.0, 0.001, str(crown_seed))


func test_a_picket_fence_and_a_bundle_of_poles_block():
	var fence = func():
		for slat in 20:
			box(Vector3(slat * 0.14 - 1.4, 3, 2), Vector3(0.1, 6, 0.03))
	var bundle = func():
		for pole in 16:
			column(Vector3(pole % 4 * 0.1, 3, 2 + (pole >> 2) * 0.1), 0.05)
	for build in [fence, bundle]:
		check(await disturbance(build) > 2.0)
