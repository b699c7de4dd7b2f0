package render

import "github.com/go-gl/mathgl/mgl32"

// Path is a line through a level.
type Path struct {
	Points []mgl32.Vec3
	Faint  bool // it only groups its points, and nothing travels it
}

// pathLegs has one instance for each leg of the paths: its two ends, then its width and opacity.
func pathLegs(paths []Path) (instances []float32) {
	const lift = 0.4 // keeps a path that lies on the ground out of it
	for _, path := range paths {
		width, opacity := float32(0.5), float32(1)
		if path.Faint {
			width, opacity = 0, 0.22
		}
		for i := 1; i < len(path.Points); i++ {
			from, to := path.Points[i-1], path.Points[i]
			leg := [InstanceFloats]float32{from[0], from[1] + lift, from[2], 1, to[0], to[1] + lift, to[2], 1, width, opacity}
			instances = append(instances, leg[:]...)
		}
	}
	return instances
}

// A leg is a tile stretched between its ends in the picture, so it shows from every side and at any distance.
const pathVertexShader = shaderHeader + `
layout(location = 0) in vec3 position;
layout(location = 2) in mat3x4 own;
out vec3 place;
out float opacity;
// A point behind the camera has no place in the picture, so the leg is cut just in front of it.
vec4 inFront(vec4 end, vec4 other) {
	const float nearest = 0.1;
	float depth = dot(end.xyz - EYE, FORWARD), otherDepth = dot(other.xyz - EYE, FORWARD);
	return depth < nearest && otherDepth > nearest ? mix(end, other, (nearest - depth) / (otherDepth - depth)) : end;
}
void main() {
	vec4 from = inFront(own[0], own[1]), to = inFront(own[1], own[0]);
	vec4 a = VIEW_PROJECTION * from, b = VIEW_PROJECTION * to;
	vec2 pixels = 0.5 * PICTURE_HEIGHT * vec2(length(RIGHT) / length(UP), 1.0);
	vec2 along = (b.xy / b.w - a.xy / a.w) * pixels;
	along = length(along) > 0.01 ? normalize(along) : vec2(1.0, 0.0);
	opacity = own[2].y;
	place = position.z < 0.0 ? from.xyz : to.xyz;
	gl_Position = position.z < 0.0 ? a : b;
	float thinnest = max(1.5, PICTURE_HEIGHT / 500.0);
	float width = clamp(own[2].x * pixels.y / (length(UP) * gl_Position.w), thinnest, 2.5 * thinnest);
	gl_Position.xy += (position.z * along + position.x * vec2(-along.y, along.x)) * width / pixels * gl_Position.w;
}`

const pathFragmentShader = shaderHeader + `
in vec3 place;
in float opacity;
out vec4 pixel;
void main() { pixel = vec4(PATH, opacity * (1.0 - 0.8 * fog(place))); }`
