// Package clip puts an anonymised excerpt into a link, and takes it out again. docs/formats.md has the formats. It is
// not public API and may change, but every link that was ever made must go on opening.
package clip

import (
	"bytes"
	"errors"
	"fmt"

	"brickshark/bundle"
	"brickshark/bundle/estimated"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/sceneclip"
)

const (
	// MaxPayload is the longest payload, in characters. Chromium takes URLs of 2 MiB (kMaxURLChars) and Firefox of
	// 1 MiB (network.standard-url.max-length); at this length a file is easier to pass on.
	MaxPayload = 64_000
	// MaxBundle is the size of the largest clip, in bytes.
	MaxBundle = 8 << 20
	// MaxRecords is the most records in a clip.
	MaxRecords = 100_000

	longestClip = 30 * 24 * 3600 * 1000 // milliseconds
	epoch       = sceneclip.Epoch
)

// ErrTooLarge says that a choice is beyond the limits of a clip.
var ErrTooLarge = fmt.Errorf("that is more than a clip holds (%d packets, %d MiB or 30 days): choose less, or export it as a file",
	MaxRecords, MaxBundle>>20)

// ErrNothingSafe says that a choice leaves nothing to put in a clip.
var ErrNothingSafe = errors.New("none of the chosen packets reads well enough to be anonymised")

// ErrMadeUp says that the packets of a clip of movement are not to be passed on as recorded ones.
var ErrMadeUp = errors.New("this clip has no recorded packets, so only its scene can be shared")

// Clip is an anonymised excerpt that needs no game data.
type Clip struct {
	Payload string // for the link, or "" if it is longer than MaxPayload
	Length  int    // of the payload, even then
	Bundle  []byte // exactly what the recipient gets
	Preview Preview

	// Of a scene clip that did not fit its room whole.
	Shortfall string  // what was left out, or that too much would have to be
	Fitting   float64 // how many of its first seconds would fit whole, or 0

	// For carrying a view over. Neither is in the link.
	Sources []int       // the source's number for each of the clip's records; none in a scene clip
	Players map[int]int // the clip's number for each of the source's players that it has
}

// Make cuts a clip of packets. progress may be nil; an error from it cancels.
func Make(x *index.Index, choice excerpt.Choice, progress func(done float64) error) (Clip, error) {
	if !HasPackets(x) {
		return Clip{}, ErrMadeUp
	}
	selection, err := excerpt.Select(x, choice)
	if err != nil {
		return Clip{}, err
	}
	if uint64(selection.End-selection.Start)/1000 > longestClip-60_000 { // with room for the lead-in
		return Clip{}, ErrTooLarge
	}
	body, sources, err := packPackets(selection, progress)
	if err != nil {
		return Clip{}, err
	}
	clip, opened, err := finish(ofPackets, body, x.Games())
	if err != nil {
		return Clip{}, err
	}
	clip.Sources, clip.Players = sources, playersIn(opened, x, sources)
	return clip, nil
}

// finish seals a body, and opens it as the recipient will.
func finish(kind byte, body []byte, games *game.Set) (clip Clip, opened *index.Index, err error) {
	clip.Bundle, err = unpack(kind, body, games)
	if err != nil {
		return Clip{}, nil, fmt.Errorf("%w (%w)", ErrTooLarge, err)
	}
	frame, err := compress(body)
	if err != nil {
		return Clip{}, nil, err
	}
	payload := seal(kind, frame)
	clip.Length = len(payload)
	if clip.Length <= MaxPayload {
		clip.Payload = payload
	}
	opened, err = indexOf(clip.Bundle, games)
	if err != nil {
		return Clip{}, nil, err
	}
	clip.Preview, err = preview(opened)
	return clip, opened, err
}

// HasPackets is false for a scene clip, and for a clip of movement, whose packets are made up.
func HasPackets(x *index.Index) bool {
	var n note
	return x.SceneClip() == nil && (x.Metadata().Decode(game.ClipKey, &n) != nil || !n.MovementOnly)
}

// Open turns a link's payload into a bundle.
func Open(payload string, games *game.Set) (bundle []byte, err error) {
	kind, body, err := unseal(payload)
	if err != nil {
		return nil, err
	}
	return unpack(kind, body, games)
}

func unpack(kind byte, body []byte, games *game.Set) ([]byte, error) {
	switch kind {
	case ofPackets:
		return unpackPackets(body)
	case ofScene:
		return unpackScene(body, games)
	case ofMovement, ofEstimatedMovement:
		return unpackMovement(body, kind == ofEstimatedMovement, games)
	}
	return nil, fmt.Errorf("%w: it holds a kind of clip that this Brickshark does not know", ErrVersion)
}

// note is what a clip says of itself.
type note struct {
	Version      int  `json:"version"`
	MovementOnly bool `json:"movementOnly,omitempty"`
	LeadInMs     int  `json:"leadInMs,omitempty"`
	Dropped      int  `json:"dropped,omitempty"`
	Unread       int  `json:"unread,omitempty"`
	Emptied      int  `json:"emptied,omitempty"`
	Saves        int  `json:"saves,omitempty"`
	ToleranceCm  int  `json:"toleranceCm,omitempty"`
	Estimated    bool `json:"estimatedTimes,omitempty"`
}

func newMetadata(n note) bundle.Metadata {
	n.Version = 1
	metadata := bundle.Metadata{"format": 1, "portable": true, "anonymised": true, game.ClipKey: n}
	if n.Estimated {
		metadata[estimated.Key] = estimated.State()
	}
	return metadata
}

// write numbers the records, and moves each a microsecond past the one before where that keeps their order.
func write(metadata bundle.Metadata, records []bundle.Record) ([]byte, error) {
	out := limitedBuffer{full: errUnpacksTooLarge}
	writer, err := bundle.NewWriter(&out, metadata)
	if err != nil {
		return nil, err
	}
	var last int64
	for i, record := range records {
		last = max(last+1, record.Time)
		record.Time, record.Seq, record.Mask = last, uint32(i+1), 1
		if err := writer.Write(record); err != nil {
			return nil, err
		}
	}
	if err := writer.Flush(); err != nil {
		return nil, err
	}
	return out.data, nil
}

// limitedBuffer holds up to MaxBundle bytes.
type limitedBuffer struct {
	data []byte
	full error
}

func (b *limitedBuffer) Write(data []byte) (int, error) {
	if len(b.data)+len(data) > MaxBundle {
		return 0, b.full
	}
	b.data = append(b.data, data...)
	return len(data), nil
}

func indexOf(file []byte, games *game.Set) (*index.Index, error) {
	x, err := index.Open(bytes.NewReader(file), int64(len(file)), games)
	if err != nil {
		return nil, err
	}
	return x, x.Finish()
}
