package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// followed keeps one player in sight. After all else, its silhouette is painted over whatever is there, and then its
// figure as usual, which covers the silhouette wherever nothing is in the way.
type followed struct {
	actors              [2]*world3d.Actor // the figure, and what it rides
	batches             [shapeCount]batch
	silhouette, pointer batch
}

// The pointer over the figure's head, as a share of its distance, which keeps its size in the picture.
const pointerSize = 0.013

func (f *followed) setUp(gl GL, batches *[shapeCount]batch) error {
	program, err := gl.Program(silhouetteVertexShader, silhouetteFragmentShader)
	f.batches = *batches
	f.silhouette = batch{program: program, mesh: batches[pebble].mesh}
	f.pointer = batch{program: program, mesh: batches[spike].mesh}
	return err
}

func (f *followed) begin(view *View) {
	f.actors = [2]*world3d.Actor{view.Followed}
	f.silhouette.mesh = f.batches[pebble].mesh
	if view.Bodies != nil {
		f.silhouette.mesh = f.batches[crate].mesh
	}
	if view.Followed != nil {
		f.actors[1] = view.Followed.MountAt(view.Time)
	}
	for i := range f.batches {
		f.batches[i].instances = f.batches[i].instances[:0]
	}
	f.silhouette.instances, f.pointer.instances = f.silhouette.instances[:0], f.pointer.instances[:0]
}

// markFollowed puts a ring under the figure that was shown last, and a pointer between it and its label.
func (r *Renderer) markFollowed(colors *theme, foot mgl32.Vec3, height float32) {
	shown := &r.shown[len(r.shown)-1]
	if shown.Depth <= 0 {
		return
	}
	color, size, up := PlayerColor(shown.Actor.Player).with(1), pointerSize*shown.Depth, r.lens.up.Normalize()
	r.addFlat(halo, foot, 5.6*r.scale, color)
	// It stands upright in the picture, also when that is seen from above.
	tip := shown.Center.Add(up.Mul(larger(up[1]*height/2, 1.4*r.scale) + 0.3*r.scale + size/3))
	for _, paint := range [...]mgl32.Vec4{rimColor(colors), color} {
		rod((*placing)(r.followed.pointer.instance(&paint)[:]), tip.Add(up.Mul(size)), tip, size*1.2)
	}
	shown.X, shown.Y, _ = r.lens.project(tip.Add(up.Mul(size * 1.4)))
}

// rimColor has an alpha of 2, which makes the silhouette's shader swell the shape.
func rimColor(colors *theme) mgl32.Vec4 { return colors.selection.with(2) }

func (r *Renderer) drawFollowed(colors *theme) {
	f := &r.followed
	if len(f.pointer.instances) == 0 {
		return
	}
	for _, paint := range [...]mgl32.Vec4{rimColor(colors), ColorOf(f.actors[0]).with(1)} {
		for s := range f.batches {
			for parts := f.batches[s].instances; len(parts) > 0; parts = parts[InstanceFloats:] {
				copy(f.silhouette.instance(&paint)[:len(placing{})], parts)
			}
		}
	}
	r.drawBatch(&f.silhouette, false)
	for s := range f.batches {
		r.drawBatch(&f.batches[s], true)
	}
}

const silhouetteVertexShader = shaderHeader + `
layout(location = 0) in vec3 position;
layout(location = 2) in mat3x4 own;
layout(location = 5) in vec4 color;
out vec3 paint;
void main() {
	mat3 axes = transpose(mat3(own));
	vec3 middle = vec4(0.0, 0.0, 0.0, 1.0) * own;
	float margin = (color.a - 1.0) * dot(middle - EYE, FORWARD) * max(0.003, 2.0 / PICTURE_HEIGHT * 0.6);
	vec3 swell = 1.0 + margin / max(vec3(length(axes[0]), length(axes[1]), length(axes[2])), 1e-3);
	paint = color.rgb;
	gl_Position = VIEW_PROJECTION * vec4(vec4(position * swell, 1.0) * own, 1.0);
	gl_Position.z = -0.999 * gl_Position.w;
}`

const silhouetteFragmentShader = shaderHeader + `
in vec3 paint;
out vec4 pixel;
void main() { pixel = vec4(paint, 1.0); }`
