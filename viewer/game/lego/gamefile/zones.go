package gamefile

import (
	"bytes"
	"path"
	"strings"

	"brickshark/decode/lego/gamedata/navmesh"
	"brickshark/decode/lego/gamedata/zone"
	"brickshark/world3d/prop"
)

func describeNavmesh(data []byte) (Facts, error) {
	mesh, err := navmesh.Parse(data)
	if err != nil {
		return nil, err
	}
	box := prop.NoBox()
	if len(mesh.Triangles) > 0 {
		box = prop.Box{Low: mesh.Min, High: mesh.Max}
	}
	return Facts{
		{"kind", "navmesh"}, {"triangles", len(mesh.Triangles)}, {"bbox", corners(box)},
		{"tiles", mesh.Tiles}, {"polygons", mesh.Polygons}, {"vertices", len(mesh.Vertices)},
	}, nil
}

func describeZone(data []byte) (Facts, error) {
	z, levels, terrain, err := zone.ParseZoneFile(data)
	if err != nil {
		return nil, err
	}
	if len(levels) == 0 || !strings.EqualFold(path.Ext(levels[0]), ".lvl") {
		return nil, ErrUnknown
	}
	return Facts{{"kind", "luz"}, {"levels", levels}, {"terrain", terrain}, {"paths", len(z.Paths)}}.withNotices(z.Notices), nil
}

func isChunkedLevel(start []byte) bool { return bytes.HasPrefix(start, []byte("CHNK")) }

func describeLevel(data []byte) (Facts, error) {
	z, err := zone.ParseLevel(data)
	if err != nil {
		return nil, err
	}
	spawners, box := 0, prop.NoBox()
	for _, object := range z.Objects {
		box.Stretch(object.Position)
		if object.Spawns != 0 {
			spawners++
		}
	}
	return Facts{{"kind", "lvl"}, {"objects", len(z.Objects)}, {"spawners", spawners}, {"origins_bbox", corners(box)}}.withNotices(z.Notices), nil
}

func describeTerrain(data []byte) (Facts, error) {
	z, err := zone.ParseTerrain(data)
	if err != nil {
		return nil, err
	}
	if len(z.Terrain) == 0 {
		return nil, ErrUnknown
	}
	triangles, box := 0, prop.NoBox()
	for _, chunk := range z.Terrain {
		triangles += 2 * (chunk.Width - 1) * (chunk.Depth - 1)
		for i, height := range chunk.Heights {
			box.Stretch([3]float32{chunk.X + float32(i/chunk.Depth)*chunk.Scale, height, chunk.Z + float32(i%chunk.Depth)*chunk.Scale})
		}
	}
	return Facts{{"kind", "raw"}, {"triangles", triangles}, {"bbox", corners(box)}, {"chunks", len(z.Terrain)}}.withNotices(z.Notices), nil
}
