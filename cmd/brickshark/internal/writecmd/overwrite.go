package writecmd

import (
	"reflect"

	"brickshark/bundle"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// An export has no mark of its own: DarkflameServer's dashboard and import-live write portable bundles too, and those
// may be the only copy. So an existing output is judged by what it is, and by whether it can have come from the input.

// checkOverwrite refuses an output that holds anything but an earlier export.
func (o *exportOptions) checkOverwrite(path string, source *index.Index) error {
	isOwn := func(existing bundle.Metadata) bool {
		from := source.Metadata()
		switch {
		case !isPortable(existing) || existing[game.ClipKey] != nil && from[game.ClipKey] == nil:
			return false
		case isAnonymised(existing) && !isAnonymised(from):
			return true
		case !isAnonymised(existing) && (o.alwaysAnonymises || isAnonymised(from)):
			return false
		case !isPortable(from):
			return existing["exportedAt"] == nil && existing["origin"] != bundle.OriginLive || isPartOf(path, source)
		}
		// The two are of one kind, as in `export *.bundle`.
		return isPartOf(path, source)
	}
	return o.force.CheckBundleOutput(path, isOwn)
}

// isPartOf reports whether the bundle at path tells of the same capture as whole, and of no more of it.
func isPartOf(path string, whole *index.Index) bool {
	file, info, err := capturefile.OpenRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	part, err := index.Open(file, info.Size(), whole.Games(), whole.GameData()...)
	if err != nil {
		return false
	}
	for _, key := range []string{"origin", game.MetadataKey, "scenario", "captureId", "startedAt", "exportedAt"} {
		if value, has := part.Metadata()[key]; has && !reflect.DeepEqual(value, whole.Metadata()[key]) {
			return false
		}
	}
	if part.Finish() != nil {
		return false
	}
	// The earlier state that a part needs is put just before it, a microsecond apart.
	earliest := whole.Start() - excerpt.LeadIn - int64(part.Len())
	return part.Len() == 0 || part.Len() <= whole.Len() && part.Start() >= earliest && part.End() <= whole.End()
}

func isPortable(m bundle.Metadata) bool { return m["portable"] == true }

func isAnonymised(m bundle.Metadata) bool { return m["anonymised"] == true }
