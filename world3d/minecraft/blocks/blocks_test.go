package blocks

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/prismarine"
	"brickshark/world3d/voxel"
)

func boxesOf(block voxel.Block, around map[[3]int]voxel.Block) []voxel.Box {
	look := Palette().Of(block)
	if look.Shape == nil {
		return look.Boxes
	}
	return look.Shape(nil, func(dx, dy, dz int) voxel.Block {
		if dx == 0 && dy == 0 && dz == 0 {
			return block
		}
		return around[[3]int{dx, dy, dz}]
	})
}

func TestEveryBlockHasALook(t *testing.T) {
	for block := voxel.Block(variants); block < (lastID+1)*variants; block++ {
		look := Palette().Of(block)
		if look.Form == voxel.Empty {
			t.Fatalf("%v: it has no form", name(block))
		}
		if look.Top.Color == 0 {
			t.Fatalf("%v: its top has no colour", name(block))
		}
		if look.Side.Color == 0 {
			t.Fatalf("%v: its side has no colour", name(block))
		}
		if strings.Contains(name(block), "Unknown") {
			t.Fatal("it has no name")
		}
		boxes := boxesOf(block, nil)
		if got, want := len(boxes) > 0, look.Form == voxel.Boxes; got != want {
			t.Fatalf("%v: got %v, want %v", name(block), got, want)
		}
		for _, b := range boxes {
			for axis := range 3 {
				if b.Low[axis] > b.High[axis] || b.High[axis] > 16 {
					t.Fatalf("%v: a box is inside out or too large", name(block))
				}
			}
		}
	}
	for _, after := range strings.Split(listing[strings.Index(listing, "\n\n"):], ":")[1:] {
		if _, known := grains[after[:strings.IndexAny(after, " /\n")]]; !known {
			t.Errorf("no grain starts %.12q", after)
		}
	}
	if got, want := name(300*variants+2), "Unknown block (300:2)"; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVariantsHaveColoursOfTheirOwn(t *testing.T) {
	for id, count := range map[int]int{1: 7, 5: 6, 17: 4, 18: 4, 35: 16, 38: 9, 44: 8, 95: 16, 126: 6, 159: 16, 160: 16, 171: 16} {
		colors := map[[3]float32]bool{}
		for metadata := range count {
			colors[ColorOf(voxel.Block(id*variants+metadata))] = true
		}
		if got := len(colors); got != count {
			t.Errorf("%v: there are %d", id, got)
		}
	}
}

// filled has a bit for each of a block's 4,096 small cubes.
func filled(boxes []voxel.Box) (cubes [16][16]uint16) {
	for _, b := range boxes {
		for x := b.Low[0]; x < b.High[0]; x++ {
			for y := b.Low[1]; y < b.High[1]; y++ {
				cubes[x][y] |= uint16(1<<b.High[2] - 1<<b.Low[2])
			}
		}
	}
	return cubes
}

func TestShapesLieAsMinecraftDataSays(t *testing.T) {
	collisions := fixtures.Parse[struct {
		Blocks map[string]any
		Shapes map[string][][6]float64
	}](fixtures.Must(os.ReadFile(prismarine.Path(t, "minecraft-data/minecraft-data/data/pc/1.8/blockCollisionShapes.json"))))
	for name, kind := range map[string]struct{ id, variants int }{
		"oak_stairs": {53, 8}, "stone_slab": {44, 16}, "trapdoor": {96, 16}, "wooden_door": {64, 8},
	} {
		for metadata, shape := range collisions.Blocks[name].([]any)[:kind.variants] {
			var want []voxel.Box
			for _, b := range collisions.Shapes[shape.(json.Number).String()] {
				want = append(want, box(uint8(b[0]*16), uint8(b[1]*16), uint8(b[2]*16), uint8(b[3]*16), uint8(b[4]*16), uint8(b[5]*16)))
			}
			if filled(want) != filled(boxesOf(voxel.Block(kind.id*variants+metadata), nil)) {
				t.Errorf("%s %d: the shape differs", name, metadata)
			}
		}
	}
}

func TestBlocksJoinTheirNeighbours(t *testing.T) {
	const stone, fence, eastStairs, northStairs = 1 * variants, 85 * variants, 53 * variants, 53*variants + 3
	toEast, toWest := [3]int{1, 0, 0}, [3]int{-1, 0, 0}
	arms := filled(boxesOf(fence, map[[3]int]voxel.Block{toEast: stone, toWest: northStairs}))
	if arms[15][7] == 0 {
		t.Error("the fence does not reach the stone")
	}
	if arms[0][7] != 0 {
		t.Error("the fence reaches the stairs")
	}

	const northHalf, whole = 0x00FF, 0xFFFF
	outer := filled(boxesOf(eastStairs, map[[3]int]voxel.Block{toEast: northStairs}))
	if got, want := [2]uint16{outer[0][15], outer[15][15]}, [2]uint16{0, northHalf}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	inner := filled(boxesOf(eastStairs, map[[3]int]voxel.Block{toWest: northStairs}))
	if got, want := [2]uint16{inner[0][15], inner[15][15]}, [2]uint16{northHalf, whole}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
