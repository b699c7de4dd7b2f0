// Package brickmodels turns a capture's blueprints into bricks to draw. It is not public API and may change.
package brickmodels

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/client"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/nif"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/assets"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	"brickshark/world3d/lego/bricks"
	"brickshark/world3d/render"
)

// Models is a stage.Models. The zero value is ready for use.
type Models struct {
	x       *index.Index
	tables  *gamedata.Tables
	client  *client.Folder
	designs map[int32]*render.Design
	models  map[*world3d.Actor]*built
	dropped *lxfml.Model // the blueprint of a model that was opened on its own
	mesh    *nif.Mesh    // or else a mesh that was
	library *assets.Library
	notices []string
	saved   func(*world3d.Actor) []byte // or nil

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

// BeginFrame starts over if shapes or colours may have changed.
func (m *Models) BeginFrame(x *index.Index, clientFolder game.Data) {
	folder, _ := clientFolder.(*client.Folder)
	if tables := reading.Of(x).Tables(); tables != m.tables || folder != m.client {
		*m = Models{
			x: x, tables: tables, client: folder, dropped: m.dropped, mesh: m.mesh,
			designs: map[int32]*render.Design{}, models: map[*world3d.Actor]*built{},
		}
		m.openLibrary()
	}
	// Where drawing is slow, as without a GPU, building gets as long as the last picture took.
	m.budget = buildTime
	if m.behind {
		m.budget = min(max(buildTime, time.Since(m.deadline)), time.Second)
	}
	m.deadline, m.behind, m.saved = time.Time{}, false, nil
}

// EndFrame gives the notices so far, and whether the frame ran out of time.
func (m *Models) EndFrame() (notices []string, unfinished bool) { return m.notices, m.behind }

// Of builds an actor's model, unless it has been built or the frame has run out of time.
func (m *Models) Of(actor *world3d.Actor) *render.Model {
	if actor.Blueprint == 0 {
		return nil
	}
	if b := m.models[actor]; b != nil && (b.blueprints < 0 || b.blueprints == reading.Of(m.x).BlueprintCount()) {
		return b.model
	}
	if m.deadline.IsZero() {
		m.deadline = time.Now().Add(m.budget)
	} else if time.Now().After(m.deadline) {
		m.behind = true
		return nil
	}
	b := &built{blueprints: -1}
	switch parsed, err := m.blueprint(actor); {
	case err != nil:
		b.trouble = index.Sentence("its data cannot be read: " + err.Error())
	case parsed == nil:
		b.blueprints = reading.Of(m.x).BlueprintCount()
	default:
		m.assemble(b, parsed, actor)
	}
	if m.dropped != nil && b.unknown > 0 && m.client == nil {
		m.notices = append(m.notices, fmt.Sprintf(
			"%d of %d parts have no known shape, and are striped boxes. Your game client's folder has their real shapes.", b.unknown, b.model.Bricks))
	}
	m.models[actor] = b
	if b.trouble != "" && len(m.notices) < maxModelNotices {
		m.notices = append(m.notices, fmt.Sprintf("%s: %s", m.label(actor), b.trouble))
	}
	return b.model
}

func (m *Models) label(actor *world3d.Actor) string {
	if m.dropped != nil {
		return actor.Name
	}
	return fmt.Sprint("Model ", actor.Blueprint)
}

// UseSaved takes the blueprints of the models that come from the server's database.
func (m *Models) UseSaved(blueprint func(*world3d.Actor) []byte) { m.saved = blueprint }

func (m *Models) blueprint(actor *world3d.Actor) (*lxfml.Model, error) {
	if m.dropped != nil {
		return m.dropped, nil
	}
	if m.saved != nil && m.saved(actor) != nil {
		return parseModel(m.saved(actor))
	}
	data, err := reading.Of(m.x).Blueprint(actor.Blueprint, m.x.At)
	if data == nil {
		return nil, err
	}
	return parseModel(data)
}

// parseFile also takes an .lxf, which no packet carries.
func parseFile(data []byte) (*lxfml.Model, error) {
	if lxfml.IsLXF(bytes.NewReader(data), int64(len(data))) {
		return lxfml.ParseLXF(data)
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

func (m *Models) assemble(b *built, parsed *lxfml.Model, actor *world3d.Actor) {
	b.trouble = strings.Join(parsed.Notices, " ")
	if len(parsed.Parts) == 0 {
		return
	}
	b.model, b.unknown = m.place(parsed.Parts, originOf(parsed, actor))
}

// place also counts the parts of unknown shape.
func (m *Models) place(parts []lxfml.Part, origin mgl32.Vec3) (model *render.Model, unknown int) {
	model = &render.Model{}
	for _, part := range parts {
		design := m.design(part.Design)
		if design == render.UnknownDesign {
			unknown++
		}
		for axis, at := range origin {
			part.Transform[4*axis+3] -= at
		}
		model.Add(design, part.Transform, m.color(part.Material))
	}
	return model, unknown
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

func (m *Models) design(id int32) *render.Design {
	if m.designs[id] != nil {
		return m.designs[id]
	}
	vertices, known := bricks.Shape(id)
	if m.client != nil {
		if actual, found := bricks.Real(m.client.ReadFile, id); found {
			vertices, known = actual, true
		}
	}
	m.designs[id] = render.UnknownDesign
	if known {
		m.designs[id] = render.NewDesign(vertices)
	}
	return m.designs[id]
}

func (m *Models) color(material int32) mgl32.Vec4 {
	if color, known := bricks.Color(material); known {
		return color
	}
	if color, known := m.tables.MaterialColors[material]; known {
		return mgl32.Vec4{color[0], color[1], color[2], max(color[3], 0.4)}
	}
	return mgl32.Vec4{0.62, 0.62, 0.62, 1}
}

// Describe counts the bricks of a model, or says why there are none.
func (m *Models) Describe(actor *world3d.Actor) [2]string { return [2]string{"Bricks", m.count(actor)} }

func (m *Models) count(actor *world3d.Actor) string {
	switch b := m.models[actor]; {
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

// Open reads a dropped .lxfml, .lxf, .sd0 or .nif, and gives an actor to stand for it.
func Open(file *io.SectionReader) (*world3d.Actor, stage.Models, error) {
	if start, _ := io.ReadAll(io.NewSectionReader(file, 0, gamedata.SniffSize)); nif.Sniff(start) {
		return openMesh(file)
	}
	if file.Size() > sd0.MaxModelSize {
		return nil, nil, fmt.Errorf("the model is above the limit of %d MiB", sd0.MaxModelSize>>20)
	}
	data := make([]byte, file.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, nil, err
	}
	parsed, err := parseFile(data)
	if err != nil {
		return nil, nil, err
	}
	actor := world3d.Standing(0, replica.BrickModelLOT, mgl32.Vec3{}, [4]float32{3: 1}, 1)
	actor.Kind, actor.Blueprint, actor.Name = world3d.KindModel, 1, "The model"
	return actor, &Models{dropped: parsed}, nil
}
