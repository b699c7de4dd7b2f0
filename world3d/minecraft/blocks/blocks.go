// Package blocks gives Minecraft 1.8's blocks their looks. The colours and shapes are our own: the game's art is not ours
// to show. A block's number is its ID times 16, plus its metadata. It is not public API and may change.
package blocks

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"brickshark/decode/minecraft/registry"
	"brickshark/world3d/voxel"
)

//go:embed looks.txt
var listing string

const (
	variants = 16
	lastID   = 197
)

// A number that the game does not have is loud, and one that a clip left out is quiet.
var (
	unknownPaint = voxel.Paint{Color: 0xd95fd0, Grain: voxel.Plate}
	hiddenPaint  = voxel.Paint{Color: 0x5a5e66, Grain: voxel.Smooth}
)

var grains = map[string]voxel.Grain{
	"smooth": voxel.Smooth, "rough": voxel.Rough, "cobbles": voxel.Cobbles, "boards": voxel.Boards, "bricks": voxel.Bricks,
	"bark": voxel.Bark, "foliage": voxel.Foliage, "flecks": voxel.Flecks, "turf": voxel.Turf, "plate": voxel.Plate, "glow": voxel.Glow,
	"glass": voxel.Glass, "tinted": voxel.Tinted, "water": voxel.Water, "blades": voxel.Blades,
}

// Palette has every block.
var Palette = sync.OnceValue(func() *voxel.Palette {
	palette := &voxel.Palette{
		Looks:   make([]voxel.Look, (lastID+1)*variants),
		Unknown: voxel.Look{Form: voxel.Cube, Top: unknownPaint, Side: unknownPaint},
		Hidden:  voxel.Look{Form: voxel.Cube, Top: hiddenPaint, Side: hiddenPaint},
		Name:    name,
	}
	shapes := shaper{palette: palette}
	for line := range strings.Lines(listing) {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		for text := range strings.SplitSeq(fields[0], ",") {
			id, _ := strconv.Atoi(text)
			shapes.names[id] = fields[1]
			for metadata := range variants {
				look := &palette.Looks[id*variants+metadata]
				paints := fields[2:]
				if variant := registry.BlockVariant(id, metadata); variant < len(paints) {
					paints = paints[variant:]
				}
				look.Side, look.Top = parsePaints(paints[0], fields[2])
				shapes.shape(look, fields[1], metadata)
			}
		}
	}
	return palette
})

// parsePaints reads "side" or "side/top", each "color" or "color:grain". Without a grain, it has that of first.
func parsePaints(text, first string) (side, top voxel.Paint) {
	if text != first {
		side, top = parsePaints(first, first)
	}
	parse := func(text string, grain voxel.Grain) voxel.Paint {
		digits, name, hasGrain := strings.Cut(text, ":")
		color, _ := strconv.ParseUint(digits, 16, 32)
		if hasGrain {
			grain = grains[name]
		}
		return voxel.Paint{Color: voxel.Color(color), Grain: grain}
	}
	sideText, topText, hasTop := strings.Cut(text, "/")
	side = parse(sideText, side.Grain)
	if !hasTop {
		return side, side
	}
	if text == first {
		top = side
	}
	return side, parse(topText, top.Grain)
}

func name(block voxel.Block) string {
	id, metadata := int(block/variants), int(block%variants)
	switch known := registry.Block(id, metadata); {
	case block == voxel.Hidden:
		return "Not in the clip"
	case known == "":
		return fmt.Sprintf("Unknown block (%d:%d)", id, metadata)
	default:
		return fmt.Sprintf("%s (%d:%d)", known, id, metadata)
	}
}

// ColorOf is a block's main colour: red, green and blue from 0 to 1.
func ColorOf(block voxel.Block) [3]float32 {
	color := Palette().Of(block).Top.Color
	return [3]float32{float32(color>>16) / 255, float32(color>>8&0xFF) / 255, float32(color&0xFF) / 255}
}

// The skies of the three dimensions. They do not follow the time of day.
var (
	OverworldSky = voxel.Sky{Zenith: 0x6ba3e8, Horizon: 0xc6ddf2}
	NetherSky    = voxel.Sky{Zenith: 0x240c0c, Horizon: 0x4a1d18}
	EndSky       = voxel.Sky{Zenith: 0x0f0b1a, Horizon: 0x2b2140}
)
