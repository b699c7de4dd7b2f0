package render_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/fixtures"
	"brickshark/world3d"
	"brickshark/world3d/mesh"
	"brickshark/world3d/prop"
	"brickshark/world3d/render"
	"brickshark/world3d/render/rendertest"
)

// catalogue has a shape for each template. Negative templates are invisible.
type catalogue struct {
	shapes map[int32]render.Shape
	reads  []int32
}

func (c *catalogue) Find(actor *world3d.Actor) (name string, invisible bool) {
	return fmt.Sprint(actor.Template), actor.Template < 0
}

func (c *catalogue) Read(name string) render.Shape {
	var template int32
	fixtures.Must(fmt.Sscan(name, &template))
	c.reads = append(c.reads, template)
	return c.shapes[template]
}

// wall faces +z, and is two units high. The surface's emissive red tells it from others.
func wall(left, right, mark float32) prop.Surface {
	return prop.Surface{
		Positions: [][3]float32{{left, 0, 0}, {right, 0, 0}, {right, 2, 0}, {left, 2, 0}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
		UVs: make([][2]float32, 4), Color: [4]float32{1, 1, 1, 1}, Emissive: [3]float32{mark},
	}
}

func shapeOf(surfaces ...prop.Surface) render.Shape {
	return render.Shape{Prop: &prop.Prop{Surfaces: surfaces}}
}

func textured(surface prop.Surface, name string, side int) prop.Surface {
	surface.Texture = &prop.Texture{Name: name, Read: func() (prop.Image, error) {
		return prop.Image{Format: prop.DXT5, Width: side, Height: side, Levels: [][]byte{make([]byte, side*side)}}, nil
	}}
	return surface
}

func standing(template int32, x, z, scale float32) *world3d.Actor {
	return world3d.Standing(0, template, mgl32.Vec3{x, 0, z}, [4]float32{3: 1}, scale)
}

// studio looks along -z at the point (0, 1, 0), from 50 units away.
type studio struct {
	*render.Renderer
	*catalogue
	screen *rendertest.Screen
	view   render.View
}

func newStudio(shapes map[int32]render.Shape, scenery ...*world3d.Actor) *studio {
	s := &studio{catalogue: &catalogue{shapes: shapes}, screen: &rendertest.Screen{}}
	s.Renderer = fixtures.Must(render.New(s.screen))
	s.view = render.View{
		Level: &render.Level{Scenery: scenery}, Shapes: s.catalogue, Width: 1000, Height: 1000,
		Camera: render.Camera{Target: mgl32.Vec3{0, -1, 0}, Distance: 50},
	}
	return s
}

// settle draws until nothing is left to read. It gives each call as "mark×copies", and the templates with markers.
func (s *studio) settle(t *testing.T) (calls string, markers []int32, notices []string) {
	t.Helper()
	for range 100 {
		markers = nil
		for _, shown := range s.Draw(&s.view) {
			markers = append(markers, shown.Actor.Template)
		}
		notices, unfinished := s.PropNotices()
		if unfinished {
			continue
		}
		for _, call := range s.screen.Calls {
			calls += fmt.Sprintf("%g×%d ", call.Emissive[0], len(call.Places))
		}
		return strings.TrimSpace(calls), markers, notices
	}
	t.Fatalf("it never stops reading: %v", s.reads)
	return "", nil, nil
}

func (s *studio) expect(t *testing.T, want string, wantMarkers ...int32) []string {
	t.Helper()
	calls, markers, notices := s.settle(t)
	if calls != want || !slices.Equal(markers, wantMarkers) {
		t.Errorf("the calls are %q and the markers %v; want %q and %v", calls, markers, want, wantMarkers)
	}
	return notices
}

func TestCopiesShareACallAndTheNearestIsReadFirst(t *testing.T) {
	s := newStudio(map[int32]render.Shape{1: shapeOf(wall(-1, 1, 1), wall(1, 2, 1)), 2: shapeOf(wall(-1, 1, 2))},
		standing(1, 0, -30, 1), standing(3, 0, -20, 1), standing(1, 3, -40, 1), standing(2, 0, -5, 1), standing(1, 0, 60, 1))
	s.expect(t, "1×2 2×1", 3)
	if !slices.Equal(s.reads, []int32{2, 3, 1}) {
		t.Errorf("read %v", s.reads)
	}
}

func TestPropsAreCulledByTheirBoundsAndALargeOneByItsSurfaces(t *testing.T) {
	s := newStudio(map[int32]render.Shape{1: shapeOf(wall(-905, -895, 1), wall(0, 10, 2)), 2: shapeOf(wall(500, 501, 3)), 3: shapeOf(wall(-1, 1, 4))},
		standing(1, 900, 0, 1), standing(2, 0, 0, 1), standing(3, 1400, 0, 1500), standing(3, 0, 0, 0.01))
	s.expect(t, "1×1 4×1")
	if scale := s.screen.Calls[1].Places[0][0]; scale != 1500 {
		t.Errorf("the scale is %g", scale)
	}
	s.view.Camera.Distance = 6
	s.expect(t, "1×1 4×2")
}

func TestTheLevelOfDetailGoesByDistanceInThePropsOwnUnits(t *testing.T) {
	fine, coarse := wall(-1, 1, 1), wall(-1, 1, 2)
	fine.Far, coarse.Near, coarse.Far = 60, 60, 100
	for want, actor := range map[string]*world3d.Actor{"1×1": standing(1, 0, -300, 10), "2×1": standing(1, 0, -300, 1)} {
		newStudio(map[int32]render.Shape{1: shapeOf(fine, coarse)}, actor).expect(t, want)
	}
	newStudio(map[int32]render.Shape{1: shapeOf(fine, coarse, wall(-1, 1, 3))}, standing(1, 0, 0, 1), standing(1, 0, -100, 1), standing(1, 0, -300, 1)).
		expect(t, "1×1 3×1 2×1 3×1 3×1")
}

func TestSeeThroughPropsComeLastAndTheFarthestFirst(t *testing.T) {
	glass, glow, leaves := wall(-1, 1, 1), wall(-1, 1, 2), wall(-1, 1, 3)
	glass.Blend, glow.Blend, leaves.AlphaTest = prop.Translucent, prop.Additive, 0.5
	newStudio(map[int32]render.Shape{1: shapeOf(glass), 2: shapeOf(glow), 3: shapeOf(leaves), 4: shapeOf(wall(-1, 1, 4))},
		standing(1, 0, -10, 1), standing(1, 0, -20, 1), standing(2, 0, -30, 1), standing(1, 0, -40, 1), standing(3, 0, 0, 1), standing(4, 0, 0, 1)).
		expect(t, "4×1 3×1 1×1 2×1 1×1 1×1")
}

func TestBadShapesAreMarkersAndBadTexturesAreLeftOut(t *testing.T) {
	corner, place, bare := wall(-1, 1, 1), wall(-1, 1, 2), textured(wall(-1, 1, 3), "bark.dds", 4)
	corner.Indices[1], place.Positions[0][0] = 4, float32(math.NaN())
	bare.Texture.Read = func() (prop.Image, error) { return prop.Image{}, errors.New("it is missing") }
	s := newStudio(map[int32]render.Shape{1: shapeOf(corner), 2: shapeOf(place), 3: shapeOf(bare), 4: {Notices: []string{"Four is broken."}}},
		standing(1, 0, 0, 1), standing(2, 0, 0, 1), standing(3, 0, 0, 1), standing(4, 0, 0, 1))
	want := []string{
		"1 cannot be drawn: a triangle has a corner that does not exist.", "2 cannot be drawn: a vertex has no usable place.",
		"Four is broken.", "The texture bark.dds is left out: it is missing.",
	}
	if notices := s.expect(t, "3×1", 1, 2, 4); !slices.Equal(notices, want) {
		t.Errorf("the notices are %q", notices)
	}
	s.view.Level = &render.Level{}
	if notices := s.expect(t, ""); len(notices) > 0 {
		t.Errorf("another zone has the notices %q", notices)
	}
}

func TestAnInvisibleThingShowsOnlyWhileItIsSelected(t *testing.T) {
	s := newStudio(nil, standing(-1, 0, 0, 1))
	s.view.Level.Scenery[0].Kind = world3d.KindVolume
	s.expect(t, "")
	s.view.Selected = s.view.Level.Scenery[0]
	s.expect(t, "", -1)
}

func TestMemoryStaysWithinTheLimitAndGoesToWhatIsNearest(t *testing.T) {
	shapes := map[int32]render.Shape{}
	var row []*world3d.Actor
	for i := range int32(5) {
		shapes[i] = shapeOf(textured(wall(-1, 1, float32(i)), fmt.Sprint(i), 1024), textured(wall(-1, 1, 9), "shared", 512))
		row = append(row, standing(i, 0, -10*float32(i), 1))
	}
	const limit = 11 << 18 // two shapes
	s := newStudio(shapes, row...)
	s.LimitPropMemory(limit)
	held := func() (bytes int) {
		for _, size := range s.screen.Held {
			bytes += size
		}
		return bytes
	}
	notices := s.expect(t, "0×1 9×1 1×1 9×1", 2, 3, 4)
	if len(notices) != 1 || !strings.Contains(notices[0], "may take only 2 MiB") || held() > limit {
		t.Errorf("%d bytes are held, with the notices %q", held(), notices)
	}
	s.view.Camera.Target[2] = -40
	s.expect(t, "3×1 9×1 4×1 9×1", 0, 1, 2)
	s.view.Level = &render.Level{Scenery: row[:1]}
	if notices := s.expect(t, "0×1 9×1"); len(notices) > 0 || held() > limit {
		t.Errorf("in another zone %d bytes are held, with the notices %q", held(), notices)
	}
	s.view.Shapes = nil
	s.expect(t, "", 0)
	if held() != 0 {
		t.Errorf("%d bytes outlive the shapes", held())
	}
}

func TestPickingGoesByTriangles(t *testing.T) {
	gate, behind, marker := standing(1, 0, 10, 1), standing(2, 0, -10, 3), standing(3, 0, -30, 1)
	marker.Track[0].Position[1] = 0.4
	s := newStudio(map[int32]render.Shape{1: shapeOf(wall(-9, -1, 1), wall(1, 9, 1)), 2: shapeOf(wall(-1, 1, 2))}, gate, behind, marker)
	s.settle(t)
	for point, want := range map[[2]float32]*world3d.Actor{{0.5, 0.5}: behind, {0.7, 0.5}: gate, {0.5, 0.05}: nil} {
		if got := s.Pick(point[0], point[1]); got != want {
			t.Errorf("at %v is %+v", point, got)
		}
	}
	s.view.Selected = gate
	s.settle(t)
	if selected, other := s.screen.Calls[0].Places[0][15], s.screen.Calls[1].Places[0][15]; selected == 0 || other != 0 {
		t.Errorf("the selected prop is tinted by %g, and another by %g", selected, other)
	}
}

func TestAConstructedPropMovesAndFlashesWhenItIsHit(t *testing.T) {
	crate := standing(1, 0, 0, 1)
	crate.Track = append(crate.Track, world3d.Sample{Time: 10, Position: mgl32.Vec3{4, 0, 0}, Jump: true})
	crate.World = &world3d.World{Actors: []*world3d.Actor{crate}}
	s := newStudio(map[int32]render.Shape{1: shapeOf(wall(-1, 1, 1))})
	s.view.World, s.view.Time = crate.World, -2_000_000
	s.expect(t, "1×1", 1) // it is shown for its label
	before := s.screen.Calls[0].Places[0]
	s.view.Time, s.view.Effects = 20, world3d.Effects{{Kind: world3d.Hurt, Actor: crate, Time: 15}}
	s.settle(t)
	if after := s.screen.Calls[0].Places[0]; before[3] != 0 || before[15] != 0 || after[3] != 4 || after[15] == 0 {
		t.Errorf("it is placed as %v, and then as %v", before, after)
	}
}

func TestABrickModelIsBakedAndIsBoxesFromAfar(t *testing.T) {
	ball, model := render.NewDesign(mesh.Rounded(1, 1)), &render.Model{}
	for i := range 10 {
		model.Add(ball, [12]float32{0: 1, 3: float32(i), 5: 1, 10: 1}, mgl32.Vec4{1, 0, 0, 1})
	}
	s := newStudio(map[int32]render.Shape{1: {Model: model}}, standing(1, 0, 0, 1), standing(1, 3, 0, 1), standing(1, 0, -600, 1))
	s.expect(t, "0×2 0×1")
	near, far := s.screen.Calls[0], s.screen.Calls[1]
	if len(near.Indices) != 10*len(ball.Vertices)/6 || len(far.Indices) != 10*36 || near.Vertices[4] != 0xFF0000FF ||
		slices.Min(far.Indices) != slices.Max(near.Indices)+1 {
		t.Errorf("it has %d corners from near, %d from far, and the colour %x", len(near.Indices), len(far.Indices), near.Vertices[4])
	}
	if box := s.ShapeOf(s.catalogue, standing(1, 0, 0, 2)).Bounds; box.Low[0] != -1 || box.High[0] != 19 {
		t.Errorf("at twice the size its box is %v", box)
	}
}
