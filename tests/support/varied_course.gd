extends "res://tests/support/course.gd"
## The obstacle course turned any way up, with a leaning up direction, profiles, recoil and blends.

const PRESETS := "res://addons/sightline/presets/%s.tres"
## Over a thin player's radius, the head would lean into walls.
const MOST_LEAN := 0.06

var _profiles := ["sprint", "crouch", "indoor", "first_person"].map(func(title): return load(PRESETS % title))
## How far the crouch has got, worked out here so that the judge need not ask the camera.
var _crouch := 0.0
var _first_person := 0.0
var _time := 0.0
var _shot := Camera3D.new()
## The camera as it would be with the room upright, which is how the judge knows the room.
var _upright := Camera3D.new()


func _init(course_seed: int) -> void:
	super(course_seed)
	basis = Basis.from_euler(Vector3(_random.randf(), _random.randf(), _random.randf()) * TAU)
	camera.up_half_life = 0.0
	camera.up_direction = basis.y
	camera.aim_keeps_point = course_seed % 2 == 0
	var wide := ShoulderChaseProfile.new()
	wide.distance_scale = _random.randf_range(0.6, 1.6)
	wide.fov_scale = _random.randf_range(0.9, 1.4)
	wide.roll = _random.randf_range(-0.3, 0.3)
	_profiles.append(wide)
	_upright.top_level = true
	add_child(_shot)
	add_child(_upright)


func _up() -> Vector3:
	return Vector3(sin(_time) * MOST_LEAN, 1.0, sin(_time * 1.7) * MOST_LEAN * 0.5).normalized()


func _act(delta: float) -> void:
	super(delta)
	_time += delta
	camera.up_direction = basis * _up()
	_crouch = move_toward(_crouch, float(camera.has_profile(_profiles[1])), delta / _profiles[1].blend_time)
	var wanted := float(camera.has_profile(_profiles[3]))
	if _first_person != wanted:
		_first_person = move_toward(_first_person, wanted, delta / _profiles[3].blend_time)
		room.judge.excuse_stroke()


func _watch(delta: float) -> void:
	_upright.transform = transform.inverse() * camera.global_transform
	_upright.fov = camera.fov
	_upright.near = camera.near
	if camera.is_blending():
		room.judge.watch_flight(_upright)
	elif camera.current:
		var height: float = Props.PIVOT.y + _profiles[1].pivot_height_offset * smoothstep(0.0, 1.0, _crouch)
		room.judge.watch(_upright, player.position + _up() * height, delta)


func _change_course() -> void:
	var before := player.position
	super()
	if player.position != before:
		_crouch = float(camera.has_profile(_profiles[1]))
	if not camera.current:
		camera.blend_from(_shot, 0.8)
	elif _random.randf() < 0.15 and not camera.is_blending():
		_shot.position = room.any_spot(0.5) + Vector3.UP * 1.4
		_shot.rotation = Vector3(-0.2, _random.randf() * TAU, 0.0)
		if room.judge.clearance(_shot.position) > 0.3:
			camera.blend_to(_shot, 0.8)
	elif _random.randf() < 0.2:
		camera.add_kick(Vector2(0.01, -0.03))
	var profile: ShoulderChaseProfile = _profiles[_random.randi() % _profiles.size()]
	if camera.has_profile(profile):
		camera.remove_profile(profile)
	else:
		camera.add_profile(profile)
