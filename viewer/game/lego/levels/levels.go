// Package levels turns the zone files of the user's client into terrain, paths and scenery to draw. It is not public
// API and may change.
package levels

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/lego/demo"
	"brickshark/decode/lego/gamedata/client"
	"brickshark/decode/lego/gamedata/zone"
	"brickshark/viewer/game/lego/assets"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	"brickshark/world3d/lego/scene"
	"brickshark/world3d/mesh"
	"brickshark/world3d/render"
)

// File is a zone's .luz below res/maps, or "" if the game data does not say.
func File(x *index.Index, id uint16) string { return reading.Of(x).Tables().ZoneFiles[int32(id)] }

// Read says in the level's notices why any of it is missing.
func Read(x *index.Index, folder *client.Folder, id uint16) (level stage.Level) {
	var notices []string
	if file := File(x, id); file == "" {
		if x.Metadata()["origin"] != demo.Origin {
			notices = []string{"the game's database does not say which file it is in"}
		}
	} else if loaded, err := zone.Load(folder.ReadFile, "maps/"+file); errors.Is(err, fs.ErrNotExist) {
		notices = []string{"the client's folder has no maps/" + file}
	} else if err != nil {
		notices = []string{"it is drawn without terrain: " + err.Error()}
	} else {
		level, notices = levelOf(loaded, x), loaded.Notices
	}
	for _, notice := range notices {
		level.Notices = append(level.Notices, fmt.Sprintf("%s: %s", x.ZoneLabel(id), index.Sentence(notice)))
	}
	level.Notices = append(level.Notices, folder.Notices()...)
	return level
}

func levelOf(z *zone.Zone, x *index.Index) (l stage.Level) {
	l.Drawn = &render.Level{}
	for _, chunk := range z.Terrain {
		l.Drawn.Terrain = append(l.Drawn.Terrain, mesh.Heightfield(chunk))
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
		l.Drawn.Paths = append(l.Drawn.Paths, render.Path{Points: points, Faint: path.Type == "spawner" || path.Type == "showcase"})
	}
	add := func(layer *[]*world3d.Actor, actor *world3d.Actor, name string) {
		actor.Name = name
		l.Actors, *layer = append(l.Actors, actor), append(*layer, actor)
	}
	if z.HasSpawn {
		add(&l.Drawn.Spawns, world3d.Standing(0, 0, mgl32.Vec3(z.Spawn), z.SpawnRotation, 2), "Where players arrive")
	}
	for _, object := range z.Objects {
		actor := world3d.Standing(object.ID, object.LOT, mgl32.Vec3(object.Position), object.Rotation, object.Scale)
		if object.Spawns != 0 { // what it spawns comes in packets
			actor.Scale, actor.Spawner = min(actor.Scale, 2), scene.SpawnerNumber(object.ID)
			if !object.Unseen && !assets.IsUnseen(reading.Of(x).Tables(), object.Spawns) {
				add(&l.Drawn.Spawns, actor, "Spawns "+x.TemplateName(object.Spawns))
			}
			continue
		}
		if object.Unseen {
			actor.Kind = world3d.KindVolume
		}
		add(&l.Drawn.Scenery, actor, "")
	}
	return l
}
