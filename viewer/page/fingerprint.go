package page

import (
	"io"

	"brickshark/bundle"
	"brickshark/bundle/fingerprint"
)

func fingerprintOf(file *io.SectionReader) (string, error) { return fingerprint.Of(file) }

// fingerprintOfBundle lets a bundle that was converted from traffic zips go by the name that links have for those.
func fingerprintOfBundle(file *io.SectionReader, metadata bundle.Metadata) (string, error) {
	if stated := statedFingerprint(metadata); stated != "" {
		return stated, nil
	}
	return fingerprintOf(file)
}

func statedFingerprint(metadata bundle.Metadata) string {
	if metadata["origin"] != bundle.OriginLive {
		return ""
	}
	stated, _ := metadata[fingerprint.MetadataKey].(string)
	return stated
}
