package minecraft

import (
	"io"

	"brickshark/bundle"
	minecraftscrub "brickshark/bundle/minecraft/scrub"
	"brickshark/bundle/scrub"
	"brickshark/decode/minecraft/packet"
	"brickshark/viewer/export/clip"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/minecraft/carry"
	"brickshark/viewer/sceneclip"
	"brickshark/world3d/minecraft/blocks"
	"brickshark/world3d/voxel"
)

var _ interface {
	excerpt.Exporter
	clip.Mason
	clip.Grouper
} = Game{}

func (Game) Export(out io.Writer, p *excerpt.Part) (summary scrub.Summary, err error) {
	x := p.Index
	if !p.Anonymise {
		p.Passes--
	}
	if p.Count < x.Len() {
		p.Passes++
		if err := carry.Into(p); err != nil {
			return summary, err
		}
	}
	options := minecraftscrub.Options{Anonymise: p.Anonymise, KeepCommands: p.KeepCommands, WithoutDates: p.ForClip}
	for _, player := range x.Scene().Players {
		options.Names = append(options.Names, player.Name)
	}
	if terrain := x.ClipTerrain(); terrain != nil {
		options.Metadata = bundle.Metadata{sceneclip.TerrainKey: terrain.Packed}
	}
	return minecraftscrub.Export(out, x.Metadata(), func(visit func(*bundle.Record) error) error {
		return p.Each(func(_ int, record *bundle.Record) error {
			if !p.ForClip || len(p.Picked) > 0 || !holdsSections(record.Data) {
				return visit(record)
			}
			header := *record
			minecraftscrub.CutToHeader(&header)
			return visit(&header)
		})
	}, options)
}

var (
	mapChunkType, _     = packet.TypeOf(&packet.MapChunk{})
	mapChunkBulkType, _ = packet.TypeOf(&packet.MapChunkBulk{})
)

// holdsSections is false for a chunk that only unloads, which is small.
func holdsSections(data []byte) bool {
	const largestUnload = 300 // with its biomes
	packetType := packet.Identify(data)
	return packetType == mapChunkBulkType || packetType == mapChunkType && (len(data) > largestUnload || packet.FormOf(data) != packet.Plain)
}

func (Game) IsOpaque(block voxel.Block) bool { return blocks.Palette().Of(block).IsOpaque() }

// SubjectOf is the entity of a move, a turn or the like, as far as its first byte tells.
func (Game) SubjectOf(data []byte) uint64 {
	const firstID, lastID = 0x14, 0x19
	if t := packet.Identify(data); t.State == packet.Play && t.Direction == mapChunkType.Direction && t.ID >= firstID && t.ID <= lastID && len(data) > 2 {
		return uint64(data[2])
	}
	return 0
}
