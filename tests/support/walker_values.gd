extends RefCounted
## The values that the walker writes and passes: mostly of the right type, and often extreme.

const Scripts = preload("res://tests/support/walker_scripts.gd")
const Variants = preload("res://tests/support/variants.gd")
const FILLED_WIDGET = preload("res://addons/sightline/presets/boss_plate.tscn")
const NUMBERS = [0.0, 1.0, -1.0, 0.5, 3.0, 40.0, 1e-30, 1e30, -1e30, 1e300, NAN, INF, -INF]
const INTEGERS = [0, 1, 2, 3, 4, -1, -2, 100, 1 << 31, -(1 << 40), 9223372036854775807]
const TEXTS = [
	"",
	"Guard",
	"%s",
	"%d%d",
	"%",
	"%.1f",
	"ui_accept",
	"focusable",
	"日本\n\n語",
	"{",
	'{"view": {"yaw": 1, "shoulder": "left"}}'
]

var resources := {}

var _walker
var _any_values: Array


func _init(walker):
	_walker = walker
	_any_values = Variants.all(walker)
	var curve = Curve.new()
	curve.add_point(Vector2(0.5, 0.0))
	resources = {
		Curve = [curve, Curve.new()],
		Texture2D = [GradientTexture2D.new(), AtlasTexture.new(), ImageTexture.new()],
		Material = [CanvasItemMaterial.new(), ShaderMaterial.new(), StandardMaterial3D.new()],
		StyleBox = [StyleBoxFlat.new(), StyleBoxTexture.new(), Scripts.compiled(Scripts.STYLE_BOX).new()],
		LabelSettings = [LabelSettings.new()],
		PackedScene = [_widget_scene(), _widget_scene(), PackedScene.new(), FILLED_WIDGET],
	}


func number() -> float:
	return _walker.pick(NUMBERS) if _walker.random.randf() < 0.25 else _walker.random.randf_range(-2.0, 6.0)


func value_for(info: Dictionary) -> Variant:
	if _walker.random.randf() < 0.1:
		_walker.count("a value of any type")
		return _walker.pick(_any_values)
	var makers = {
		TYPE_BOOL: func(): return _walker.random.randf() < 0.7,
		TYPE_INT: _walker.pick.bind(INTEGERS),
		TYPE_FLOAT: number,
		TYPE_STRING: _walker.pick.bind(TEXTS),
		TYPE_STRING_NAME: func(): return StringName(_walker.pick(TEXTS)),
		TYPE_VECTOR2: func(): return Vector2(number(), number()),
		TYPE_VECTOR3: func(): return Vector3(number(), number(), -number()),
		TYPE_COLOR: func(): return Color(number(), number(), number(), number()),
		TYPE_RECT2: func(): return Rect2(number(), number(), number(), number()),
		TYPE_DICTIONARY: _dictionary,
		TYPE_ARRAY: _controls,
		TYPE_CALLABLE: func(): return _walker.pick([Callable(), _walker.interfere.unbind(1)]),
		TYPE_NIL: _anything,
		TYPE_OBJECT: _object_for.bind(String(info.class_name)),
	}
	return makers[info.type].call()


func _controls() -> Array:
	return [_walker.pick(_walker.objects.Control), null, _walker.pick(_walker.objects.IndicatorLayer)]


func _dictionary() -> Dictionary:
	return Dictionary(
		{number = number()}, _walker.pick([TYPE_NIL, TYPE_STRING_NAME]), &"", null, TYPE_NIL, &"", null
	)


func _anything() -> Variant:
	var others = (
		_walker.objects.Node3D
		+ _walker.objects.IndicatorLayer
		+ _walker.objects.Camera3D
		+ _walker.objects.ShoulderChaseCamera
	)
	return _walker.pick([7, null] + _walker.objects[_walker.pick(_walker.objects.keys())] + others)


func _object_for(type: String) -> Variant:
	var kinds = _walker.objects.keys().filter(func(kind): return ClassDB.is_parent_class(kind, type))
	return _walker.pick([null] + (_walker.objects[_walker.pick(kinds)] if kinds else resources[type]))


func _widget_scene() -> PackedScene:
	var root = Scripts.compiled(Scripts.WIDGET).new()
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
