package scrub

import (
	"slices"

	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/sd0"
)

// model is nil for anything but a brick model that reads.
func (r *rewriter) model(packed []byte) []byte {
	if known, is := r.models.byPacked[string(packed)]; is && known.inflatedSize <= r.allowance {
		r.allowance -= known.inflatedSize
		return slices.Clone(known.anonymous)
	}
	text, err := sd0.Inflate(packed, min(sd0.MaxModelSize, r.allowance))
	r.allowance -= len(text)
	if err != nil || !lxfml.Sniff(text) {
		r.summary.Documents++
		return nil
	}
	edited := r.document(string(text))
	if edited == "" {
		return nil
	}
	anonymous := sd0.Deflate([]byte(edited))
	r.models.add(packed, knownModel{slices.Clone(anonymous), len(text)})
	return anonymous
}

// knownModels are those anonymised lately. A server sends all models of a property to each visitor.
type knownModels struct {
	byPacked map[string]knownModel
	bytes    int
}

type knownModel struct {
	anonymous    []byte
	inflatedSize int
}

func (k *knownModels) add(packed []byte, model knownModel) {
	const mostBytes = 16 << 20
	if k.byPacked == nil || k.bytes > mostBytes {
		*k = knownModels{byPacked: map[string]knownModel{}}
	}
	k.byPacked[string(packed)] = model
	k.bytes += len(packed) + len(model.anonymous)
}
