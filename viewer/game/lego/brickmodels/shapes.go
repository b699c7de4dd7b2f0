package brickmodels

import (
	"io"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/lego/demo"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/nif"
	"brickshark/viewer/game/lego/assets"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

var _ stage.ShapeLibrary = (*Models)(nil)

// Shapes gives what the game's client draws for each LOT, or nil without a client.
func (m *Models) Shapes() render.Shapes {
	if m.library == nil {
		return nil
	}
	return m.library
}

func (m *Models) openLibrary() {
	switch {
	case m.mesh != nil:
		m.library = assets.OfMesh(m.mesh, m.client)
	case m.client != nil && m.dropped == nil:
		m.library = assets.New(m.tables, m.client, func(parts []lxfml.Part) (*render.Model, int) { return m.place(parts, mgl32.Vec3{}) })
		if m.tables.Components != nil && m.tables.Assets.IsZero() && !m.tables.Unfinished && m.x.Metadata()["origin"] != demo.Origin {
			m.notices = append(m.notices, "The game data in use does not say which mesh each object has. "+
				"To see meshes, drop the game's CDServer.sqlite or cdclient.fdb again.")
		}
	}
}

func openMesh(file *io.SectionReader) (*world3d.Actor, stage.Models, error) {
	data, err := io.ReadAll(io.LimitReader(file, nif.MaxSize+1))
	if err != nil {
		return nil, nil, err
	}
	mesh, err := nif.Parse(data)
	if err != nil {
		return nil, nil, err
	}
	actor := world3d.Standing(0, 0, mgl32.Vec3{}, [4]float32{3: 1}, 1)
	actor.Kind, actor.Name = world3d.KindModel, "The mesh"
	if len(mesh.Shapes) == 0 {
		mesh.Notices = append(mesh.Notices, "It has no triangles to draw.")
	}
	return actor, &Models{mesh: mesh}, nil
}
