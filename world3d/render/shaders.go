package render

const shaderHeader = `#version 300 es
precision highp float;
uniform vec4 u[13];
#define VIEW_PROJECTION mat4(u[0], u[1], u[2], u[3])
#define EYE u[4].xyz
#define FOG_DISTANCE u[4].w
#define RIGHT u[5].xyz
#define FLOOR u[5].w
#define UP u[6].xyz
#define PICTURE_HEIGHT u[6].w
#define FORWARD u[7].xyz
#define CAMERA_DISTANCE u[7].w
#define ZENITH u[8].rgb
#define IS_UNDER_WATER u[8].a
#define HORIZON u[9].rgb
#define GROUND u[10].rgb
#define GRID u[11].rgb
#define PATH u[12].rgb
float fog(vec3 place) { return 1.0 - exp(-pow(distance(place, EYE) / FOG_DISTANCE, 2.0)); }
`

const (
	instanceVertexShader = shaderHeader + instanceShaderBody
	brickVertexShader    = shaderHeader + "#define IN_MODEL\n" + instanceShaderBody
)

const instanceShaderBody = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat3x4 own;
layout(location = 5) in vec4 color;
out vec3 place;
out vec3 facing;
out vec4 paint;
out float opacity;
uniform sampler2D table;
void main() {
	mat3x4 rows = own;
	paint = color;
#ifdef IN_MODEL
	// The whole part of alpha says which model of the table the brick belongs to.
	int model = int(color.a);
	ivec2 at = ivec2(model % 256 * 3, model / 256);
	rows = mat4(own) * mat3x4(texelFetch(table, at, 0), texelFetch(table, at + ivec2(1, 0), 0), texelFetch(table, at + ivec2(2, 0), 0));
	paint.a = min(fract(color.a) * 2.0, 1.0);
#endif
	mat3 axes = transpose(mat3(rows));
	place = vec4(position, 1.0) * rows;
	facing = axes * (normal / max(vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])), 1e-9));
	opacity = normal.y;
	gl_Position = VIEW_PROJECTION * vec4(place, 1.0);
}`

const litFragmentShader = shaderHeader + `
in vec3 place;
in vec3 facing;
in vec4 paint;
out vec4 pixel;
void main() {
	vec3 n = normalize(facing), sun = normalize(vec3(0.45, 0.8, 0.4)), toEye = normalize(EYE - place);
	float light = 0.52 + 0.14 * n.y + 0.38 * max(dot(n, sun), 0.0) + 0.1 * max(dot(n, toEye), 0.0);
	float gloss = 0.18 * pow(max(dot(n, normalize(sun + toEye)), 0.0), 40.0);
	// Two added to red marks a stand-in for something unknown, which is striped.
	vec3 tint = paint.r < 1.5 ? paint.rgb : mix(paint.rgb - vec3(2, 0, 0), vec3(0.95), 0.6 * step(0.5, fract(dot(place, vec3(1.25)))));
	pixel = vec4(mix(tint * light + gloss, HORIZON, 0.85 * fog(place)), paint.a);
}`

const flatFragmentShader = shaderHeader + `
in vec3 place;
in vec4 paint;
in float opacity;
out vec4 pixel;
void main() { pixel = vec4(paint.rgb, paint.a * smoothstep(0.0, 1.0, opacity) * (1.0 - fog(place))); }`

// A terrain vertex has its colour, 0xRRGGBB as a float, in place of its normal's y.
const terrainVertexShader = shaderHeader + `
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
out vec3 place;
out vec3 shade;
void main() {
	int rgb = int(normal.y);
	vec3 n = vec3(normal.x, sqrt(max(1.0 - dot(normal.xz, normal.xz), 0.0)), normal.z);
	float light = 0.42 + 0.16 * n.y + 0.5 * max(dot(n, normalize(vec3(0.45, 0.8, 0.4))), 0.0);
	// The colour tints textures that we do not have, with mid grey for none. Grass and rock stand in for them.
	vec3 soil = mix(vec3(0.5, 0.47, 0.44), vec3(0.43, 0.54, 0.38), smoothstep(0.65, 0.9, n.y));
	shade = soil * mix(vec3(1.0), vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 127.0, 0.65) * light;
	place = position;
	gl_Position = VIEW_PROJECTION * vec4(position, 1.0);
}`

const terrainFragmentShader = shaderHeader + `
in vec3 place;
in vec3 shade;
out vec4 pixel;
void main() { pixel = vec4(mix(shade, HORIZON, fog(place)), 1.0); }`

// The backdrop is a tile stretched over the picture. Each pixel finds where its ray meets the floor.
const backdropVertexShader = shaderHeader + `
layout(location = 0) in vec3 position;
out vec3 ray;
void main() {
	vec2 corner = position.zx * 2.0;
	ray = FORWARD + corner.x * RIGHT + corner.y * UP;
	gl_Position = vec4(corner, 0.0, 1.0);
}`

const backdropFragmentShader = shaderHeader + `
in vec3 ray;
out vec4 pixel;
float lines(vec2 at, float spacing) {
	vec2 cell = at / spacing, width = fwidth(cell);
	vec2 nearest = abs(fract(cell - 0.5) - 0.5) / width;
	return (1.0 - min(min(nearest.x, nearest.y), 1.0)) * (1.0 - smoothstep(0.04, 0.3, max(width.x, width.y)));
}
void main() {
	float reach = (FLOOR - EYE.y) / ray.y;
	vec3 place = EYE + ray * reach;
	float grid = max(max(0.35 * lines(place.xz, 4.0), 0.8 * lines(place.xz, 20.0)), lines(place.xz, 100.0));
	vec3 ground = mix(mix(GROUND, GRID, grid), HORIZON, fog(place));
	vec3 sky = mix(HORIZON, ZENITH, smoothstep(0.0, 0.45, abs(normalize(ray).y)));
	pixel = vec4(reach > 0.0 ? ground : sky, 1.0);
}`
