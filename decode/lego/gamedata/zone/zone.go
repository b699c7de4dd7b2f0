// Package zone reads a zone of the game client: its .luz file, the levels (.lvl) that hold its objects, and its
// terrain (.raw). All three are little endian, and write rotations as w, x, y, z.
package zone

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"brickshark/decode/wire"
)

// Zone is what stands in a zone before a server adds anything. All its numbers are finite.
type Zone struct {
	HasSpawn      bool
	Spawn         wire.Vec3
	SpawnRotation wire.Quat
	Objects       []Object
	Paths         []Path
	Terrain       []Chunk
	Notices       []string // a sentence for each kind of thing that was left out
}

// Object is something placed in a level.
type Object struct {
	ID       int64
	LOT      int32
	Position wire.Vec3
	Rotation wire.Quat
	Scale    float32
	Spawns   int32 // a spawner's spawntemplate, else 0
	Unseen   bool  // its settings say that the game does not draw it, or what it spawns
}

// Path is a named list of waypoints.
type Path struct {
	Name, Type string // Type is movement, platform, property, camera, spawner, showcase, race or rail
	Points     []wire.Vec3
	Closed     bool // the last point leads back to the first
}

// Chunk is a grid of terrain, at least 2 by 2. Vertex (x, z) lies at (X + x*Scale, Heights[x*Depth+z], Z + z*Scale).
type Chunk struct {
	X, Z, Scale  float32
	Width, Depth int
	Heights      []float32
	// Colors has 0xRRGGBB for each vertex, in the order of Heights. It is the tint painted over the ground's
	// textures, which are not in the zone's files, so unpainted ground is Unpainted.
	Colors []uint32
}

// Unpainted is the colour of terrain that has no tint.
const Unpainted = 0x7F7F7F

// Load reads the zone at a path relative to res, such as maps/a/b.luz. Only an unreadable .luz is an error. Of
// anything else that is missing or damaged, it keeps what came before the damage and gives a notice.
func Load(read func(path string) ([]byte, error), luzPath string) (*Zone, error) {
	luzPath = slashed(luzPath)
	data, err := read(luzPath)
	if err != nil {
		return nil, fmt.Errorf("loading the zone: %w", err)
	}
	l := loader{read: read, folder: path.Dir(luzPath)}
	levels, terrain, err := l.luz(data)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", luzPath, err)
	}
	seen := map[string]bool{}
	for _, name := range levels {
		if key := strings.ToLower(l.locate(name)); !seen[key] {
			seen[key] = true
			l.file(name, l.level, missingLevel, brokenLevel)
		}
	}
	if terrain != "" {
		l.file(terrain, l.terrain, missingTerrain, brokenTerrain)
	}
	return l.finished(), nil
}

type loader struct {
	read   func(path string) ([]byte, error)
	folder string
	zone   Zone
	faults faults
}

func (l *loader) finished() *Zone {
	l.zone.Notices = l.faults.sentences()
	return &l.zone
}

func (l *loader) file(name string, parse func([]byte) error, missing, broken fault) {
	data, err := l.read(l.locate(name))
	if errors.Is(err, fs.ErrNotExist) {
		l.faults.add(missing, name)
		return
	}
	if err == nil {
		err = parse(data)
	}
	if err != nil {
		l.faults.add(broken, fmt.Sprintf("%s cannot be read in full: %v", name, err))
	}
}

func (l *loader) locate(name string) string { return path.Join(l.folder, slashed(name)) }

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }
