// Package scrub writes a Minecraft capture without its secrets and peers, and if asked without anything personal. It is
// not public API and may change.
package scrub

import (
	"bytes"
	"io"
	"maps"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	neutral "brickshark/bundle/scrub"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// Records visits a capture's records in timeline order, the same each time it is called, and stops at an error.
type Records func(visit func(*bundle.Record) error) error

// Options say what Export removes and adds.
type Options struct {
	Anonymise    bool
	KeepCommands bool
	WithoutDates bool // anonymising also zeroes the clocks in packets that could be Unix times
	// Names are players' names that the records themselves may not tell from other text.
	Names []string
	// Metadata is added to what stays of the capture's own.
	Metadata bundle.Metadata
}

type exporter struct {
	writer   *bundle.Writer
	decoder  packet.Decoder
	joiner   packet.Joiner
	standIns *standIns // nil unless anonymising
	accounts neutral.Ordered[uint32]
	summary  neutral.Summary
}

// Export walks the records twice if it anonymises: once to learn who is in them, and once to write.
func Export(out io.Writer, metadata bundle.Metadata, records Records, options Options) (summary neutral.Summary, err error) {
	e, kept := &exporter{summary: neutral.Summary{Anonymised: options.Anonymise}}, maps.Clone(metadata)
	write := e.writePortable
	if options.Anonymise {
		e.standIns, err = survey(metadata, records, options)
		if err != nil {
			return summary, err
		}
		write, kept = e.writeAnonymous, anonymousMetadata(metadata)
	}
	maps.Copy(kept, options.Metadata)
	kept["portable"] = true
	e.writer, err = bundle.NewWriter(out, kept)
	if err != nil {
		return summary, err
	}
	err = records(func(original *bundle.Record) error {
		record := *original
		if record.IsGap() {
			record.Data = nil
			return e.write(record)
		}
		return write(record)
	})
	if err != nil {
		return summary, err
	}
	if options.Anonymise {
		e.standIns.count(&e.summary)
	}
	return e.summary, e.writer.Flush()
}

func anonymousMetadata(metadata bundle.Metadata) bundle.Metadata {
	summary := session.SummaryOf(metadata)
	if summary.From != session.FromPcap && summary.From != session.FromMcpr && summary.From != session.FromErpl {
		summary.From = ""
	}
	if summary.Stopped != "" { // an error can quote the file
		summary.Stopped = "early"
	}
	kept := summary.Metadata()
	kept["format"], kept["anonymised"] = 1, true
	if metadata["origin"] == demoOrigin {
		kept["origin"] = demoOrigin
	}
	return kept
}

const demoOrigin = "brickshark-demo"

// write numbers the connections anew, so that a part does not tell how many there were.
func (e *exporter) write(record bundle.Record) error {
	record.Peer = 0
	if record.Account != 0 {
		record.Account = uint32(e.accounts.Add(record.Account))
	}
	e.summary.Records++
	return e.writer.Write(record)
}

// writePortable keeps a record as it is, unless it has the keys of an encrypted connection.
func (e *exporter) writePortable(record bundle.Record) error {
	if packet.Identify(record.Data).State != packet.Login {
		return e.write(record)
	}
	p, status := e.decoder.Decode(record.Data)
	switch {
	case p.Body == nil || !wire.HasKind(p.Body, wire.Secret):
		return e.write(record)
	case status != wire.Exact:
		e.summary.Dropped++
		return nil
	}
	wire.Edit(p.Body, &withoutSecrets)
	return e.writeLayout(record, p.Body)
}

var withoutSecrets = wire.Editor{
	Integer: func(wire.Kind, *uint64) {},
	Text: func(kind wire.Kind, text *wire.Text) {
		if kind == wire.Secret {
			text.Overwrite("")
		}
	},
	Bytes: func(kind wire.Kind, data *[]byte) {
		if kind == wire.Secret {
			*data = nil
		}
	},
}

// writeAnonymous writes a packet of several records when its last has come. Its parts count as dropped until then.
func (e *exporter) writeAnonymous(record bundle.Record) error {
	if packet.FormOf(record.Data) == packet.Spread {
		e.summary.Dropped++
		last, _ := e.decoder.Decode(record.Data)
		record.Data = e.joiner.Add(record.Data)
		if record.Data == nil {
			return nil
		}
		if part, is := last.Body.(*packet.Part); is {
			e.summary.Dropped -= int(part.Count)
		}
	}
	p, status := e.decoder.Decode(record.Data)
	if status != wire.Exact || !hasOnlyBlocks(p.Body) {
		return e.writeHeader(record)
	}
	e.standIns.replaceIn(p.Body)
	return e.writeLayout(record, p.Body)
}

// hasOnlyBlocks is false for terrain whose size is not what its header says, in which anything could lie.
func hasOnlyBlocks(body wire.Layout) bool {
	var err error
	switch p := body.(type) {
	case *packet.MapChunk:
		_, err = p.Column()
	case *packet.MapChunkBulk:
		_, err = p.Columns()
	}
	return err == nil
}

func (e *exporter) writeLayout(record bundle.Record, body wire.Layout) error {
	payload, err := packet.Marshal(body)
	if err != nil {
		return e.writeHeader(record)
	}
	store, packetType := packet.Store, packet.Identify(record.Data)
	if packet.FormOf(record.Data) != packet.Plain {
		store = packet.StoreDeflated
	}
	parts, err := store(packetType.State, packetType.Direction, payload)
	if err != nil {
		return e.writeHeader(record)
	}
	if _, before, _ := packet.Load(record.Data); !bytes.Equal(before, payload) {
		e.summary.Changed++
	}
	for _, data := range parts {
		record.Data, record.Bits = data, 0
		if err := e.write(record); err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) writeHeader(record bundle.Record) error {
	if lost := CutToHeader(&record); lost > 0 {
		e.summary.Changed++
		e.summary.Cut++
		e.summary.CutBytes += lost
	}
	return e.write(record)
}

// CutToHeader leaves of a record only what says which packet it was, and gives the number of bytes that it lost. An ID of
// more than one byte goes too, as it could be the start of a text.
func CutToHeader(record *bundle.Record) (lost int) {
	packetType := packet.Identify(record.Data)
	var payload []byte
	if packetType.ID >= 0 && packetType.ID < 0x80 {
		payload = []byte{byte(packetType.ID)}
	}
	header, _ := packet.Store(packetType.State, packetType.Direction, payload) // fails only for a large payload
	if lost = len(record.Data) - len(header[0]); lost > 0 {
		if record.Flags&bundle.Cut == 0 {
			record.Bits = uint32(8 * len(record.Data))
		}
		record.Data, record.Flags = header[0], record.Flags|bundle.Cut
	}
	return max(lost, 0)
}
