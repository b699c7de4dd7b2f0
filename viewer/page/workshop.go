package page

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/lego/bricks"
	"brickshark/world3d/render"
)

// workshop turns blueprints into bricks to draw, each when it first comes on screen.
type workshop struct {
	tables  *gamedata.Tables
	client  *clientFolder
	designs map[int32]*render.Design
	models  map[*world3d.Actor]*built
	dropped *lxfml.Model // the blueprint of a model that was opened on its own
	notices []string

	budget   time.Duration
	deadline time.Time
	behind   bool // this frame ran out of time for some model
}

type built struct {
	model      *render.Model // nil if there is nothing to draw
	unknown    int           // parts drawn as stand-ins
	trouble    string
	blueprints int // how many the capture had when this one was missing, or -1
}

const (
	buildTime       = 20 * time.Millisecond // in one frame
	maxModelNotices = 3
)

// begin starts a frame, and starts over if shapes or colours may have changed.
func (w *workshop) begin(tables *gamedata.Tables, client *clientFolder) {
	if tables != w.tables || client != w.client {
		*w = workshop{
			tables: tables, client: client, dropped: w.dropped,
			designs: map[int32]*render.Design{}, models: map[*world3d.Actor]*built{},
		}
	}
	// Where drawing is slow, as without a GPU, building gets as long as the last picture took.
	w.budget = buildTime
	if w.behind {
		w.budget = min(max(buildTime, time.Since(w.deadline)), time.Second)
	}
	w.deadline, w.behind = time.Time{}, false
}

func (c *capture) modelOf(actor *world3d.Actor) *render.Model {
	w := &c.workshop
	if actor.Blueprint == 0 {
		return nil
	}
	if b := w.models[actor]; b != nil && (b.blueprints < 0 || b.blueprints == reading.Of(c.Index).BlueprintCount()) {
		return b.model
	}
	if w.deadline.IsZero() {
		w.deadline = time.Now().Add(w.budget)
	} else if time.Now().After(w.deadline) {
		w.behind = true
		return nil
	}
	b := &built{blueprints: -1}
	switch parsed, err := c.blueprint(actor.Blueprint); {
	case err != nil:
		b.trouble = index.Sentence("its data cannot be read: " + err.Error())
	case parsed == nil:
		b.blueprints = reading.Of(c.Index).BlueprintCount()
	default:
		w.assemble(b, parsed, actor)
	}
	if c.solo != nil && b.unknown > 0 && w.client == nil {
		w.notices = append(w.notices, fmt.Sprintf(
			"%d of %d parts have no known shape, and are striped boxes. Your game client's folder has their real shapes.", b.unknown, b.model.Bricks))
	}
	w.models[actor] = b
	if b.trouble != "" && len(w.notices) < maxModelNotices {
		w.notices = append(w.notices, fmt.Sprintf("%s: %s", c.modelLabel(actor), b.trouble))
	}
	return b.model
}

func (c *capture) modelLabel(actor *world3d.Actor) string {
	if c.solo != nil {
		return actor.Name
	}
	return fmt.Sprint("Model ", actor.Blueprint)
}

func (c *capture) blueprint(id int64) (*lxfml.Model, error) {
	if c.workshop.dropped != nil {
		return c.workshop.dropped, nil
	}
	data, err := reading.Of(c.Index).Blueprint(id, c.At)
	if data == nil {
		return nil, err
	}
	return parseModel(data)
}

// parseModel takes LXFML, compressed or not. Of a damaged file it keeps the bricks before the damage.
func parseModel(data []byte) (*lxfml.Model, error) {
	if lxfml.Sniff(data[:min(len(data), gamedata.SniffSize)]) {
		return lxfml.Parse(data)
	}
	text, damage := sd0.Inflate(data, sd0.MaxModelSize)
	model, err := lxfml.Parse(text)
	if err != nil {
		model = &lxfml.Model{}
	}
	switch {
	case damage != nil:
		model.Notices = []string{index.Sentence("part of its data is missing: " + damage.Error())}
	case len(text) == 0:
		model.Notices = []string{"It is empty."}
	case err != nil:
		return nil, err
	}
	return model, nil
}

func (w *workshop) assemble(b *built, parsed *lxfml.Model, actor *world3d.Actor) {
	b.trouble = strings.Join(parsed.Notices, " ")
	if len(parsed.Parts) == 0 {
		return
	}
	origin := originOf(parsed, actor)
	b.model = &render.Model{}
	for _, part := range parsed.Parts {
		design := w.design(part.Design)
		if design == render.UnknownDesign {
			b.unknown++
		}
		for axis, at := range origin {
			part.Transform[4*axis+3] -= at
		}
		b.model.Add(design, part.Transform, w.color(part.Material))
	}
}

// originOf is the point of a blueprint that its actor stands on. Clients save in world coordinates, and only some
// servers move a model to its own origin; whichever the bricks are nearer to is taken to be theirs.
func originOf(parsed *lxfml.Model, actor *world3d.Actor) mgl32.Vec3 {
	middle, lowest := mgl32.Vec3{}, float32(math.Inf(1))
	for _, part := range parsed.Parts {
		at := mgl32.Vec3{part.Transform[3], part.Transform[7], part.Transform[11]}
		middle, lowest = middle.Add(at.Mul(1/float32(len(parsed.Parts)))), min(lowest, at[1])
	}
	const largestModel = 150
	foot := mgl32.Vec3{middle[0], lowest, middle[2]}
	switch placed := actor.Track[0].Position; {
	case min(foot.Len(), foot.Sub(placed).Len()) > largestModel: // built somewhere else, and moved since
		return foot
	case foot.Sub(placed).Len() < foot.Len():
		return placed
	}
	return mgl32.Vec3{}
}

func (w *workshop) design(id int32) *render.Design {
	if w.designs[id] != nil {
		return w.designs[id]
	}
	vertices, known := bricks.Shape(id)
	if w.client != nil {
		if actual, found := bricks.Real(w.client.ReadFile, id); found {
			vertices, known = actual, true
		}
	}
	w.designs[id] = render.UnknownDesign
	if known {
		w.designs[id] = render.NewDesign(vertices)
	}
	return w.designs[id]
}

func (w *workshop) color(material int32) mgl32.Vec4 {
	if color, known := bricks.Color(material); known {
		return color
	}
	if color, known := w.tables.MaterialColors[material]; known {
		return mgl32.Vec4{color[0], color[1], color[2], max(color[3], 0.4)}
	}
	return mgl32.Vec4{0.62, 0.62, 0.62, 1}
}

func (c *capture) describeModel(actor *world3d.Actor) string {
	switch b := c.workshop.models[actor]; {
	case b == nil || b.blueprints >= 0:
		return "not in the capture, so it is drawn as a striped box"
	case b.model == nil:
		return "none. " + b.trouble
	case b.unknown > 0:
		return fmt.Sprintf("%d, of which %d have no known shape and are striped", b.model.Bricks, b.unknown)
	default:
		return fmt.Sprint(b.model.Bricks)
	}
}

// openModel shows a dropped .lxfml or .sd0 as the one actor of a capture without records.
func (s *Session) openModel(id int, file *io.SectionReader) (Summary, error) {
	if file.Size() > sd0.MaxModelSize {
		return Summary{}, fmt.Errorf("the model is above the limit of %d MiB", sd0.MaxModelSize>>20)
	}
	data := make([]byte, file.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return Summary{}, err
	}
	parsed, err := parseModel(data)
	if err != nil {
		return Summary{}, err
	}
	const empty = bundle.Magic + "\x02\x00\x00\x00{}"
	if _, err := s.open(id, io.NewSectionReader(strings.NewReader(empty), 0, int64(len(empty)))); err != nil {
		return Summary{}, err
	}
	c := s.captures[id]
	c.workshop.dropped, c.solo = parsed, &world3d.World{}
	actor := standing(0, replica.BrickModelLOT, mgl32.Vec3{}, [4]float32{3: 1}, 1)
	actor.Kind, actor.World, actor.Blueprint, actor.Name = world3d.KindModel, c.solo, 1, "The model"
	c.solo.Actors = append(c.solo.Actors, actor)
	return c.summary(), nil
}
