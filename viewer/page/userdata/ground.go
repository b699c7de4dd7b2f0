package userdata

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"brickshark/viewer/game"
	"brickshark/world3d/mesh"
)

const (
	// MaxGrounds is how many zones can have a floor.
	MaxGrounds = 256
	// maxHeldTriangles bounds the floors that were dropped in one visit.
	maxHeldTriangles = 4 << 20
)

// GroundReader is a game.Game with files that give a zone a floor.
type GroundReader interface {
	game.Game
	// GroundNoun is what its users call such files.
	GroundNoun() (one, many string)
	// ReadFloor reads one file, whatever its zone.
	ReadFloor(file io.Reader) (*mesh.Floor, error)
	// ReadGrounds reads one file or a zip of them. The notices say what it left out.
	ReadGrounds(name string, file *io.SectionReader) (grounds []Ground, notices []string, err error)
}

// Ground is the floor of one zone.
type Ground struct {
	Zone  uint16
	Floor *mesh.Floor
}

// GroundStatus is what the page shows of the floors.
type GroundStatus struct {
	Name       string   `json:"name"` // such as "12 navmeshes"
	Zones      []uint16 `json:"zones"`
	Remembered bool     `json:"remembered"` // all of them are
}

// zoneGround is one zone's floor, which is in memory, in the store, or both.
type zoneGround struct {
	floor      *mesh.Floor // a remembered one is read when its zone first comes on screen
	unreadable error
	digest     string // of its stored form, once it has been stored
	remembered bool
}

// GroundRequest names the file that comes with it.
type GroundRequest struct{ Name string }

// UsedGround is the answer to a GroundRequest.
type UsedGround struct {
	GameData GameData `json:"gameData"`
	Notices  []string `json:"notices"`
}

// UseGround takes a file of floors. They are remembered only by RememberGround.
func (f *Files) UseGround(name string, file *io.SectionReader) (UsedGround, error) {
	f.restore()
	reader, found := game.First[GroundReader](f.games)
	if !found {
		return UsedGround{}, errors.New("no game has a use for the file")
	}
	grounds, notices, err := reader.ReadGrounds(name, file)
	if err != nil {
		return UsedGround{}, err
	}
	together, triangles := maps.Clone(f.grounds), 0
	for _, ground := range grounds {
		together[ground.Zone] = &zoneGround{floor: ground.Floor}
	}
	for _, ground := range together {
		if ground.floor != nil {
			triangles += len(ground.floor.Triangles)
		}
	}
	if len(together) > MaxGrounds || triangles > maxHeldTriangles {
		return UsedGround{}, fmt.Errorf("that would be ground for more than %d zones, or of more than %d triangles", MaxGrounds, maxHeldTriangles)
	}
	f.grounds = together
	return UsedGround{f.Status(), append([]string{}, notices...)}, nil
}

// Floor is a zone's, or nil.
func (f *Files) Floor(zone uint16) (*mesh.Floor, error) {
	f.restore()
	ground := f.grounds[zone]
	if ground == nil {
		return nil, nil
	}
	if ground.floor == nil && ground.unreadable == nil {
		ground.floor, ground.unreadable = loadFloor(f.store, zone)
	}
	if ground.unreadable != nil {
		return nil, fmt.Errorf("its remembered ground is not used: %w. Drop the file again", ground.unreadable)
	}
	return ground.floor, nil
}

func (f *Files) groundStatus() *GroundStatus {
	reader, found := game.First[GroundReader](f.games)
	if !found || len(f.grounds) == 0 {
		return nil
	}
	status := &GroundStatus{Zones: slices.Sorted(maps.Keys(f.grounds)), Remembered: true}
	for _, ground := range f.grounds {
		status.Remembered = status.Remembered && ground.remembered
	}
	one, many := reader.GroundNoun()
	status.Name = fmt.Sprintf("%d %s", len(status.Zones), many)
	if len(status.Zones) == 1 {
		status.Name = fmt.Sprintf("%s %d", one, status.Zones[0])
	}
	return status
}
