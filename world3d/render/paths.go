package render

import "github.com/go-gl/mathgl/mgl32"

// Path is a line through a level.
type Path struct {
	Points []mgl32.Vec3
	Faint  bool // it only groups its points, and nothing travels it
}

// appendLeg adds an instance: its two ends, its width and opacity, and its colour. One without alpha is the theme's.
func appendLeg(instances []float32, from, to mgl32.Vec3, width, opacity float32, color mgl32.Vec4) []float32 {
	const lift = 0.4 // keeps a leg that lies on the ground out of it
	instances = append(instances, from[0], from[1]+lift, from[2], 1, to[0], to[1]+lift, to[2], 1, width, opacity, 0, 0)
	return append(instances, color[:]...)
}

func pathLegs(paths []Path) (instances []float32) {
	for _, path := range paths {
		width, opacity := float32(0.5), float32(1)
		if path.Faint {
			width, opacity = 0, 0.22
		}
		for i := 1; i < len(path.Points); i++ {
			instances = appendLeg(instances, path.Points[i-1], path.Points[i], width, opacity, mgl32.Vec4{})
		}
	}
	return instances
}

// A leg is a tile stretched between its ends in the picture, so it shows from every side and at any distance.
const pathVertexShader = shaderHeader + `
layout(location = 0) in vec3 position;
layout(location = 2) in mat3x4 own;
layout(location = 5) in vec4 ownColor;
out vec3 place;
out vec4 color;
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
	color = vec4(mix(PATH, ownColor.rgb, ownColor.a), own[2].y);
	place = position.z < 0.0 ? from.xyz : to.xyz;
	gl_Position = position.z < 0.0 ? a : b;
	float thinnest = max(1.5, PICTURE_HEIGHT / 500.0);
	float width = clamp(own[2].x * pixels.y / (length(UP) * gl_Position.w), thinnest, 2.5 * thinnest);
	gl_Position.xy += (position.z * along + position.x * vec2(-along.y, along.x)) * width / pixels * gl_Position.w;
}`

const pathFragmentShader = shaderHeader + `
in vec3 place;
in vec4 color;
out vec4 pixel;
void main() { pixel = vec4(color.rgb, color.a * (1.0 - 0.8 * fog(place))); }`
