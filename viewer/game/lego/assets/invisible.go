package assets

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/zone"
	"brickshark/world3d"
	"brickshark/world3d/lego/scene"
)

// The game's editor showed triggers, walls and sounds, so these have meshes like anything else.
var (
	// HF is the editor, Happy Flower.
	unseenType = regexp.MustCompile(`^(BlockingVolume|PrimitiveModels|Zone Control|HF)`)
	unseenMesh = regexp.MustCompile(`null-object|invis[ai]ble|point_fx_object|misc_phys_|trigger|volume`)
	unseenLOTs = []int32{
		5937, 5938, 6368, 9741, 9742, 9862, 9863, // sounds
		4734, 5652, 8575, 13632, // triggers
	}
)

// IsUnseen reports whether the game draws no object of a LOT.
func IsUnseen(tables *gamedata.Tables, lot int32) bool {
	return unseenType.MatchString(tables.ObjectTypes[lot]) || slices.Contains(unseenLOTs, lot)
}

func (l *Library) isInvisible(actor *world3d.Actor) bool {
	ofLevel := actor.World == nil
	if ofLevel && actor.Kind == world3d.KindVolume || IsUnseen(l.tables, actor.Template) {
		return true
	}
	if !ofLevel && actor.Spawner != 0 && l.isUnseenSpawner(actor.World.ID.Zone, actor.Spawner) {
		return true
	}
	// What fights, talks or is built keeps its marker, since its looks may come from elsewhere.
	if actor.Kind != world3d.KindProp && actor.Kind != world3d.KindVolume {
		return false
	}
	file := l.tables.Assets.Rows()[actor.Template].File
	isKnown := !l.tables.Assets.IsZero() && l.tables.Components[actor.Template] != nil
	return isKnown && file == "" || unseenMesh.MatchString(path.Base(file))
}

func (l *Library) isUnseenSpawner(zoneID uint16, spawner int64) bool {
	if l.unseenSpawners[zoneID] == nil {
		l.unseenSpawners[zoneID] = map[int64]bool{}
		for _, object := range l.levelObjects(zoneID) {
			if object.Spawns != 0 && object.Unseen {
				l.unseenSpawners[zoneID][scene.SpawnerNumber(object.ID)] = true
			}
		}
	}
	return l.unseenSpawners[zoneID][spawner]
}

// levelObjects leaves it to the zone's own reading to say what is wrong with its files.
func (l *Library) levelObjects(zoneID uint16) []zone.Object {
	withoutTerrain := func(file string) ([]byte, error) {
		if strings.EqualFold(path.Ext(file), ".raw") {
			return nil, fs.ErrNotExist
		}
		return l.folder.ReadFile(file)
	}
	loaded, err := zone.Load(withoutTerrain, "maps/"+l.tables.ZoneFiles[int32(zoneID)])
	if err != nil {
		return nil
	}
	return loaded.Objects
}
