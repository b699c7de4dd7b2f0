// Package onepacket is one packet apart from any capture: pasted, or taken from a capture that may since have closed.
// It is not public API and may change.
package onepacket

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game"
	"brickshark/viewer/game/all"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/hextext"
	"brickshark/viewer/index"
	"brickshark/viewer/recordjson"
)

// Packet holds no secret.
type Packet struct {
	wire.Description
	Name     string
	ToServer bool
	Data     []byte // with zeros for secrets
	Masked   bool   // it had some

	object  []byte // its JSON
	secrets []secret
	digest  uint64 // of the bytes before any were masked
}

// Take copies record i out of a capture.
func Take(x *index.Index, i int) (*Packet, error) {
	if i < 0 || i >= x.Len() {
		return nil, fmt.Errorf("there is no record %d: the capture has %d, counted from 0", i, x.Len())
	}
	record, err := x.At(i)
	if err != nil {
		return nil, err
	}
	if record.IsGap() {
		return nil, fmt.Errorf("record %d is a gap, not a packet", i)
	}
	record.Data = slices.Clone(record.Data)
	p := &Packet{Name: x.RecordName(i, &record), ToServer: record.Direction == bundle.Received}
	p.object = recordjson.Append(nil, x, i, &record, nil)
	p.Description = x.Describe(i, &record)
	p.mask(record, detached(p.Root), reading.IsLego(x))
	layout, status := x.Decode(i, &record)
	if status != wire.Exact {
		layout = nil
	}
	p.secrets, p.digest = secretsOf(record.Data, p.Root, layout), maphash.Bytes(seed, record.Data)
	return p, nil
}

// detached gives a tree its own bytes, in place of those that the decoder will use again.
func detached(root *wire.Field) *wire.Field {
	root.Walk(func(f *wire.Field) {
		if data, isBytes := f.Value.([]byte); isBytes {
			f.Value = slices.Clone(data)
		}
	})
	return root
}

func (p *Packet) mask(record bundle.Record, root *wire.Field, isLego bool) {
	p.Data = slices.Clone(record.Data)
	// An export also blanks what may be a password out of place. That is of use here if no field moves.
	reads := isLego && new(scrub.Redactor).Redact(&record)
	if reads && len(record.Data) == len(p.Data) {
		p.Data = slices.Clone(record.Data)
	}
	root.Walk(func(f *wire.Field) {
		if f.End > f.Start && (f.Kind == wire.Secret || f.Kind == wire.Command && !reads) {
			clear(p.Data[f.Start/8 : (f.End+7)/8])
			p.Masked = true
		}
	})
}

// Way is the direction to read pasted bytes in.
type Way string

// The ways.
const (
	Guess    Way = ""
	ToServer Way = "toServer"
	ToClient Way = "toClient"
)

// Opener indexes a whole bundle, with the user's game data.
type Opener func(file io.ReaderAt, size int64) (*index.Index, error)

// Paste makes a capture whose one record is the packet in a text. Bytes alone say neither their direction nor which
// server wrote them, so it takes the first reading that gets furthest. Of any game but the first, that must be exact.
func Paste(text string, way Way, open Opener) (best *index.Index, err error) {
	data, err := hextext.Parse(text)
	if err != nil {
		return nil, err
	}
	var bestStatus wire.Status
	for _, direction := range directions(data, way) {
		for _, stock := range []bool{false, true} {
			record := bundle.Record{Source: bundle.SourceWorld, Direction: direction, Data: data}
			for n, g := range all.Games.Games {
				x, err := alone(record, bundle.Metadata{game.MetadataKey: g.Terms().Key, stream.DialectKey: stream.State(replica.Dialect{Stock: stock})}, open)
				if err != nil {
					return nil, err
				}
				if _, status := x.Decode(0, &record); best == nil || status > bestStatus && (n == 0 || status == wire.Exact) {
					best, bestStatus = x, status
				}
			}
		}
	}
	return best, nil
}

func directions(data []byte, way Way) []bundle.Direction {
	switch service := packet.Identify(data).Service(); {
	case way == ToServer:
		return []bundle.Direction{bundle.Received}
	case way == ToClient || service == packet.Client || replica.Is(data):
		return []bundle.Direction{bundle.Sent}
	}
	return []bundle.Direction{bundle.Received, bundle.Sent}
}

func alone(record bundle.Record, metadata bundle.Metadata, open Opener) (*index.Index, error) {
	var file bytes.Buffer
	writer, err := bundle.NewWriter(&file, metadata)
	if err == nil {
		err = writer.Write(record)
	}
	if err == nil {
		err = writer.Flush()
	}
	if err != nil {
		return nil, err
	}
	return open(bytes.NewReader(file.Bytes()), int64(file.Len()))
}

// TakePasted is Take for Paste's capture. Its JSON leaves out the record's header, which was made up.
func TakePasted(x *index.Index) (*Packet, error) {
	p, err := Take(x, 0)
	if err != nil {
		return nil, err
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(p.object, &members); err != nil {
		return nil, err
	}
	var known [][]byte
	for _, key := range []string{"bytes", "fields", "gameMessage", "name", "object", "service", "status", "toServer", "unreadable"} {
		if members[key] != nil {
			known = append(known, fmt.Appendf(nil, "%q:%s", key, members[key]))
		}
	}
	p.object = fmt.Appendf(nil, "{%s}", bytes.Join(known, []byte(",")))
	if p.Cause == wire.NoConstruction {
		p.Problem = "The layout of an update depends on the object's construction, so it reads only within its capture."
	}
	return p, nil
}

// Comparison is two packets, field by field.
type Comparison struct {
	Fields []diff.Field // those that differ; Recorded is the first packet's value
	Same   int
	// FirstByte is where the bytes part, or -1. It tells of differences in framing and in what has no known layout.
	FirstByte int
	Secrets   []string // the names of those that differ

	bytesDiffer bool // perhaps only where they are masked
}

// Compare says of a secret only whether it differs.
func Compare(a, b *Packet) (c Comparison) {
	c.Fields, c.Same = diff.Packets([2][]byte{a.Data, b.Data}, [2]*wire.Field{a.Root, b.Root})
	c.Secrets, c.bytesDiffer = differingSecrets(a.secrets, b.secrets), a.digest != b.digest
	for c.FirstByte < min(len(a.Data), len(b.Data)) && a.Data[c.FirstByte] == b.Data[c.FirstByte] {
		c.FirstByte++
	}
	if bytes.Equal(a.Data, b.Data) {
		c.FirstByte = -1
	}
	return c
}

// Equal reports whether nothing differs.
func (c Comparison) Equal() bool { return len(c.Fields) == 0 && !c.bytesDiffer }

// String sums it up.
func (c Comparison) String() string {
	secrets, summary := strings.Join(c.Secrets, ", "), ""
	switch {
	case c.Equal():
		return "The packets are the same."
	case len(c.Fields) > 0:
		summary = fmt.Sprintf("Fields: %d differing, %d the same.", len(c.Fields), c.Same)
	case c.FirstByte >= 0 && secrets != "":
		return fmt.Sprintf("A hidden secret differs: %s. No other known field does; the bytes part at byte %d.", secrets, c.FirstByte)
	case c.FirstByte >= 0:
		summary = fmt.Sprintf("No known field differs, but the bytes do, from byte %d on.", c.FirstByte)
	case secrets != "":
		return "The packets differ only in a hidden secret: " + secrets + "."
	default:
		return "No known field differs, but bytes that are hidden do."
	}
	if secrets != "" {
		summary += " A hidden secret differs too: " + secrets + "."
	}
	return summary
}
