package render

import "brickshark/world3d/mesh"

// floor is the mesh.Floor that is on the GPU.
type floor struct {
	program int
	of      *mesh.Floor
	meshes  []int
}

// drawFloor comes straight after the backdrop.
func (r *Renderer) drawFloor(view *View) {
	if view.showsFloor() {
		r.drawResident(r.floor.program, r.floor.meshes, true)
	}
}

func (view *View) showsFloor() bool { return view.Floor != nil && !view.Hidden.Terrain }

// underFloor leaves the grid out of the colours, since it would seem to cut through a floor's gaps and slopes.
func (view *View) underFloor(colors *theme) *theme {
	if !view.showsFloor() {
		return colors
	}
	plain := *colors
	plain.grid = plain.ground
	return &plain
}

func (f *floor) upload(gl GL, wanted *mesh.Floor) {
	if wanted == f.of {
		return
	}
	release(gl, &f.meshes)
	f.of = wanted
	if wanted == nil {
		return
	}
	if vertices, indices := wanted.Solid(); len(indices) > 0 {
		f.meshes = []int{gl.Mesh(vertices, indices, make([]float32, InstanceFloats))}
	}
}

const floorVertexShader = shaderHeader + `
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
out vec3 place;
out vec3 facing;
void main() {
	place = position;
	facing = normal;
	// A floor is only roughly where feet are. Moved along the line of sight, it looks the same and hides no shadow.
	gl_Position = VIEW_PROJECTION * vec4(EYE + (position - EYE) * 1.03, 1.0);
}`

const floorFragmentShader = shaderHeader + `
in vec3 place;
in vec3 facing;
out vec4 pixel;
float seams(vec2 at, float spacing) {
	vec2 cell = at / spacing, width = max(fwidth(cell), 1e-6);
	vec2 nearest = abs(fract(cell - 0.5) - 0.5) / width;
	return (1.0 - min(min(nearest.x, nearest.y), 1.0)) * (1.0 - smoothstep(0.03, 0.2, max(width.x, width.y)));
}
void main() {
	float isDay = step(0.5, HORIZON.g), above = place.y - FLOOR;
	bool isSide = facing.y < -0.5;
	vec3 n = normalize(isSide ? vec3(facing.x, 0.0, facing.z) : facing);
	float light = 0.3 + 0.14 * n.y + 0.66 * max(dot(n, normalize(vec3(0.45, 0.8, 0.4))), 0.0);
	// What lies below the camera's floor is cooler and what lies above it is warmer, so that levels can be told apart.
	vec3 soil = mix(vec3(0.5, 0.62, 0.47), above < 0.0 ? vec3(0.33, 0.48, 0.52) : vec3(0.72, 0.68, 0.52), 1.0 - exp(-abs(above) / 35.0));
	soil = mix(vec3(0.56, 0.52, 0.47), soil, smoothstep(0.6, 0.92, n.y));
	soil *= 1.0 - 0.07 * seams(place.xz, 6.4) - 0.07 * seams(place.xz, 25.6);
	if (isSide) {
		soil = vec3(0.56, 0.52, 0.44) * (1.35 + 0.3 * facing.y);
		light = 0.35 + 0.7 * light;
	}
	vec3 shade = mix(soil * light * vec3(0.56, 0.58, 0.66), 0.2 + 0.92 * soil * light, isDay);
	// A hole opens in what hangs between the eye and the camera's target, unless that is far away.
	float reach = (EYE.y - FLOOR) / max(-FORWARD.y, 0.01), depth = dot(place - EYE, FORWARD);
	float hole = step(FORWARD.y, 0.0) * step(depth, reach) * (1.0 - smoothstep(500.0, 700.0, reach)) * smoothstep(6.0, 8.0, above);
	hole *= 1.0 - smoothstep(0.14, 0.16, length(cross(normalize(place - EYE), FORWARD)));
	if (fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) < hole) discard;
	float haze = 0.62 * smoothstep(10.0, 110.0, -above);
	pixel = vec4(mix(shade, HORIZON, 1.0 - (1.0 - haze) * (1.0 - fog(place))), 1.0);
}`
