extends CanvasLayer
## Changes the nameplates and the camera while the game is paused, and saves the camera's settings.

@export var camera: ShoulderChaseCamera
@export var nameplates: IndicatorStyle
@export var settings_path := "user://camera.json"

var _was_captured := false

@onready var _status: Label = %Status
@onready var _first: Control = %Projection


func _ready() -> void:
	_load()
	# Each list is in the order of its enum, so an item's index is the value.
	_bind(%Projection, nameplates, ^"projection_mode")
	_bind(%WorldOffset, nameplates, ^"world_offset:y")
	_bind(%ScreenOffset, nameplates, ^"screen_offset:x")
	_bind(%ShoulderOffset, camera, ^"shoulder_offset")
	_bind(%Fov, camera, ^"fov")
	_bind(%ResetMode, camera, ^"reset_mode")
	_bind(%ResetDelay, camera, ^"reset_delay")
	_bind(%InvertY, camera, ^"invert_y")


func _process(_delta: float) -> void:
	var is_captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	# A browser keeps Esc for itself, and ends the capture with it.
	if OS.has_feature("web") and _was_captured and not is_captured and not get_tree().paused:
		set_open(true)
	_was_captured = is_captured


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("pause") or (visible and event.is_action_pressed("back")):
		set_open(not visible)


func set_open(open: bool) -> void:
	visible = open
	# The camera frees the mouse for a pause, and takes it back afterwards.
	get_tree().paused = open
	_status.text = ""
	if open:
		# A pad can only move a focus that exists.
		_first.grab_focus()


func save() -> void:
	var file := FileAccess.open(settings_path, FileAccess.WRITE)
	var saved := file and file.store_string(camera.get_settings_json())
	_status.text = "Saved" if saved else "Could not write " + settings_path


func _load() -> void:
	if FileAccess.file_exists(settings_path):
		camera.apply_settings_json(FileAccess.get_file_as_string(settings_path))


func _bind(control: Control, object: Object, property: NodePath) -> void:
	var write := func(value: Variant) -> void:
		object.set_indexed(property, value)
		# Markers keep updating in a pause, but the camera has to be asked.
		camera.snap()
	if control is OptionButton:
		control.set("selected", object.get_indexed(property))
		control.connect("item_selected", write)
	elif control is Slider:
		control.set("value", object.get_indexed(property))
		control.connect("value_changed", write)
	else:
		control.set("button_pressed", object.get_indexed(property))
		control.connect("toggled", write)
