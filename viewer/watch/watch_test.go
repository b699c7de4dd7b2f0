package watch_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer/game"
	"brickshark/viewer/game/all"
	"brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/objects"
	"brickshark/viewer/watch"
	"brickshark/world3d"
)

type capture struct {
	file []byte
	data []game.Data
}

func realData(t testing.TB) []game.Data {
	return []game.Data{fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")))}
}

func realRecording(t testing.TB, name string) capture {
	return capture{fixtures.Must(os.ReadFile(fixtures.Outside(t, "real-game/recordings/"+name+".bundle"))), realData(t)}
}

func run(name string) capture {
	return capture{fixtures.Read(name + ".bundle"), []game.Data{indextest.Tables()}}
}

func eachCapture(t *testing.T, test func(*testing.T, capture)) {
	try := func(name string, open func(*testing.T) capture) { t.Run(name, func(t *testing.T) { test(t, open(t)) }) }
	for _, name := range fixtures.Runs {
		try(name, func(*testing.T) capture { return run(name) })
	}
	// The game revises what it first guessed of these two.
	try("mislabelled", func(*testing.T) capture {
		return capture{bundletest.File(bundle.Metadata{"origin": bundle.OriginLive}, bundletest.Run("two-players")), run("two-players").data}
	})
	try("own ID told late", func(*testing.T) capture {
		return capture{file: sessiontest.Bundle(sessiontest.Names[0])}.rewritten(func(i, of int, record *bundle.Record) bool {
			if i < of*3/4 {
				record.Character = 0
			}
			return i > of/2
		})
	})
	try("no database", func(*testing.T) capture { return capture{file: run("two-players").file} })
	for _, name := range []string{"1000-odd-objects", "1100-avant-gardens", "1200-live-replayed", "1203-race"} {
		try(name, func(t *testing.T) capture { return realRecording(t, name) })
	}
	try("asheron play", func(*testing.T) capture { return capture{file: asherontest.Bundle(asherontest.Play().Pcap())} })
	try("asheron pcap", func(t *testing.T) capture {
		return capture{file: asherontest.Bundle(fixtures.Must(os.ReadFile(fixtures.Outside(t, "asherons-call/equip-session.pcap"))))}
	})
	try("asheron town", func(t *testing.T) capture {
		town, _ := asherontest.Town(t)
		return capture{file: asherontest.Bundle(town.Pcap())}
	})
	for _, name := range sessiontest.Names {
		try(name, func(*testing.T) capture { return capture{file: sessiontest.Bundle(name)} })
	}
}

func (c capture) index(t testing.TB) *index.Index {
	return fixtures.Must(index.Build(t.Context(), bytes.NewReader(c.file), int64(len(c.file)), all.Games, c.data, nil))
}

// rewritten has its records in time order, as a recorder writes them.
func (c capture) rewritten(keep func(i, of int, record *bundle.Record) bool) capture {
	x := indextest.With(nil, c.file)
	var file bytes.Buffer
	writer := fixtures.Must(bundle.NewWriter(&file, x.Metadata()))
	fixtures.Must(0, x.Scan(nil, func(i int, stored *bundle.Record) error {
		if record := *stored; keep == nil || keep(i, x.Len(), &record) {
			return writer.Write(record)
		}
		return nil
	}))
	fixtures.Must(0, writer.Flush())
	return capture{file.Bytes(), c.data}
}

// events reads the file at each of some sizes, and then whole.
func (c capture) events(t testing.TB, levels *watch.Levels, sizes ...int) (events []watch.Event) {
	sizes = append(sizes, len(c.file))
	x := fixtures.Must(index.Open(bytes.NewReader(c.file), int64(sizes[0]), all.Games, c.data...))
	watcher := watch.New(x, func(event watch.Event) { events = append(events, event) })
	watcher.Levels = levels
	for n, size := range sizes {
		if n > 0 {
			x.Grow(bytes.NewReader(c.file), int64(size))
		}
		fixtures.Must(0, watcher.CatchUp(t.Context()))
	}
	fixtures.Must(0, watcher.Finish())
	return events
}

// apply gives the last event of each object that exists at the end. It takes from an event only what that says has changed.
func apply(t *testing.T, events []watch.Event) map[int]watch.Event {
	existing, latest := map[int]watch.Event{}, 0.0
	for _, e := range events {
		before, exists := existing[e.Object.Number]
		switch e.Type {
		case watch.Spawned:
			exists, existing[e.Object.Number] = !exists, e
		case watch.Despawned:
			delete(existing, e.Object.Number)
		case watch.Moved:
			before.Object.Place, before.Object.Heading = e.Object.Place, e.Object.Heading
			existing[e.Object.Number] = before
		case watch.Updated:
			if changed := changedKeys(before, e); !slices.Equal(changed, slices.Sorted(slices.Values(e.Changed))) {
				t.Fatalf("%v changed in %+v", changed, e)
			}
			existing[e.Object.Number] = e
		default:
			exists = exists || e.Object.Number == 0
		}
		if !exists || e.Seconds < latest {
			t.Fatalf("out of turn: %+v", e)
		}
		latest = e.Seconds
	}
	return existing
}

func changedKeys(before, after watch.Event) (keys []string) {
	objectOf := func(e watch.Event) map[string]any {
		var line bytes.Buffer
		fixtures.Must(0, watch.Write(&line, e))
		return fixtures.Parse[struct{ Object map[string]any }](line.Bytes()).Object
	}
	a, b := objectOf(before), objectOf(after)
	for _, object := range []map[string]any{a, b} {
		for key := range object {
			if !cmp.Equal(a[key], b[key]) {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func TestTheEventsAddUpToTheObjects(t *testing.T) {
	eachCapture(t, func(t *testing.T, whole capture) {
		// Most recordings end with everyone gone, so the middle says more.
		for _, fifths := range []int{2, 4, 5} {
			c := whole.rewritten(func(i, of int, _ *bundle.Record) bool { return i < of*fifths/5 })
			if fifths == 5 {
				c = whole
			}
			events, x := c.events(t, nil), c.index(t)
			var got, want []string
			for _, e := range apply(t, events) {
				o := e.Object
				got = append(got, fmt.Sprintln(e.World.Zone, e.World.Instance, e.World.Clone, o.ID, o.Name, o.Kind, o.Template, o.Class, o.Place, valueOf(o.Health), o.Dead))
			}
			for _, actor := range objects.Search(x, "") {
				o := objects.Describe(x, actor)
				if len(o.Lifetime) == 0 || o.Lifetime[len(o.Lifetime)-1].To != nil {
					continue
				}
				var place *watch.Place
				if pose, known := actor.PoseAt(x.End()); known {
					place = new(watch.Place(pose.Position))
				}
				var health any
				if vitals, known := actor.VitalsAt(x.End()); known {
					health = vitals.Health
				}
				want = append(want, fmt.Sprintln(o.Zone, o.Instance, o.Clone, o.ID, o.Name, o.Kind, o.Template, o.Class, place, health, actor.DeadAt(world3d.Forever)))
			}
			slices.Sort(got)
			slices.Sort(want)
			if difference := cmp.Diff(want, got); difference != "" || len(events) == 0 && fifths == 5 {
				t.Errorf("after %d fifths, of %d events:\n%s", fifths, len(events), difference)
			}
		}
	})
}

func valueOf[T any](pointer *T) any {
	if pointer == nil {
		return nil
	}
	return *pointer
}

func lines(events []watch.Event) []string {
	var text strings.Builder
	fixtures.Must(0, watch.Write(&text, events...))
	return strings.Split(text.String(), "\n")
}

func demandSame(t *testing.T, want, got []watch.Event) {
	t.Helper()
	a, b := lines(want), lines(got)
	for n := range min(len(a), len(b)) {
		if a[n] != b[n] {
			t.Fatalf("event %d is\n%s\nand not\n%s", n, b[n], a[n])
		}
	}
}

func TestAGrowingFileGivesTheEventsOfTheWholeOne(t *testing.T) {
	eachCapture(t, func(t *testing.T, c capture) {
		c = c.rewritten(nil)
		random, first := rand.New(rand.NewPCG(1, 2)), int(c.index(t).StoredEnd(0))
		sizes := make([]int, 200)
		for n := range sizes {
			sizes[n] = first + random.IntN(len(c.file)-first)
		}
		slices.Sort(sizes)
		demandSame(t, c.events(t, nil), c.events(t, nil, sizes...))
	})
}

func TestLiveRecordsGiveTheEventsOfTheirFile(t *testing.T) {
	c := capture{file: asherontest.Bundle(asherontest.Play().Pcap())}
	x := c.index(t)
	var got []watch.Event
	live := fixtures.Must(watch.NewLive(x.Metadata(), all.Games, func(event watch.Event) { got = append(got, event) }))
	fixtures.Must(0, x.Scan(nil, func(_ int, record *bundle.Record) error { return live.Add(*record) }))
	demandSame(t, c.events(t, nil), got)
}

type countingFile struct {
	io.ReaderAt
	read int
}

func (f *countingFile) ReadAt(into []byte, offset int64) (int, error) {
	f.read += len(into)
	return f.ReaderAt.ReadAt(into, offset)
}

func TestAFileThatGrowsByRecordsIsNotReadAgainAndAgain(t *testing.T) {
	c := run("property").rewritten(nil)
	whole, file := c.index(t), &countingFile{ReaderAt: bytes.NewReader(c.file)}
	x := fixtures.Must(index.Open(file, whole.StoredEnd(0), all.Games))
	watcher := watch.New(x, func(watch.Event) {})
	for i := range whole.Len() {
		fixtures.Must(0, watcher.CatchUp(t.Context()))
		x.Grow(file, whole.StoredEnd(i))
	}
	if file.read > 2*len(c.file) {
		t.Errorf("%d bytes were read of %d", file.read, len(c.file))
	}
}

// Its time for each record must not grow with their number.
func BenchmarkLive(b *testing.B) {
	x := indextest.With(nil, asherontest.Bundle(asherontest.Play().Pcap()))
	var records []bundle.Record
	for i := range x.Len() {
		record := fixtures.Must(x.At(i))
		record.Data = bytes.Clone(record.Data)
		records = append(records, record)
	}
	live := fixtures.Must(watch.NewLive(x.Metadata(), all.Games, func(watch.Event) {}))
	for n := 0; b.Loop(); n++ {
		record := records[n%len(records)]
		record.Time, record.Seq = x.Start()+int64(n)*1000, uint32(n)
		fixtures.Must(0, live.Add(record))
	}
}
