// Fades by leaving out pixels. Unlike alpha, that does not show one part of a model through
// another, and unlike GeometryInstance3D.transparency it works in every renderer.
shader_type spatial;

uniform vec3 color : source_color = vec3(1.0);
uniform float fade : hint_range(0.0, 1.0) = 0.0;

void fragment() {
	float noise = fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))));
	if (noise < fade) {
		discard;
	}
	ALBEDO = color;
	ROUGHNESS = 0.6;
}
