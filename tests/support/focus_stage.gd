extends "res://tests/support/stage.gd"
## The stage, with a picker.

var picker: FocusPicker


func before_each():
	super()
	picker = add(FocusPicker.new())


func focusable(node: Node3D, values := {}) -> Node3D:
	node.add_to_group(&"focusable")
	for key in values:
		node.set_meta(key, values[key])
	return node


## A candidate with no size, so many degrees to the right.
func at_angle(degrees: float, distance := 2.0, values := {}) -> Node3D:
	return focusable(node_at(Vector3.FORWARD.rotated(Vector3.UP, -deg_to_rad(degrees)) * distance), values)


## Long enough for new bodies to be in the physics world.
func picked() -> Node3D:
	await ticks(2)
	return picker.get_focused()
