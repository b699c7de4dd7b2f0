package render

// Pixels are left out by a program of its own, since a GPU cannot test depth early in one that may discard.
const (
	solidPropFragmentShader  = shaderHeader + propFragmentShaderBody
	cutoutPropFragmentShader = shaderHeader + "#define CUTOUT\n" + propFragmentShaderBody
)

const propVertexShader = shaderHeader + `
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv;
uniform highp sampler2D places;
uniform int firstPlace;
out vec3 place;
out vec3 facing;
out vec2 onTexture;
centroid out vec4 paint;
flat out vec4 highlight;
void main() {
	int number = firstPlace + gl_InstanceID;
	ivec2 at = ivec2(number % 256 * 4, number / 256);
	mat3x4 rows = mat3x4(texelFetch(places, at, 0), texelFetch(places, at + ivec2(1, 0), 0), texelFetch(places, at + ivec2(2, 0), 0));
	highlight = texelFetch(places, at + ivec2(3, 0), 0);
	place = vec4(position, 1.0) * rows;
	facing = vec4(normal, 0.0) * rows / length(rows[0].xyz);
	paint = color;
	onTexture = uv;
	gl_Position = VIEW_PROJECTION * vec4(place, 1.0);
}`

const propFragmentShaderBody = `
in vec3 place;
in vec3 facing;
in vec2 onTexture;
centroid in vec4 paint;
flat in vec4 highlight;
uniform sampler2D picture;
uniform vec4 material[2];
#define EMISSIVE material[0].rgb
#define ALPHA_TEST material[0].a
#define OPAQUE (material[1].x == 0.0)
#define ADDITIVE (material[1].x == 2.0)
#define STAND_IN material[1].y
out vec4 pixel;
void main() {
	vec4 tint = paint * texture(picture, onTexture);
	vec3 fromEye = place - EYE, plane = cross(dFdx(fromEye), dFdy(fromEye));
#ifdef CUTOUT
	if (tint.a < max(ALPHA_TEST, 0.004)) discard;
#endif
	vec3 n = dot(facing, facing) < 0.01 ? plane : gl_FrontFacing ? facing : -facing;
	n *= inversesqrt(max(dot(n, n), 1e-30));
	// A warm sun and a cool sky tell the sides of a thing apart even where it has one colour.
	vec3 sky = mix(vec3(0.44, 0.42, 0.41), vec3(0.62, 0.65, 0.7), 0.5 + 0.5 * n.y);
	vec3 sun = vec3(0.42, 0.39, 0.33) * max(dot(n, normalize(vec3(0.45, 0.8, 0.4))), 0.0);
	vec3 light = ADDITIVE ? vec3(1.0) : min(sky + sun + 0.14 * max(-dot(n, normalize(fromEye)), 0.0) + EMISSIVE, 1.1);
	tint.rgb = mix(tint.rgb, vec3(0.95), STAND_IN * 0.6 * step(0.5, fract(dot(place, vec3(1.25)))));
	vec3 lit = mix(tint.rgb * light, highlight.rgb, highlight.a);
	pixel = ADDITIVE ? vec4(lit, tint.a * (1.0 - fog(place))) : vec4(mix(lit, HORIZON, fog(place)), OPAQUE ? 1.0 : tint.a);
}`
