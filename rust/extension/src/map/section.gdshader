// The inside of a wall that the top of the box cuts through. From above, only its back faces are left.
shader_type spatial;
render_mode unshaded, cull_front;

// In metres. Its underside is level with the floor, or sunk into it.
uniform float lift;
// As a uniform, it is the same on every renderer.
uniform vec3 color : source_color = vec3(0.16, 0.18, 0.22);

void vertex() {
	vec4 seen = MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	// What is above the box must stay out of the picture.
	seen.z = max(seen.z, min(seen.z + lift, -0.02));
	POSITION = PROJECTION_MATRIX * seen;
}

void fragment() {
	ALBEDO = color;
}
