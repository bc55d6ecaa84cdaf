extends RefCounted
## The registered API, found through ClassDB so that whatever is added later is covered too.


## Every class that the library registers, the hidden ones too.
static func all_classes() -> Array:
	var kinds = [ClassDB.API_EXTENSION, ClassDB.API_EDITOR_EXTENSION]
	var names = Array(ClassDB.get_class_list()).filter(
		func(type): return ClassDB.class_get_api_type(type) in kinds
	)
	names.sort()
	return names


static func classes() -> Array:
	return all_classes().filter(func(type): return not type.begins_with("Sightline"))


static func properties(type: String) -> Array:
	return ClassDB.class_get_property_list(type, true).filter(
		func(property): return property.type != TYPE_NIL
	)


static func stored_properties(type: String) -> Array:
	return properties(type).filter(func(property): return property.usage & PROPERTY_USAGE_STORAGE)


## Without the properties' accessors.
static func methods(type: String) -> Array:
	var names = properties(type).map(func(property): return property.name)
	return ClassDB.class_get_method_list(type, true).filter(
		func(method): return not (method.name.left(4) in ["get_", "set_"] and method.name.substr(4) in names)
	)


## A handle needs a layer and an interactable a mesh. Those are left under `parent`, as a new node is.
static func create(type: String, parent: Node) -> Object:
	var object = ClassDB.instantiate("IndicatorLayer" if type == "IndicatorHandle" else type)
	if object is FocusInteractable3D:
		var host = MeshInstance3D.new()
		host.mesh = BoxMesh.new()
		parent.add_child(host)
		host.add_child(object)
	elif object is Node:
		parent.add_child(object)
	return object.add_indicator_at(Vector3.ZERO) if type == "IndicatorHandle" else object
