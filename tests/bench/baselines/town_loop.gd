extends Node
## Plates and the pick of what is in reach, as a careful script does them: by distance first, and at a
## fixed height. It has no occlusion, overlap, radar or compass.

const PLATE_RANGE := 50.0
const REACH := 4.0

var camera: Camera3D
var player: Node3D
var people: Array[Node3D] = []
var props: Array[Node3D] = []
var best: Node3D

var _plates: Array[Label] = []
var _bars: Array[ProgressBar] = []
var _is_shown := PackedByteArray()


func _ready() -> void:
	_is_shown.resize(people.size())
	for person in people:
		var plate := Label.new()
		plate.text = "Guard"
		plate.visible = false
		var bar := ProgressBar.new()
		bar.show_percentage = false
		plate.add_child(bar)
		add_child(plate)
		_plates.append(plate)
		_bars.append(bar)


func _process(_delta: float) -> void:
	var at := player.global_position
	var health := 50.0 + Engine.get_process_frames() % 40
	var near: Array[Node3D] = []
	for index in people.size():
		var feet := people[index].global_position
		var gap := feet.distance_squared_to(at)
		if gap < PLATE_RANGE * PLATE_RANGE and camera.is_position_in_frustum(feet):
			_plates[index].position = camera.unproject_position(feet + Vector3(0.0, 1.9, 0.0))
			_bars[index].value = health
			if not _is_shown[index]:
				_is_shown[index] = 1
				_plates[index].visible = true
		elif _is_shown[index]:
			_is_shown[index] = 0
			_plates[index].visible = false
		if gap < REACH * REACH:
			near.append(people[index])
	for prop in props:
		if prop.global_position.distance_squared_to(at) < REACH * REACH:
			near.append(prop)
	var forward := -camera.global_basis.z
	var closest := 0.9
	best = null
	for thing in near:
		var cosine := at.direction_to(thing.global_position).dot(forward)
		if cosine > closest:
			closest = cosine
			best = thing
