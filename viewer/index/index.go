// Package index is the core that the page and the command line share: one open capture, indexed once, with each
// packet decoded on demand. It is not public API and may change.
package index

import (
	"io"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/estimated"
	"brickshark/decode/names"
	"brickshark/viewer/game"
	"brickshark/viewer/sceneclip"
	"brickshark/world3d"
)

// Index is one open capture. It fills a step at a time, and can be asked about what it has so far between steps.
// It is not safe for concurrent use.
type Index struct {
	reader   *bundle.Reader
	timeline *bundle.Timeline
	damage   []bundle.Damage
	games    *game.Set
	game     game.Game
	data     []game.Data
	clip     *sceneclip.Opened  // in place of records, or nil
	terrain  *sceneclip.Terrain // in place of the records' blocks, or nil

	list     *listing // reaches at least as far as any pass
	shown    *pass    // answers the questions
	building *pass    // the same, or the pass that will replace it once it has caught up
	// A record came so late in the file that the listing had gone by its place. All now waits for the whole timeline.
	disordered bool
}

const (
	// Servers hand in their records about once a second, so those this much older than the newest are in order.
	settlingTime   = 10_000_000
	recordsPerStep = 8192
)

// Open reads the metadata of a bundle of one of the games.
func Open(file io.ReaderAt, size int64, games *game.Set, data ...game.Data) (*Index, error) {
	reader, err := bundle.NewReader(file, size)
	if err != nil {
		return nil, err
	}
	x := &Index{reader: reader, timeline: bundle.NewTimeline(reader), games: games}
	x.game, err = games.Of(reader.Metadata())
	if err != nil {
		return nil, err
	}
	x.clip, err = sceneclip.In(reader.Metadata())
	if err != nil {
		return nil, err
	}
	x.terrain, err = sceneclip.TerrainIn(reader.Metadata())
	if err != nil {
		return nil, err
	}
	x.UseGameData(data...)
	x.list, x.shown = newListing(x.game), x.building
	return x, nil
}

// UseGameData starts over with other game data. The old answers stand until the new ones have caught up.
func (x *Index) UseGameData(data ...game.Data) {
	x.data = data
	x.building = x.newPass(x.game.Read(x.Metadata(), data))
}

// GameData is what was last given to Open or UseGameData.
func (x *Index) GameData() []game.Data { return x.data }

// Done reports whether there is nothing left for Step to do.
func (x *Index) Done() bool {
	return x.timeline.Done() && x.shown == x.building && x.shown.rows.Len() == x.timeline.Len() && x.shown.final
}

// Progress goes from 0 to 1.
func (x *Index) Progress() float64 {
	if x.timeline.Len() == 0 {
		return 0
	}
	const listingShare = 0.25
	done := (listingShare*float64(x.Listed()) + (1-listingShare)*float64(x.building.rows.Len())) / float64(x.timeline.Len())
	if x.disordered {
		return (x.timeline.Progress() + done) / 2
	}
	return x.timeline.Progress() * done
}

// Step does some milliseconds of work: it indexes records whose place is settled, or else reads on in the file.
func (x *Index) Step() error {
	p := x.building
	if from, settled := p.rows.Len(), x.settled(); from < settled {
		if err := x.timeline.Each(from, min(settled, from+recordsPerStep), x.add); err != nil {
			return err
		}
	} else if !x.timeline.Done() {
		return x.readOn()
	}
	if !p.final {
		var instead game.Reading
		instead, p.final = p.review(x.timeline.Done() && p.rows.Len() == x.timeline.Len())
		if instead != nil {
			x.building = x.newPass(instead)
			x.building.final = true
		}
	}
	if x.terrain != nil && x.timeline.Done() && p.rows.Len() == x.timeline.Len() {
		x.terrain.Lay(p.reading.Scene())
	}
	if x.building.rows.Len() >= x.shown.rows.Len() {
		x.shown = x.building
	}
	return nil
}

// readOn puts more of the file on the timeline, and starts over if that moves a record which is listed already.
func (x *Index) readOn() error {
	kept, err := x.timeline.Extend()
	x.damage = x.timeline.Damage()
	if kept < x.Listed() {
		x.UseGameData(x.data...)
		x.list, x.shown, x.disordered = newListing(x.game), x.building, true
	}
	return err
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
	notices := append([]string{}, x.damageNotices()...)
	if truncation := x.reader.Truncation(); truncation != nil {
		notices = append(notices, TruncationNotice(truncation))
	}
	if x.HasEstimatedTimes() {
		notices = append(notices, estimated.Notice)
	}
	if x.clip != nil {
		notices = append(append(notices, x.clip.About()), x.clip.Lacks()...)
	}
	if x.terrain != nil {
		notices = append(notices, x.terrain.About()+" "+x.terrain.Lacks())
	}
	if noticer, is := x.Reading().(game.Noticer); is {
		notices = append(notices, noticer.Notices()...)
	}
	return notices
}

// Sentence gives an error's text a capital and a full stop.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}

// Names is what the game and the capture call things.
func (x *Index) Names() names.Names {
	if x.clip != nil {
		return x.shown.clipNames
	}
	return x.shown.reading.Names()
}

// Scene is what was where.
func (x *Index) Scene() *world3d.Scene {
	if x.clip != nil {
		return &x.clip.Scene
	}
	return x.shown.reading.Scene()
}

// Len is the number of records that the game has read so far. Only they can be decoded, or asked about their objects.
func (x *Index) Len() int { return x.shown.rows.Len() }

// Time is that of record i, in Unix microseconds.
func (x *Index) Time(i int) int64 { return x.timeline.Time(i) }

// Start is the time of the first record, or 0 without any. A scene clip has its own.
func (x *Index) Start() int64 {
	if x.clip != nil {
		return sceneclip.Epoch
	}
	if x.Listed() == 0 {
		return 0
	}
	return x.Time(0)
}

// End is the time of the last record listed so far, or 0 without any. A scene clip has its own.
func (x *Index) End() int64 {
	if x.clip != nil {
		return x.clip.End()
	}
	if x.Listed() == 0 {
		return 0
	}
	return x.Time(x.Listed() - 1)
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

// Scan is Each over all records, with progress from 0 to 1. progress may be nil; an error from it cancels.
func (x *Index) Scan(progress func(done float64) error, visit func(i int, record *bundle.Record) error) error {
	return x.Each(0, x.Len(), func(i int, record *bundle.Record) error {
		if progress != nil && i%256 == 0 {
			if err := progress(float64(i) / float64(x.Len())); err != nil {
				return err
			}
		}
		return visit(i, record)
	})
}
