package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

const (
	trailTime  = 8_000_000
	trailWidth = 0.55
	// In a crowd each trail gets shorter, which keeps both the picture and the frame time in hand.
	longestTrail = 160
	allTrails    = 1000
)

// addTrails lays a ribbon from each player in the picture back along its samples, fading with age.
func (r *Renderer) addTrails(now int64) {
	players := 0
	for i := range r.shown {
		if r.shown[i].Actor.Player != nil {
			players++
		}
	}
	for i := range r.shown {
		if shown := &r.shown[i]; shown.Actor.Player != nil {
			foot := mgl32.Vec3{shown.Center[0], shown.Center[1] - shown.Radius, shown.Center[2]}
			r.addTrail(shown.Actor.Track, now, foot, PlayerColor(shown.Actor.Player).with(1), min(longestTrail, allTrails/players))
		}
	}
}

func (r *Renderer) addTrail(track world3d.Track, now int64, head mgl32.Vec3, color mgl32.Vec4, segments int) {
	next := track.Search(now)
	for i := next - 1; i >= max(0, next-segments); i-- {
		at := &track[i].Position
		tail := mgl32.Vec3{at[0] - r.origin[0], at[1], at[2] - r.origin[2]}
		age := float32(max(now-track[i].Time, int64(next-1-i)*trailTime/int64(segments))) / trailTime
		if age >= 1 {
			return
		}
		color[3] = 0.8 * (1 - age)
		if i+1 == next || track.Travels(i+1) {
			strip((*placing)(r.instance(ribbon, &color)[:]), &tail, &head, trailWidth*r.scale)
		}
		head = tail
	}
}

// strip stretches the flat tile from one point to another, just above them.
func strip(p *placing, from, to *mgl32.Vec3, width float32) {
	x, y, z := to[0]-from[0], to[1]-from[1], to[2]-from[2]
	across := width / (float32(math.Sqrt(float64(x*x+z*z))) + 1e-4)
	*p = placing{z * across, 0, x, from[0] + x/2, 0, 1, y, from[1] + y/2 + 0.08, -x * across, 0, z, from[2] + z/2}
}
