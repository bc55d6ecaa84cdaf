extends "res://tests/support/stage.gd"
## The stage, on black, with markers that are flat squares and can be found by their colour.

const RED = 0
const GREEN = 1
const BLUE = 2

var white = ImageTexture.create_from_image(flat_image(Color.WHITE))


static func flat_image(color: Color) -> Image:
	var image = Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return image


func before_each():
	super()
	style.icon = white


func make_camera() -> Camera3D:
	var environment = with(
		Environment.new(), {background_mode = Environment.BG_COLOR, background_color = Color.BLACK}
	)
	return with(super(), {environment = environment})


func red_ball(position: Vector3, parent: Node = self) -> MeshInstance3D:
	var material = StandardMaterial3D.new()
	with(material, {albedo_color = Color.RED, shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED})
	var mesh = with(SphereMesh.new(), {radius = 0.6, height = 1.2, material = material})
	return add(with(MeshInstance3D.new(), {mesh = mesh, position = position}), parent)


func picture(viewport: Viewport = null) -> Image:
	await frames()
	return await screenshot(viewport)


## The rectangle around the pixels in which a channel is over half, within `area`.
func extent(image: Image, channel: int, area := Rect2i()) -> Rect2:
	area = area if area.has_area() else Rect2i(Vector2i.ZERO, image.get_size())
	var part = image.get_region(area)
	part.convert(Image.FORMAT_RGBA8)
	# The engine thresholds only alpha, so the channel is shifted into its place.
	var bytes = part.get_data()
	var shifted = PackedByteArray([0, 0, 0]).slice(channel) + bytes.slice(0, bytes.size() - 3 + channel)
	var mask = BitMap.new()
	part.set_data(area.size.x, area.size.y, false, Image.FORMAT_RGBA8, shifted)
	mask.create_from_image_alpha(part, 0.5)
	var flags = mask.convert_to_image().get_data()
	var found := Rect2()
	var at = flags.find(255)
	while at >= 0:
		var run_end = flags.find(0, at)
		var row_end = at - at % area.size.x + area.size.x
		run_end = row_end if run_end < 0 else mini(run_end, row_end)
		var corner = area.position + Vector2i(at % area.size.x, floori(float(at) / area.size.x))
		var run = Rect2(corner, Vector2(run_end - at, 1))
		found = found.merge(run) if found.has_area() else run
		at = flags.find(255, run_end) if run_end < flags.size() else -1
	return found
