// Package export cuts excerpts and clips of LEGO Universe, whose packets do not read alone: it finds the constructions,
// state, blueprints and database rows that a part needs. It is not public API and may change.
package export

import (
	"io"
	"maps"

	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/lego/reading"
)

// Write writes a part as a portable bundle.
func Write(out io.Writer, p *excerpt.Part) (summary scrub.Summary, err error) {
	r, metadata, isPartial := reading.Of(p.Index), maps.Clone(p.Index.Metadata()), p.Count < p.Index.Len()
	maps.Copy(metadata, p.Metadata)
	if p.WithGameData {
		p.Passes++
	}
	if isPartial {
		p.Passes += 2
		p.Carried, err = dependencies(p)
		if err != nil {
			return summary, err
		}
	}
	if p.ForClip || isPartial && r.Tables().Components != nil {
		metadata[stream.DialectKey] = stream.State(r.Dialect)
	}
	if isPartial && len(p.Picked) > 0 && !p.ForClip {
		metadata[stream.PickedKey] = true
	}
	// Rows that the capture carries itself stay, since nobody else may have them.
	if _, embedded := metadata[gamedata.MetadataKey]; p.WithGameData || embedded && isPartial {
		metadata[gamedata.MetadataKey], err = gameData(p)
		if err != nil {
			return summary, err
		}
	}
	options := scrub.Options{
		Registry: r.Tables().Components, Dialect: new(r.Dialect), Characters: r.Characters(),
		Anonymise: p.Anonymise, KeepCommands: p.KeepCommands,
	}
	if p.Anonymise && p.KeepCommands {
		for _, character := range options.Characters {
			options.Names = append(options.Names, p.Index.CharacterName(character))
		}
	}
	skills, visited := skillReader{x: p.Index}, 0
	options.StreamIDs = func(record *bundle.Record) ([]int, bool) {
		if use := skills.read(visited, record); use != nil && use.Exact() {
			return use.IDs, !use.Ambiguous
		}
		return nil, false
	}
	return scrub.Export(out, metadata, func(visit func(*bundle.Record) error) error {
		return p.Each(func(i int, record *bundle.Record) error {
			visited = i
			return visit(record)
		})
	}, options)
}
