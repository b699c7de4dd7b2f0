package clip

import (
	"errors"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/export/excerpt"
)

// anonymous exports a selection, and takes out what a clip does without: saves, dates and most of the metadata.
// Each record's Seq is its number in the source.
func anonymous(selection *excerpt.Selection, progress func(float64) error) (head preamble, records []bundle.Record, err error) {
	out := limitedBuffer{full: ErrTooLarge}
	summary, err := selection.Export(&out, excerpt.Options{Anonymise: true, WithGameData: true, ForClip: true, Progress: progress})
	if err != nil {
		return head, nil, err
	}
	x, err := indexOf(out.data, selection.Index.Games())
	if err != nil {
		return head, nil, err
	}
	if x.Len() == 0 {
		return head, nil, ErrNothingSafe
	}
	head = preamble{Game: x.Game().Terms().Key, Note: note{
		Dropped: summary.Dropped, Unread: summary.Cut, Emptied: summary.Documents, LeadInMs: int(max(selection.Start-x.Start(), 0) / 1000),
		Estimated: x.HasEstimatedTimes(),
	}}
	head.Origin, _ = x.Metadata()[originKey].(string)
	decode := x.Metadata().Decode
	if err := errors.Join(decode(dialectKey, &head.Dialect), decode(rowsKey, &head.Rows), decode(serversKey, &head.Servers)); err != nil {
		return head, nil, err
	}
	slimmer, hasSaves := x.Game().(Slimmer)
	err = x.Each(0, x.Len(), func(i int, original *bundle.Record) error {
		records = append(records, *original)
		record := &records[i]
		record.Data = slices.Clone(record.Data)
		if record.IsGap() {
			return nil
		}
		layout, status := x.Decode(i, record)
		if status != wire.Exact {
			return nil
		}
		hadSave := hasSaves && slimmer.RemoveSave(layout)
		if hadSave {
			head.Note.Saves++
		}
		if !removeDates(layout) && !hadSave {
			return nil
		}
		data, _, err := wire.Encode(layout)
		record.Bits, record.Data = uint32(record.DataBits()+8*(len(data)-len(record.Data))), data
		return err
	})
	return head, records, err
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
