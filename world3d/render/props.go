package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/prop"
)

// placed is an actor that may have a shape. It is kept between frames, since most never move.
type placed struct {
	actor     *world3d.Actor
	template  int32
	kind      *propKind // nil for our marker
	invisible bool

	posed   bool
	pose    world3d.Pose
	scale   float32
	place   placing
	flash   float32
	bounded bool // the extent is the shape's, and not only the actor's own point
	extent  extent
	size    float32 // the square of half the extent's diagonal
}

// props draws the actors that a game has shapes for: all copies of a shape's level of detail in one call a surface.
type props struct {
	store                       propStore
	solidProgram, cutoutProgram int
	ofLevel, ofWorld            []placed // in the order of their actors

	frustum     frustum
	eye, target [3]float32
	farthest    float32 // squared: beyond it there is only fog
	smallest    float32 // the squared share of its distance below which a thing covers no pixel

	drawn                  []*placed
	places                 []float32
	solid, cutout, blended []uint32 // calls for DrawSurfaces
	seeThrough             []seeThrough
	farFirst               []uint64 // distance, and index into seeThrough
	unfinished             bool
}

type seeThrough struct {
	detail *detail
	place  uint32
}

const (
	// A game's camera is about twice as wide as ours, so things look as large to it from half as far.
	detailBias = 0.5
	// A prop up to this radius has a figure's shadow.
	largestShadow = 4
	// Selecting a prop mixes so much of this colour into it.
	highlight, highlightShare = Color(0xffd23c), 0.35
)

func (p *props) setUp(gl GL) (err error) {
	p.store = propStore{gl: gl, limit: MaxPropMemory}
	p.solidProgram, err = gl.Program(propVertexShader, solidPropFragmentShader)
	if err != nil {
		return err
	}
	p.cutoutProgram, err = gl.Program(propVertexShader, cutoutPropFragmentShader)
	return err
}

func (p *props) use(shapes Shapes) {
	if shapes != p.store.shapes {
		p.store.use(shapes)
		p.ofLevel, p.ofWorld, p.drawn = nil, nil, nil
	}
}

func (r *Renderer) beginProps(view *View) {
	p := &r.props
	p.use(view.Shapes)
	p.store.frame++
	p.store.wanted, p.drawn = p.store.wanted[:0], p.drawn[:0]
	p.frustum, p.eye, p.target = r.lens.frustum(), r.lens.eye, view.Camera.Target.Sub(r.origin)
	farthest, pixel := 2.3*view.fogDistance(), 2*r.lens.up.Len()/float32(view.Height)
	p.farthest, p.smallest = farthest*farthest, pixel*pixel
	if view.Shapes == nil {
		return
	}
	if view.World != nil {
		p.ofWorld = withLength(p.ofWorld, len(view.World.Actors))
	}
	if view.Level != nil {
		p.ofLevel = withLength(p.ofLevel, len(view.Level.Scenery))
	}
}

func withLength(list []placed, length int) []placed {
	if length <= len(list) {
		return list[:length]
	}
	return append(list, make([]placed, length-len(list))...)
}

// find asks the game about an actor, unless the entry is that actor's already.
func (p *props) find(entry *placed, actor *world3d.Actor) {
	if entry.actor == actor && entry.template == actor.Template {
		return
	}
	name, invisible := p.store.shapes.Find(actor)
	*entry = placed{actor: actor, template: actor.Template, invisible: invisible}
	if name != "" && !invisible {
		entry.kind = p.store.kind(name)
	}
}

func (entry *placed) move(pose *world3d.Pose) {
	if entry.posed && entry.pose == *pose && entry.scale == entry.actor.Scale {
		return
	}
	entry.posed, entry.pose, entry.scale, entry.bounded = true, *pose, entry.actor.Scale, false
	entry.place, entry.extent = placingOf(pose, propScale(entry.actor)), extent{middle: pose.Position}
}

func propScale(actor *world3d.Actor) float32 {
	if !(actor.Scale > 0) {
		return 1
	}
	return within(actor.Scale, 0.001, 10_000)
}

// addWorldProp takes the actor's index in its world. It reports false if the actor needs a marker.
func (r *Renderer) addWorldProp(view *View, colors *theme, index int, pose *world3d.Pose) bool {
	actor := view.World.Actors[index]
	if view.Shapes == nil || !mayHaveShape(actor) {
		return false
	}
	entry := &r.props.ofWorld[index]
	r.props.find(entry, actor)
	if entry.kind == nil {
		return r.addProp(view, colors, entry)
	}
	posture, swayed := r.postureOf(actor, view.Time, pose, false), *pose
	if actor.Kind <= world3d.KindPet {
		posture.sway(&swayed)
	}
	entry.flash = posture.flash
	entry.move(&swayed)
	return r.addProp(view, colors, entry)
}

func mayHaveShape(actor *world3d.Actor) bool { return actor.Player == nil && actor.Blueprint == 0 }

// addLevelProp is addWorldProp for the level's scenery.
func (r *Renderer) addLevelProp(view *View, colors *theme, index int) bool {
	if view.Shapes == nil {
		return false
	}
	entry := &r.props.ofLevel[index]
	r.props.find(entry, view.Level.Scenery[index])
	if !entry.posed {
		pose, known := entry.actor.Track.At(view.Time)
		if !known {
			return false
		}
		entry.move(&pose)
	}
	return r.addProp(view, colors, entry)
}

func (r *Renderer) addProp(view *View, colors *theme, entry *placed) bool {
	p, kind := &r.props, entry.kind
	if entry.invisible {
		isTrigger := entry.actor.Kind == world3d.KindVolume && entry.actor.World != nil
		return !isTrigger && entry.actor != view.Selected
	}
	if kind == nil {
		return false
	}
	if !entry.bounded && kind.bytes > 0 {
		entry.extent.surround(&kind.bounds, &entry.place)
		reach := &entry.extent.reach
		entry.bounded, entry.size = true, reach[0]*reach[0]+reach[1]*reach[1]+reach[2]*reach[2]
	}
	distance := entry.extent.distanceSquared(&p.eye)
	seen := distance < p.farthest && (!entry.bounded || entry.size > p.smallest*distance) && p.frustum.sees(&entry.extent)
	rank := entry.extent.distanceSquared(&p.target)
	switch {
	case seen:
	case entry.bounded:
		rank = outOfView * (1 + rank/1000)
	default: // a large mesh may be in the picture although its origin is not
		rank *= 4
	}
	p.store.want(kind, rank)
	if kind.resident == nil {
		return false
	}
	if !seen {
		return true
	}
	level := 0
	for own := squareRoot(distance) * detailBias / propScale(entry.actor); level < len(kind.details)-1 && own >= kind.details[level].far; {
		level++
	}
	kind.details[level].placed = append(kind.details[level].placed, entry)
	p.drawn = append(p.drawn, entry)
	if entry.actor.World != nil || entry.actor == view.Selected {
		r.showProp(view, colors, entry)
	}
	return true
}

// showProp gives a prop a place for its label, and a small one what a marker has.
func (r *Renderer) showProp(view *View, colors *theme, entry *placed) {
	middle, reach := &entry.extent.middle, &entry.extent.reach
	radius := larger(reach[0], reach[2])
	if radius <= largestShadow {
		r.show(view, colors, entry.actor, mgl32.Vec3{middle[0], middle[1] - reach[1], middle[2]}, 2*reach[1], radius*0.8)
		return
	}
	x, y, depth := r.lens.project(mgl32.Vec3{middle[0], middle[1] + reach[1] + 0.4, middle[2]})
	r.shown = append(r.shown, Shown{Actor: entry.actor, X: x, Y: y, Depth: depth, Center: *middle, Radius: radius})
}

// prepare turns the frame's actors into calls.
func (p *props) prepare(selected *world3d.Actor) {
	p.solid, p.cutout, p.blended, p.seeThrough, p.farFirst = p.solid[:0], p.cutout[:0], p.blended[:0], p.seeThrough[:0], p.farFirst[:0]
	if len(p.drawn) == 0 {
		return
	}
	floats := (len(p.drawn) + PlacesInRow - 1) / PlacesInRow * PlacesInRow * InstanceFloats
	p.places = slices.Grow(p.places[:0], floats)[:floats]
	var first uint32
	for _, kind := range p.store.wanted {
		if kind.resident == nil {
			continue
		}
		for i := range kind.details {
			if level := &kind.details[i]; len(level.placed) > 0 {
				p.addPlaces(level, first, selected)
				p.addSolids(level, first)
				first += uint32(len(level.placed))
				level.placed = level.placed[:0]
			}
		}
	}
	slices.Sort(p.farFirst)
	for _, key := range p.farFirst {
		next := &p.seeThrough[uint32(key)]
		for i := range next.detail.blended {
			p.blended = append(p.blended, next.detail.blended[i].number, next.place, 1)
		}
	}
	p.store.gl.Places(p.places)
}

func (p *props) addPlaces(level *detail, first uint32, selected *world3d.Actor) {
	for i, entry := range level.placed {
		place := first + uint32(i)
		instance := (*[InstanceFloats]float32)(p.places[InstanceFloats*place:])
		*(*placing)(instance[:]), instance[15] = entry.place, 0
		if entry.flash > 0 {
			*(*mgl32.Vec4)(instance[12:]) = mgl32.Vec3(flashColor).Vec4(0.7 * entry.flash)
		} else if entry.actor == selected {
			*(*mgl32.Vec4)(instance[12:]) = highlight.with(highlightShare)
		}
		if len(level.blended) > 0 {
			middle := extent{middle: entry.extent.middle}
			p.farFirst = append(p.farFirst, uint64(^math.Float32bits(middle.distanceSquared(&p.eye)))<<32|uint64(len(p.seeThrough)))
			p.seeThrough = append(p.seeThrough, seeThrough{level, place})
		}
	}
}

// addSolids culls the surfaces of a prop that has no copies, as the few that make up most of a zone have none.
func (p *props) addSolids(level *detail, first uint32) {
	for i := range level.solid {
		surface := &level.solid[i]
		if len(level.placed) == 1 && len(level.solid) > 1 {
			var own extent
			own.surround(&surface.bounds, &level.placed[0].place)
			if !p.frustum.sees(&own) {
				continue
			}
		}
		calls := &p.solid
		if surface.cutout {
			calls = &p.cutout
		}
		*calls = append(*calls, surface.number, first, uint32(len(level.placed)))
	}
}

func (r *Renderer) drawSurfaces(program int, calls []uint32) {
	if len(calls) > 0 {
		r.gl.DrawSurfaces(program, calls)
		r.drawCalls += len(calls) / 3
	}
}

// PropNotices says what is wrong with the shapes of the last picture, and whether another would show more of them.
func (r *Renderer) PropNotices() (notices []string, unfinished bool) {
	return r.props.store.notices(), r.props.unfinished
}

// ShapeFacts is what is known of an actor's shape.
type ShapeFacts struct {
	Invisible bool
	Source    string
	Notices   []string
	Bounds    *prop.Box // in the actor's own space, scaled; nil if it has only a marker
}

// ShapeOf reads an actor's shape at once, if it never has been.
func (r *Renderer) ShapeOf(shapes Shapes, actor *world3d.Actor) ShapeFacts {
	if shapes == nil || !mayHaveShape(actor) {
		return ShapeFacts{}
	}
	r.props.use(shapes)
	var entry placed
	r.props.find(&entry, actor)
	kind := entry.kind
	if kind == nil {
		return ShapeFacts{Invisible: entry.invisible}
	}
	if !kind.read {
		r.props.store.read(kind)
	}
	facts := ShapeFacts{Source: kind.source, Notices: kind.notices}
	if kind.bytes > 0 {
		facts.Bounds = &prop.Box{Low: kind.bounds.Low.Mul(propScale(actor)), High: kind.bounds.High.Mul(propScale(actor))}
	}
	return facts
}
