package userdata

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/mesh"
)

// docs/formats.md describes what is stored.
const (
	groundKey     = "ground"
	groundVersion = 1
)

func floorKey(zone uint16) string { return fmt.Sprintf("%s/%d", groundKey, zone) }

// storedGrounds lists the floors, so that a visit starts without reading them.
type storedGrounds struct {
	Version int               `json:"version"`
	Zones   map[uint16]string `json:"zones"` // the SHA-256 of each one's stored form
}

type storedFloor struct {
	Version   int    `json:"version"`
	Vertices  []byte `json:"vertices"`
	Triangles []byte `json:"triangles"`
}

func checkVersion(version int) error {
	if version != groundVersion {
		return fmt.Errorf("it has version %d, and this Brickshark knows only %d", version, groundVersion)
	}
	return nil
}

// listGrounds takes a store that cannot be read for an empty one.
func listGrounds(store Store) (map[uint16]string, error) {
	text, _ := store.Get(groundKey)
	if text == "" {
		return nil, nil
	}
	var list storedGrounds
	if err := json.Unmarshal([]byte(text), &list); err != nil {
		return nil, err
	}
	if err := checkVersion(list.Version); err != nil {
		return nil, err
	}
	return list.Zones, nil
}

func (f *Files) restoreGrounds() {
	f.grounds = map[uint16]*zoneGround{}
	digests, err := listGrounds(f.store)
	if err != nil {
		f.trouble = fmt.Sprintf("The remembered ground is not used: %v. Drop the files again.", err)
	}
	for zone, digest := range digests {
		f.grounds[zone] = &zoneGround{digest: digest, remembered: true}
	}
}

// recheckGrounds lets go of those that another tab forgot before this one had read them.
func (f *Files) recheckGrounds() {
	digests, _ := listGrounds(f.store)
	for zone, ground := range f.grounds {
		digest, isStored := digests[zone]
		switch {
		case ground.floor != nil:
			ground.remembered = isStored && digest == ground.digest
		case isStored:
			*ground = zoneGround{digest: digest, remembered: true}
		default:
			delete(f.grounds, zone)
		}
	}
}

// RememberGround stores the floors in use, beside those that the store has.
func (f *Files) RememberGround() GameData {
	f.restore()
	f.trouble = ""
	if err := f.storeGrounds(); err != nil {
		f.trouble = fmt.Sprintf("This browser will not remember all of the ground (%v), so drop it again next time.", err)
	}
	return f.Status()
}

func (f *Files) storeGrounds() error {
	list := storedGrounds{Version: groundVersion}
	list.Zones, _ = listGrounds(f.store) // one that does not read is replaced
	if list.Zones == nil {
		list.Zones = map[uint16]string{}
	}
	for zone, ground := range f.grounds {
		if ground.remembered || ground.floor == nil {
			continue
		}
		text, err := json.Marshal(encodeFloor(ground.floor))
		if err != nil {
			return err
		}
		if err := f.store.Put(floorKey(zone), string(text)); err != nil {
			return err
		}
		ground.digest = fmt.Sprintf("%x", sha256.Sum256(text))
		list.Zones[zone] = ground.digest
		text, err = json.Marshal(list)
		if err != nil {
			return err
		}
		if err := f.store.Put(groundKey, string(text)); err != nil {
			return err
		}
		ground.remembered = true
	}
	return nil
}

const tripleSize = 12

func encodeFloor(floor *mesh.Floor) storedFloor {
	stored := storedFloor{Version: groundVersion}
	for _, vertex := range floor.Vertices {
		for _, at := range vertex {
			stored.Vertices = binary.LittleEndian.AppendUint32(stored.Vertices, math.Float32bits(at))
		}
	}
	for _, triangle := range floor.Triangles {
		for _, corner := range triangle {
			stored.Triangles = binary.LittleEndian.AppendUint32(stored.Triangles, corner)
		}
	}
	return stored
}

func loadFloor(store Store, zone uint16) (*mesh.Floor, error) {
	text, err := store.Get(floorKey(zone))
	if err != nil {
		return nil, err
	}
	if text == "" {
		return nil, errors.New("the browser no longer has it")
	}
	var stored storedFloor
	if err := json.Unmarshal([]byte(text), &stored); err != nil {
		return nil, err
	}
	if err := checkVersion(stored.Version); err != nil {
		return nil, err
	}
	floor := &mesh.Floor{
		Vertices: make([]mgl32.Vec3, len(stored.Vertices)/tripleSize), Triangles: make([][3]uint32, len(stored.Triangles)/tripleSize),
	}
	for i := range 3 * len(floor.Vertices) {
		floor.Vertices[i/3][i%3] = math.Float32frombits(binary.LittleEndian.Uint32(stored.Vertices[4*i:]))
	}
	for i := range 3 * len(floor.Triangles) {
		corner := binary.LittleEndian.Uint32(stored.Triangles[4*i:])
		if int64(corner) >= int64(len(floor.Vertices)) {
			return nil, errors.New("it is damaged")
		}
		floor.Triangles[i/3][i%3] = corner
	}
	return floor, nil
}
