// Package index is the core that the page and the command line share: one open capture, indexed once, with each
// packet decoded on demand. It is not public API and may change.
package index

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// Index is one open capture. It fills a step at a time, and can be asked about what it has so far between steps.
// It is not safe for concurrent use.
type Index struct {
	reader   *bundle.Reader
	timeline *bundle.Timeline
	embedded *gamedata.Tables
	notices  []string
	damage   []bundle.Damage
	game     game.Game

	shown    *pass // answers the questions
	building *pass // the same, or the pass that will replace it once it has caught up
	// A record came so late in the file that the pass had gone by its place. Passes now wait for the whole timeline.
	disordered bool
}

const (
	// Servers hand in their records about once a second, so those this much older than the newest are in order.
	settlingTime   = 10_000_000
	recordsPerStep = 8192
)

// Open reads a bundle's metadata. tables may be nil.
func Open(file io.ReaderAt, size int64, tables *gamedata.Tables) (*Index, error) {
	reader, err := bundle.NewReader(file, size)
	if err != nil {
		return nil, err
	}
	x := &Index{reader: reader, timeline: bundle.NewTimeline(reader)}
	if x.game, err = gameOf(reader.Metadata()); err != nil {
		return nil, err
	}
	var embedded json.RawMessage
	if err = reader.Metadata().Decode(gamedata.MetadataKey, &embedded); embedded != nil {
		x.embedded, err = gamedata.Parse(embedded)
	}
	if err != nil {
		x.notices = append(x.notices, fmt.Sprintf("The bundle's own names and components are not used: %v.", err))
	}
	x.shown = x.newPass(x.game.Read(reader.Metadata(), gamedata.Merge(tables, x.embedded)))
	x.building = x.shown
	return x, nil
}

// UseGameData starts over with other tables. The old answers stand until the new ones have caught up.
func (x *Index) UseGameData(tables *gamedata.Tables) {
	x.building = x.newPass(x.building.reading.Again(gamedata.Merge(tables, x.embedded)))
}

// Done reports whether there is nothing left for Step to do.
func (x *Index) Done() bool {
	return x.timeline.Done() && x.shown == x.building && x.shown.rows.Len() == x.timeline.Len() && x.shown.final
}

// Progress goes from 0 to 1.
func (x *Index) Progress() float64 {
	if x.timeline.Len() == 0 {
		return 0
	}
	read, passed := x.timeline.Progress(), float64(x.building.rows.Len())/float64(x.timeline.Len())
	if x.disordered {
		return (read + passed) / 2
	}
	return read * passed
}

// Step does some milliseconds of work: it indexes records whose place is settled, or else reads on in the file.
func (x *Index) Step() error {
	p := x.building
	if from, settled := p.rows.Len(), x.settled(); from < settled {
		if err := x.timeline.Each(from, min(settled, from+recordsPerStep), x.add); err != nil {
			return err
		}
	} else if !x.timeline.Done() {
		kept, err := x.timeline.Extend()
		x.damage = x.timeline.Damage()
		if kept < x.shown.rows.Len() {
			x.building = x.newPass(p.reading.Again(p.reading.Tables()))
			x.shown, x.disordered = x.building, true
		}
		return err
	}
	if !p.final {
		var instead game.Reading
		if instead, p.final = p.reading.Review(x.timeline.Done() && p.rows.Len() == x.timeline.Len()); instead != nil {
			x.building = x.newPass(instead)
			x.building.final = true
		}
	}
	if x.building.rows.Len() >= x.shown.rows.Len() {
		x.shown = x.building
	}
	return nil
}

func (x *Index) settled() int {
	switch n := x.timeline.Len(); {
	case x.timeline.Done():
		return n
	case x.disordered || n == 0:
		return 0
	default:
		return x.timeline.Search(x.timeline.Time(n-1) - settlingTime)
	}
}

// Edition is different whenever what was said about records may no longer hold. Growth alone does not change it.
func (x *Index) Edition() any { return x.shown }

// Metadata is the bundle's JSON object.
func (x *Index) Metadata() bundle.Metadata { return x.reader.Metadata() }

// Truncation is where the file stopped being readable, or nil.
func (x *Index) Truncation() *bundle.Truncation { return x.reader.Truncation() }

// Notices are sentences about what is wrong with the file.
func (x *Index) Notices() []string {
	notices := append([]string{}, x.notices...)
	notices = append(notices, x.damageNotices()...)
	if truncation := x.reader.Truncation(); truncation != nil {
		notices = append(notices, TruncationNotice(truncation))
	}
	return append(notices, x.shown.reading.Notices()...)
}

// Sentence gives an error's text a capital and a full stop.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}

// Tables is the game data in use, the bundle's own included.
func (x *Index) Tables() *gamedata.Tables { return x.shown.reading.Tables() }

// NeedsDatabase reports whether packets of a kind have parts that went unread for want of the game's database.
func (x *Index) NeedsDatabase(kind game.ID) bool { return x.shown.reading.NeedsDatabase(kind) }

// Scene is what was where.
func (x *Index) Scene() *world3d.Scene { return x.shown.reading.Scene() }

// Len is the number of records indexed so far.
func (x *Index) Len() int { return x.shown.rows.Len() }

// Time is that of record i, in Unix microseconds.
func (x *Index) Time(i int) int64 { return x.timeline.Time(i) }

// Start is the time of the first record, or 0 without any.
func (x *Index) Start() int64 {
	if x.Len() == 0 {
		return 0
	}
	return x.Time(0)
}

// End is the time of the last record indexed so far, or 0 without any.
func (x *Index) End() int64 {
	if x.Len() == 0 {
		return 0
	}
	return x.Time(x.Len() - 1)
}

// Seconds is how long after the first record a time is.
func (x *Index) Seconds(time int64) float64 { return (float64(time) - float64(x.Start())) / 1e6 }

// Search returns the number of records before a time.
func (x *Index) Search(time int64) int { return min(x.timeline.Search(time), x.Len()) }

// At reads record i.
func (x *Index) At(i int) (bundle.Record, error) { return x.timeline.At(i) }

// Each visits the records from index from up to but not including to. A record is valid only during the call.
func (x *Index) Each(from, to int, visit func(i int, record *bundle.Record) error) error {
	return x.timeline.Each(from, min(to, x.Len()), visit)
}
