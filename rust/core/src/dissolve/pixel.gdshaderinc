
// Four rows for each camera, as `View::rows` writes them.
uniform vec4 sightline_views[16];
uniform int sightline_view_count = 0;

// How much of a point is gone. Points are in the camera's own coordinates.
float sightline_window(vec3 $point, vec3 $feet, vec3 $head, float $lens_scale) {
	vec3 $ray = normalize($point);
	vec3 $up = normalize($head - $feet);
	// The part of the player that this pixel's ray passes nearest to.
	vec3 $lean = $up - $ray * dot($up, $ray);
	vec3 $body = $feet + $up * clamp(-dot($feet, $lean) / max(dot($lean, $lean), 1e-6), 0.0, distance($feet, $head));
	float $hiding = (1.0 - smoothstep(WINDOW_INNER, WINDOW_OUTER, length(cross($body, $ray))))
			* smoothstep(0.1, 0.4, dot($body, $ray) - length($point));
	float $crowding = 1.0 - smoothstep(LENS_INNER, LENS_OUTER, length($point) / $lens_scale);
	float $above_ground = smoothstep(0.05, 0.15, dot($point, $up) - min(dot($feet, $up), -0.15));
	return max($hiding * GHOST, $crowding) * $above_ground;
}

bool sightline_is_gone(vec3 $point, mat4 $pose, vec2 $pixel) {
	for (int $row = 0; $row < sightline_view_count * 4; $row += 4) {
		vec4 $eye = sightline_views[$row];
		vec4 $back = sightline_views[$row + 1];
		// A light, a mirror or another player sees it from elsewhere.
		if (distance($pose[3].xyz, $eye.xyz) < 0.02 && dot($pose[2].xyz, $back.xyz) > 0.9999) {
			vec4 $feet = sightline_views[$row + 2];
			vec4 $head = sightline_views[$row + 3];
			float $amount = $back.w > 0.0 ? sightline_window($point, $feet.xyz, $head.xyz, $feet.w) : $eye.w;
			// Jimenez's interleaved gradient noise. All surfaces lose the same pixels, so none shows through another.
			return $amount > fract(52.9829189 * fract(dot($pixel + $head.w, vec2(0.06711056, 0.00583715))));
		}
	}
	return sightline_view_count < 0;
}
