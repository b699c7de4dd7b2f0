package page

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/lego/demo"
	"brickshark/decode/lego/gamedata/client"
	"brickshark/decode/lego/gamedata/zone"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/mesh"
	"brickshark/world3d/render"
)

// clientFolder is the user's game client. Its files are read when a zone or a brick first needs them.
type clientFolder struct {
	*client.Folder
	name string
}

type clientRequest struct {
	Name  string
	Paths []string // of the files that come with the request
}

func (l *library) useClient(request clientRequest, contents []*io.SectionReader) (GameData, error) {
	if len(request.Paths) != len(contents) {
		return GameData{}, errors.New("the folder's files and their paths do not match")
	}
	files := make([]client.File, len(contents))
	for i := range files {
		files[i] = client.File{Path: request.Paths[i], Content: contents[i]}
	}
	l.client = &clientFolder{client.Open(files), request.Name}
	return l.status(), nil
}

// A level's actors are numbered from here, past those of any capture.
const firstLevelActor = 1 << 30

// levelNumbers gives each level's actors numbers of their own, so that a selection never means another level's object,
// and means the same one again on coming back.
type levelNumbers struct {
	firsts map[levelKey]int
	taken  int
}

func (n *levelNumbers) first(key levelKey, actors int) int {
	if _, known := n.firsts[key]; !known {
		if n.firsts == nil {
			n.firsts = map[levelKey]int{}
		}
		n.firsts[key] = firstLevelActor + n.taken
		n.taken += actors
	}
	return n.firsts[key]
}

type levelKey struct {
	client *clientFolder
	zone   uint16
	file   string
}

// level is one zone of the client folder.
type level struct {
	levelKey
	first   int           // the number of its first actor
	drawn   *render.Level // nil if it could not be read
	actors  []*world3d.Actor
	notices []string
}

// loadLevel keeps only the zone on screen, since a terrain can take tens of megabytes.
func (c *capture) loadLevel(id uint16) {
	folder, file := c.library.client, reading.Of(c.Index).Tables().ZoneFiles[int32(id)]
	if folder == nil || !reading.IsLego(c.Index) {
		c.level = nil
		return
	}
	key := levelKey{folder, id, file}
	if c.level != nil && c.level.levelKey == key {
		return
	}
	c.level = &level{levelKey: key}
	var notices []string
	if file == "" {
		if c.Metadata()["origin"] != demo.Origin {
			notices = []string{"the game's database does not say which file it is in"}
		}
	} else if loaded, err := zone.Load(folder.ReadFile, "maps/"+file); errors.Is(err, fs.ErrNotExist) {
		notices = []string{"the client's folder has no maps/" + file}
	} else if err != nil {
		notices = []string{"it is drawn without terrain: " + err.Error()}
	} else {
		c.level.first = c.levels.first(key, 1+len(loaded.Objects)) // one for where players arrive
		c.level.fill(loaded, c.Index)
		notices = loaded.Notices
	}
	for _, notice := range notices {
		c.level.notices = append(c.level.notices, fmt.Sprintf("%s: %s", c.zoneLabel(id), index.Sentence(notice)))
	}
	c.level.notices = append(c.level.notices, folder.Notices()...)
}

func (l *level) fill(z *zone.Zone, names *index.Index) {
	l.drawn = &render.Level{}
	for _, chunk := range z.Terrain {
		l.drawn.Terrain = append(l.drawn.Terrain, mesh.Heightfield(chunk))
	}
	for _, path := range z.Paths {
		if path.Type == "camera" { // a cut scene's, through thin air
			continue
		}
		points := make([]mgl32.Vec3, len(path.Points))
		for i, point := range path.Points {
			points[i] = mgl32.Vec3(point)
		}
		if path.Closed && len(points) > 2 {
			points = append(points, points[0])
		}
		l.drawn.Paths = append(l.drawn.Paths, render.Path{Points: points, Faint: path.Type == "spawner" || path.Type == "showcase"})
	}
	add := func(layer *[]*world3d.Actor, actor *world3d.Actor, name string) {
		actor.Number, actor.Name = int32(l.first+len(l.actors)), name
		l.actors, *layer = append(l.actors, actor), append(*layer, actor)
	}
	if z.HasSpawn {
		add(&l.drawn.Spawns, standing(0, 0, mgl32.Vec3(z.Spawn), z.SpawnRotation, 2), "Where players arrive")
	}
	for _, object := range z.Objects {
		actor := standing(object.ID, object.LOT, mgl32.Vec3(object.Position), object.Rotation, min(object.Scale, 2))
		if object.Spawns != 0 {
			add(&l.drawn.Spawns, actor, "Spawns "+names.TemplateName(object.Spawns))
		} else {
			add(&l.drawn.Scenery, actor, "")
		}
	}
}

// standing is an actor that has always been at one place.
func standing(id int64, lot int32, position mgl32.Vec3, rotation [4]float32, scale float32) *world3d.Actor {
	if !(scale > 0) {
		scale = 1
	}
	return &world3d.Actor{
		ID: id, Template: lot, Kind: world3d.KindProp, Scale: scale,
		Spans: []world3d.Span{{From: math.MinInt64, To: world3d.Forever}},
		Track: world3d.Track{{Time: math.MinInt64, Position: position, Rotation: rotation}},
	}
}
