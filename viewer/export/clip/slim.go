package clip

import (
	"bytes"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
)

// anonymous exports a selection, and takes out what a clip does without: saves, dates and most of the metadata.
// Each record's Seq is its number in the source.
func anonymous(selection *excerpt.Selection, progress func(float64) error) (head preamble, records []bundle.Record, err error) {
	out := limitedBuffer{full: ErrTooLarge}
	summary, err := selection.Export(&out, excerpt.Options{Anonymise: true, WithGameData: true, NumberBySource: true, Progress: progress})
	if err != nil {
		return head, nil, err
	}
	x, err := index.Open(bytes.NewReader(out.data), int64(len(out.data)), all.Games)
	if err != nil {
		return head, nil, err
	}
	dialect := stream.State(selection.Dialect())
	x.Metadata()[stream.DialectKey] = dialect
	x.UseGameData()
	if err := x.Finish(); err != nil {
		return head, nil, err
	}
	if x.Len() == 0 {
		return head, nil, ErrNothingSafe
	}
	head = preamble{Game: x.Game().Terms().Key, Dialect: &dialect, Note: note{
		Dropped: summary.Dropped, Unread: summary.Cut, Emptied: summary.Documents, LeadInMs: int(max(selection.Start-x.Start(), 0) / 1000),
	}}
	head.Origin, _ = x.Metadata()["origin"].(string)
	if err := x.Metadata().Decode(gamedata.MetadataKey, &head.Tables); err != nil {
		return head, nil, err
	}
	err = x.Each(0, x.Len(), func(i int, original *bundle.Record) error {
		record := *original
		record.Data = slices.Clone(record.Data)
		if !record.IsGap() {
			if layout, status := x.Decode(i, &record); status == wire.Exact {
				hadSave := removeSave(layout)
				if hadSave {
					head.Note.Saves++
				}
				if removeDates(layout) || hadSave {
					data, _, err := wire.Encode(layout)
					if err != nil {
						return err
					}
					record.Bits, record.Data = uint32(record.DataBits()+8*(len(data)-len(record.Data))), data
				}
			}
		}
		records = append(records, record)
		return nil
	})
	return head, records, err
}

// removeSave leaves of CREATE_CHARACTER only who it is, uncompressed so that zstd can match it.
func removeSave(layout wire.Layout) (removed bool) {
	if p, isPacket := layout.(*packet.Packet); isPacket {
		if body, isCharacter := p.Body.(*packet.CreateCharacter); isCharacter {
			body.Data = ldf.Sized{Entries: slices.DeleteFunc(body.Data.Entries, func(entry ldf.Entry) bool {
				return !slices.Contains([]string{"objid", "template", "name"}, entry.Key.Value)
			})}
			return true
		}
	}
	return false
}

// removeDates zeroes the clock fields that are large enough to be Unix times.
func removeDates(layout wire.Layout) (removed bool) {
	wire.Edit(layout, &wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) {
			if kind == wire.Clock && int64(*value) >= epoch/1_000_000 {
				*value, removed = 0, true
			}
		},
		Text:  func(wire.Kind, *wire.Text) {},
		Bytes: func(wire.Kind, *[]byte) {},
	})
	return removed
}
