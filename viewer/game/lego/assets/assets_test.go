package assets_test

import (
	"io"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/client"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/nif/niftest"
	"brickshark/decode/lego/gamedata/pack/packtest"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/assets"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

func mesh(texture string) string {
	var f niftest.File
	vertices := niftest.Vertices{Positions: niftest.Corners, UVSets: [][][2]float32{make([][2]float32, 3)}}
	return string(f.Bytes(f.Shape(niftest.Place{Properties: []int32{f.Texture(texture, niftest.None, 0)}}, vertices)))
}

var bricks = bundletest.LXFML(2, func(int) (int, int, wire.Vec3) { return 3001, 21, wire.Vec3{} })

// folderOf takes contents by their paths below res.
func folderOf(contents map[string]string, packed bool) *client.Folder {
	installed := map[string]string{}
	for path, content := range contents {
		installed["client/res/"+path] = content
	}
	if packed {
		installed = map[string]string{"client/res/pack/all.pk": string(packtest.Pack(installed, true))}
	}
	var files []client.File
	for path, content := range installed {
		files = append(files, client.File{Path: path, Content: io.NewSectionReader(strings.NewReader(content), 0, int64(len(content)))})
	}
	return client.Open(files)
}

func standing(lot int32) *world3d.Actor {
	return world3d.Standing(0, lot, mgl32.Vec3{}, [4]float32{3: 1}, 1)
}

func shapeOf(asset gamedata.Asset, folder *client.Folder) render.Shape {
	tables := &gamedata.Tables{Assets: gamedata.LazyOf(map[int32]gamedata.Asset{1: asset})}
	library := assets.New(tables, folder, func(parts []lxfml.Part) (*render.Model, int) { return &render.Model{Bricks: len(parts)}, 0 })
	name, _ := library.Find(standing(1))
	return library.Read(name)
}

func TestALOTIsItsMeshOrElseItsBricksOrElseAMarker(t *testing.T) {
	contents := map[string]string{
		"mesh/Tree.nif": mesh(""), "BrickModels/tree.lxfml": bricks,
		"animations/fox.kfm": string(niftest.AnimationSet(`..\Mesh\tree.nif`)), "animations/lost.kfm": string(niftest.AnimationSet(`..\..\a.nif`)),
		"BrickModels/own/gate.lxfml": bricks, "BrickModels/gate.lxfml": "<LXFML/>", "BrickModels/lup/duck.lxfml": bricks, "BrickModels/ship.nif": bricks,
		"animations/bare.kfm": string(niftest.AnimationSet("skin.nif")),
		"mesh/cut.nif":        mesh("")[:99], "BrickModels/cut.lxfml": bricks, "mesh/junk.nif": "junk", "mesh/none.lxfml": bricks,
	}
	for _, packed := range []bool{false, true} {
		for asset, want := range map[gamedata.Asset]struct{ drawn, source, notice string }{
			{File: "mesh/tree.nif"}:                     {"mesh", "mesh/tree.nif", ""},
			{File: "animations/fox.kfm"}:                {"mesh", "mesh/tree.nif", ""},
			{File: "mesh/gate.nif", LXFMLFolder: "own"}: {"bricks", "brickmodels/own/gate.lxfml, of 2 bricks. It stands in for mesh/gate.nif", ""},
			{File: "animations/duck.kfm"}:               {"bricks", "brickmodels/lup/duck.lxfml", ""},
			{File: "brickmodels/ship.nif"}:              {"bricks", "brickmodels/ship.nif, of 2 bricks", ""},
			{File: "mesh/cut.nif"}:                      {"bricks", "which cannot be read", "mesh/cut.nif: the mesh cannot be read: it is cut short"},
			{File: "mesh/junk.nif"}:                     {"", "mesh/junk.nif cannot be read", "not a NIF"},
			{File: "animations/lost.kfm"}:               {"", "cannot be read", "outside res"},
			{File: "animations/bare.kfm"}:               {"", "animations/skin.nif is not in", ""},
			{File: "mesh/none.nif"}:                     {"", "mesh/none.nif is not in the client's folder", ""},
		} {
			shape := shapeOf(asset, folderOf(contents, packed))
			if (shape.Prop != nil) != (want.drawn == "mesh") || (shape.Model != nil) != (want.drawn == "bricks") || !strings.Contains(shape.Source, want.source) ||
				(len(shape.Notices) == 0) != (want.notice == "") || !strings.Contains(strings.Join(shape.Notices, ""), want.notice) {
				t.Errorf("%v, packed %v: got %+v", asset, packed, shape)
			}
		}
	}
}

func TestATextureIsBesideItsMeshOrElseAnywhere(t *testing.T) {
	// Its one pixel tells a texture from the others.
	texture := func(red byte) string {
		return string(niftest.Pack([]byte("DDS "), [31]uint32{0: 124, 2: 1, 3: 1, 19: 0x40, 21: 8, 22: 0xFF}, red))
	}
	contents := map[string]string{"mesh/env/bark.dds": texture(1), "mesh/a/bark.dds": texture(2), "textures/leaf.dds": texture(3), "mesh/env/cut.dds": texture(4)[:99]}
	for stored, want := range map[string]string{
		"Bark.DDS": "\x01", `..\a\bark.dds`: "\x02", `C:\art\bark.tga`: "\x01", "leaf.dds": "\x03",
		"cut.dds": "the texture is cut short", "none.dds": "it is not in the client's folder",
	} {
		contents["mesh/env/tree.nif"] = mesh(stored)
		image, err := shapeOf(gamedata.Asset{File: "mesh/env/tree.nif"}, folderOf(contents, false)).Prop.Surfaces[0].Texture.Read()
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && image.Levels[0][0] != want[0] {
			t.Errorf("%s: got %v, %v", stored, image, err)
		}
	}
}

func TestWhatTheGameDoesNotDrawIsInvisible(t *testing.T) {
	const tree, wall, bare, locator, unknown, sound = 1, 2, 3, 4, 5, 6368
	tables := &gamedata.Tables{
		Components: map[int32][]int32{tree: {2}, bare: {5}}, ObjectTypes: map[int32]string{wall: "BlockingVolume"},
		Assets: gamedata.LazyOf(map[int32]gamedata.Asset{
			tree: {File: "tree.nif"}, wall: {File: "wall.nif"}, sound: {File: "sound.nif"}, locator: {File: "env_gen_invisible_locator.nif"},
		}),
	}
	for _, c := range []struct {
		lot                  int32
		kind                 world3d.Kind
		constructed, visible bool
	}{
		{tree, world3d.KindProp, false, true}, {tree, world3d.KindVolume, false, false}, {tree, world3d.KindVolume, true, true},
		{wall, world3d.KindProp, false, false}, {sound, world3d.KindProp, true, false}, {locator, world3d.KindProp, false, false},
		{bare, world3d.KindProp, true, false}, {bare, world3d.KindEnemy, true, true}, {unknown, world3d.KindProp, true, true},
	} {
		actor := standing(c.lot)
		actor.Kind = c.kind
		if c.constructed {
			actor.World = &world3d.World{}
		}
		if _, invisible := assets.New(tables, nil, nil).Find(actor); invisible == c.visible {
			t.Errorf("%+v: invisible is %v", c, invisible)
		}
	}
	tables.Assets = gamedata.Lazy[gamedata.Asset]{}
	if name, invisible := assets.New(tables, nil, nil).Find(standing(tree)); name != "" || invisible {
		t.Error("with tables that were stored without assets, the tree has no marker")
	}
}

func TestWhatAnUnseenSpawnerMakesIsInvisible(t *testing.T) {
	spawner := func(id int64, config string) []byte {
		return niftest.Pack(id, 176, [10]uint32{}, len(config), utf16.Encode([]rune(config)), 0)
	}
	level := niftest.Pack([]byte("CHNK"), 1000, 0, 0, 20, 48, 0, 0, 36, []byte("CHNK"), 2001, 0, 0, 56, 2,
		spawner(1<<40|7, "spawntemplate=1:1\nrenderDisabled=7:1"), spawner(8, "spawntemplate=1:1"))
	zoneFile := fixtures.Must(os.ReadFile("../../../../decode/lego/gamedata/zone/testdata/meadow/meadow.luz"))
	folder := folderOf(map[string]string{"maps/meadow.luz": string(zoneFile), "maps/meadow.lvl": string(level)}, false)
	library := assets.New(&gamedata.Tables{ZoneFiles: map[int32]string{1100: "meadow.luz"}}, folder, nil)
	for spawner, want := range map[int64]bool{7: true, 8: false, 0: false} {
		actor := &world3d.Actor{Template: 1, Spawner: spawner, World: &world3d.World{ID: world3d.WorldID{Zone: 1100}}}
		if _, invisible := library.Find(actor); invisible != want {
			t.Errorf("made by %x: invisible is %v", spawner, invisible)
		}
	}
}
