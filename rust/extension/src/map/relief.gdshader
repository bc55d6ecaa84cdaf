// Darkens the ground at the foot of whatever stands up, and slopes that face away from the north-west.
shader_type spatial;
render_mode unshaded, blend_mul, depth_test_disabled, depth_draw_never, cull_disabled;

uniform sampler2D depth : hint_depth_texture, filter_nearest, repeat_disable;
// In metres: the height of the box, and the width of a pixel.
uniform vec2 sizes;

void vertex() {
	POSITION = vec4(VERTEX.xy * 2.0, 0.5, 1.0);
}

void fragment() {
	vec2 pixel = 1.0 / VIEWPORT_SIZE;
	float here = texture(depth, SCREEN_UV).r;
	float near_rise = 0.0;
	float far_rise = 0.0;
	for (int number = 0; number < 8; number++) {
		vec2 way = round(vec2(cos(float(number) * PI * 0.25), sin(float(number) * PI * 0.25))) * pixel;
		near_rise = max(near_rise, texture(depth, SCREEN_UV + way).r - here);
		far_rise = max(far_rise, texture(depth, SCREEN_UV + way * 2.0).r - here);
	}
	float cliff = max(0.25, sizes.y * 3.0) / sizes.x;
	float outline = max(step(cliff, near_rise), step(cliff * 2.0, far_rise) * 0.6);
	float slope = (texture(depth, SCREEN_UV - pixel).r - here) * sizes.x / sizes.y;
	ALBEDO = vec3((1.0 - outline * 0.75) * (1.0 - clamp(slope * 0.3, 0.0, 0.4)));
#if CURRENT_RENDERER == RENDERER_MOBILE
	// It halves all that is drawn, for the sake of highlights, and so would halve what this multiplies by.
	ALBEDO *= 2.0;
#endif
}
