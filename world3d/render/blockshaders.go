package render

// The words of a vertex, and the grains' numbers, are those of package voxel. The uniform "column" has the column's x and
// z, a bit for each unknown neighbour, and a number that varies the grain. 272 is BlockReach.
const blockVertexShader = shaderHeader + `
layout(location = 0) in uvec2 words;
uniform vec4 column;
out vec3 onFace; // u and v on the face, and the height
out float light;
out vec4 mist; // the colour of the sky behind, and how much of that shows
// These are the same all over a quad. They are not flat, which some drivers imitate slowly.
out vec3 paint;
out vec3 shade;
out vec3 ofQuad; // the grain, the face, and a number for its plane
const vec3 SUN[6] = vec3[](
	vec3(0.66, 0.69, 0.77), vec3(0.91, 0.88, 0.83), vec3(0.55, 0.57, 0.63), vec3(1.02, 1.0, 0.96), vec3(0.72, 0.75, 0.82), vec3(0.78, 0.78, 0.8));
void main() {
	vec3 local = vec3(words.x & 511u, words.x >> 18, (words.x >> 9) & 511u) / 16.0;
	vec3 place = local + vec3(column.x, 0.0, column.y);
	uint face = (words.y >> 26) & 7u, edges = uint(column.z);
	vec3 seeded = local + 16.0 * vec3(mod(column.w, 16.0), 0.0, floor(column.w / 16.0));
	vec3 turned = face < 2u ? seeded.zyx : face < 4u ? seeded.xzy : seeded;
	onFace = vec3(turned.xy, local.y);
	ofQuad = vec3((words.y >> 21) & 31u, face, turned.z);
	paint = vec3((uvec3(words.y) >> uvec3(14, 7, 0)) & 127u) / 127.0;
	shade = SUN[face] * mix(vec3(1.0), vec3(0.78, 0.92, 1.06), max(float(words.y >> 31), IS_UNDER_WATER));
	light = float((words.y >> 29) & 3u) / 3.0;

	vec4 gaps = vec4(local.x, 16.0 - local.x, local.z, 16.0 - local.z);
	vec4 toSides = mix(vec4(16.0), gaps, notEqual(uvec4(edges) & uvec4(1, 2, 4, 8), uvec4(0)));
	vec4 toCorners = mix(vec4(16.0), sqrt(gaps.xyxy * gaps.xyxy + gaps.zzww * gaps.zzww), notEqual(uvec4(edges) & uvec4(16, 32, 64, 128), uvec4(0)));
	vec4 nearest = min(toSides, toCorners);
	float toEdge = min(min(nearest.x, nearest.y), min(nearest.z, nearest.w));
	float fromTarget = distance(place.xz, (EYE + FORWARD * CAMERA_DISTANCE).xz);
	// The known world fades out at its edge, but not where one is looking.
	float edge = (1.0 - smoothstep(0.0, 11.0, toEdge)) * smoothstep(18.0, 32.0, fromTarget);
	mist.rgb = mix(HORIZON, ZENITH, smoothstep(0.0, 0.45, normalize(place - EYE).y));
	mist.a = 1.0 - (1.0 - edge) * (1.0 - fog(place)) * (1.0 - smoothstep(224.0, 272.0, fromTarget));
	gl_Position = VIEW_PROJECTION * vec4(place, 1.0);
}`

const blockFragmentShader = shaderHeader + `
in vec3 onFace;
in float light;
in vec4 mist;
in vec3 paint;
in vec3 shade;
in vec3 ofQuad;
out vec4 pixel;
vec3 kind;
// From -1 to 1, the same all over a cell.
float noise(vec2 at) {
	vec3 p = fract(vec3(floor(at), kind.z) * vec3(0.1031, 0.1130, 0.0973));
	p += dot(p, p.yzx + 33.33);
	return fract((p.x + p.y) * p.z) * 2.0 - 1.0;
}
void main() {
	kind = round(ofQuad * 16.0) / 16.0;
	int grain = int(kind.x);
	vec2 at = onFace.xy, inside = fract(at), blur = fwidth(at);
	float blurred = max(blur.x, blur.y), near = 1.0 - smoothstep(0.06, 0.25, blurred);
	vec2 toRim = min(inside, 1.0 - inside);
	float rim = min(toRim.x, toRim.y), tone = 0.0, alpha = 1.0;
	float seam = (1.0 - smoothstep(0.0, 0.012 + blurred, rim)) * (1.0 - smoothstep(0.04, 0.3, blurred));
	float fine = noise(at * 4.0), lit = 0.52 + 0.48 * light * (1.6 - 0.6 * light);
	vec3 color = paint, sun = shade * lit;
	if (grain == 1) tone = 0.035 * fine;
	else if (grain >= 2 && grain <= 4) { // cobbles, boards and bricks are laid in courses
		vec2 count = grain == 2 ? vec2(3.0) : vec2(grain == 3 ? 1.0 : 2.0, 4.0), laid = at * count;
		laid.x += 0.5 * floor(laid.y);
		vec2 toJoint = min(fract(laid), 1.0 - fract(laid)) / count;
		tone = (grain == 2 ? 0.13 : 0.05) * noise(laid) - 0.2 * (1.0 - smoothstep(0.0, 0.025 + blurred, min(toJoint.x, toJoint.y)));
	}
	else if (grain == 5) tone = 0.12 * noise(at * vec2(8.0, 1.0));
	else if (grain == 6) tone = 0.14 * fine;
	else if (grain == 7) color = mix(vec3(0.53, 0.54, 0.56), paint, mix(0.35, step(0.3, noise(at * 5.0)), near));
	else if (grain == 8) {
		color = fract(onFace.z) > 0.75 + 0.09 * noise(vec2(at.x * 4.0, 0.0)) && kind.y != 2.0 ? paint : vec3(0.55, 0.4, 0.28);
		tone = 0.035 * fine;
	}
	else if (grain == 9) tone = 0.05 - 0.16 * (1.0 - smoothstep(0.07 - blurred, 0.07 + blurred, rim));
	else if (grain == 10) {
		sun = vec3(1.0);
		color += 0.07 * fine * near;
		seam = 0.0;
	}
	else if (grain == 11) {
		color = mix(paint, vec3(dot(paint, vec3(0.33))), 0.15) * 0.52;
		tone = 0.14 * near * smoothstep(0.25, 0.45, abs(fract((at.x + at.y) * 2.0) - 0.5));
	}
	else if (grain == 12) alpha = mix(0.3, mix(0.9, 0.16, smoothstep(0.05 - blurred, 0.05 + blurred, rim)), near);
	else if (grain == 13) alpha = 0.55 + 0.4 * seam;
	else if (grain == 14) {
		sun = vec3(gl_FrontFacing ? 0.8 + 0.2 * lit : 1.35);
		tone = 0.06 * noise(at * vec2(1.0, 3.0));
		alpha = 0.5;
		seam = 0.0;
	}
	else if (grain == 15) {
		float blade = noise(vec2(at.x * 5.0, 0.0)), up = fract(onFace.z) / (0.72 + 0.26 * blade);
		alpha = smoothstep(-blurred, blurred, (0.42 * (1.0 - up) - abs(fract(at.x * 5.0) - 0.5)) / 5.0) * step(up, 1.0);
		sun = vec3(0.72 + 0.3 * up);
		seam = 0.0;
	}
	color *= (1.0 + tone * near + (grain == 14 ? 0.015 : 0.03) * noise(at) - 0.1 * seam) * sun;
	pixel = vec4(mix(color, mist.rgb, mist.a), alpha);
}`
