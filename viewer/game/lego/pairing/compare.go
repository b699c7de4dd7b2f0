// Package pairing compares what two runs of LEGO Universe's servers answered: it pairs their connections, IDs and
// answers, and excuses what differs by chance. It is not public API and may change.
package pairing

import (
	"fmt"
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
)

// OriginReplay is the "origin" of what a replay saw. Its records have a Mask of 0 for the steps that it made up.
const OriginReplay = diff.OriginReplay

const (
	recorded = diff.Recorded
	replayed = diff.Replayed
)

type run struct {
	x         *index.Index
	log       *conversation.Log
	numbers   map[*conversation.Connection]int // the same on both sides for connections that pair
	checksums map[string]any
	subjects  subjects
	plain     []uint64 // by record: the fingerprint that glance found, or 0
}

type comparison struct {
	runs     [2]run
	paired   int // connections, which are numbered first
	strayed  map[object]bool
	fighters map[object]bool // the strays that are enemies
	mapping  Mapping
	streams  []map[streamKey]*sequence // by connection
	order    []*sequence
	result   *diff.Result
	renamed  *renamedIDs // or nil

	lister        lister
	surveyor      *surveyor
	translator    *translator
	recent        recentClues
	listsAllFacts bool // it takes no shortcut, so that tests can check them

	// The objects whose construction came before a recording started. Their updates are only bytes there.
	unrecorded map[int32]bool

	sized [2]map[int]bool // the records that compare by their size alone

	masked        bool // a side is anonymised
	names         map[string]string
	replayedNames map[string]bool
}

// Compare pairs up two captures' answers. progress may be nil; an error from it cancels.
func Compare(recording, replay *index.Index, progress func(done float64) error) (*diff.Result, error) {
	return newComparison().compare(recording, replay, progress)
}

func newComparison() *comparison {
	c := &comparison{unrecorded: map[int32]bool{}, sized: [2]map[int]bool{{}, {}}, result: &diff.Result{}}
	c.surveyor, c.translator = newSurveyor(&c.mapping), newTranslator(c)
	return c
}

func (c *comparison) compare(recording, replay *index.Index, progress func(done float64) error) (*diff.Result, error) {
	const stages = 8
	stage := 0
	next := func() func(float64) error {
		stage++
		if progress == nil {
			return nil
		}
		return func(done float64) error { return progress((float64(stage-1) + done) / stages) }
	}
	for side, x := range []*index.Index{recording, replay} {
		log, err := conversation.Split(x, next())
		if err != nil {
			return nil, err
		}
		c.runs[side] = run{x: x, log: log, numbers: map[*conversation.Connection]int{}, checksums: map[string]any{}, plain: make([]uint64, x.Len())}
		c.masked = c.masked || x.Metadata()["anonymised"] == true
	}
	c.pairConnections()
	for side := range c.runs {
		c.runs[side].subjects = newSubjects(&c.runs[side])
	}
	for side := range diff.Side(2) {
		if err := c.eachAnswer(side, next(), c.learn); err != nil {
			return nil, err
		}
	}
	c.settle()
	for side := range diff.Side(2) {
		if err := c.eachAnswer(side, next(), c.sort); err != nil {
			return nil, err
		}
		c.runs[side].plain = nil
	}
	if err := c.digestDoubtful(next()); err != nil {
		return nil, err
	}
	if err := c.judge(next()); err != nil {
		return nil, err
	}
	if err := c.excuseFolded(); err != nil {
		return nil, err
	}
	c.leaveOutWaits()
	c.addNotes()
	c.result.Sort()
	return c.result, nil
}

// pairConnections takes the n-th client for the n-th, and aligns their connections by where they went.
func (c *comparison) pairConnections() {
	type place struct {
		auth bool
		zone uint16
	}
	number := 0
	use := func(side diff.Side, connection *conversation.Connection) { c.runs[side].numbers[connection] = number }
	clients := max(c.runs[recorded].log.Clients, c.runs[replayed].log.Clients)
	lists, places := make([][2][]*conversation.Connection, clients), make([][2][]place, clients)
	for side := range diff.Side(2) {
		for _, connection := range c.runs[side].log.Connections {
			k := connection.Client
			lists[k][side] = append(lists[k][side], connection)
			places[k][side] = append(places[k][side], place{connection.Auth, connection.World.Zone})
		}
	}
	for k, list := range lists {
		a, b := list[recorded], list[replayed]
		common := diff.Align(places[k][recorded], places[k][replayed])
		pairs := slices.Clone(common)
		// A player who landed in another zone is still worth comparing.
		diff.Gaps(common, len(a), len(b), func(i, toA, j, toB int) {
			for ; i < toA && j < toB; j++ {
				if a[i].World.Zone != 0 && b[j].World.Zone != 0 {
					pairs, i = append(pairs, [2]int{i, j}), i+1
				}
			}
		})
		for _, at := range pairs {
			use(recorded, a[at[0]])
			use(replayed, b[at[1]])
			number++
		}
	}
	c.paired = number
	for side := range diff.Side(2) {
		for _, connection := range c.runs[side].log.Connections {
			if _, paired := c.runs[side].numbers[connection]; !paired {
				use(side, connection)
				number++
			}
		}
	}
	for range number {
		c.streams = append(c.streams, map[streamKey]*sequence{})
	}
}

func (c *comparison) eachAnswer(side diff.Side, progress func(float64) error, visit func(side diff.Side, connection, i int, record *bundle.Record)) error {
	r := &c.runs[side]
	var decoder packet.Decoder
	return r.x.Scan(progress, func(i int, record *bundle.Record) error {
		if id := packet.Identify(record.Data); id == packet.IDLoadStaticZone || id == packet.IDValidation {
			switch p, _ := decoder.Decode(record.Data, stream.Direction(record)); body := p.Body.(type) {
			case *packet.LoadStaticZone:
				r.checksums[fmt.Sprint("zone ", body.Zone.Map)] = body.Checksum
			case *packet.Validation:
				r.checksums["the client's data"] = diff.JSON(wire.Str32.Display(body.Checksum.Value))
			}
		}
		if conversation.IsAnswer(record) {
			for _, connection := range r.log.Receivers(i, record) {
				visit(side, r.numbers[connection], i, record)
			}
		}
		return nil
	})
}

func (c *comparison) learn(side diff.Side, connection, i int, record *bundle.Record) {
	if object, _ := c.runs[side].x.Subject(i); record.Data[0] == byte(replica.Construction) && c.isMadeUp(side, record) {
		c.unrecorded[object] = c.runs[recorded].x.Metadata()["origin"] != OriginReplay
	}
	clues := c.clues(side, connection, i, record)
	if record.Data[0] == byte(replica.Construction) {
		c.runs[side].subjects.noteConstruction(connection, clues)
	}
	c.mapping.observeClues(side, connection, record.Data, clues)
}

// settle pairs the IDs and names, once all answers have been seen.
func (c *comparison) settle() {
	c.mapping.finish()
	c.recent = recentClues{}
	c.renamed = c.mapping.renamed()
	c.names, c.replayedNames = c.mapping.Names(), map[string]bool{}
	for _, name := range c.names {
		c.replayedNames[name] = true
	}
}

func (c *comparison) isMadeUp(side diff.Side, record *bundle.Record) bool {
	return side == replayed && record.Mask == 0 && c.runs[side].x.Metadata()["origin"] == OriginReplay
}

// sort puts an answer into the stream of its connection, packet and object.
func (c *comparison) sort(side diff.Side, connection, i int, record *bundle.Record) {
	l, id := c.likeness(side, connection, i, record), packet.Identify(record.Data)
	key := streamKey{id, l.object}
	s := c.streams[connection][key]
	if s == nil {
		s = &sequence{streamKey: key, connection: connection, name: id.Name(), isUpdates: record.Data[0] == byte(replica.Update)}
		if l.lot != "" {
			s.name += " LOT " + l.lot
		}
		c.streams[connection][key], c.order = s, append(c.order, s)
	}
	if s.answers[side] == nil {
		s.answers[side] = make([]answer, 0, len(s.answers[recorded]))
	}
	s.answers[side] = append(s.answers[side], answer{int32(i), c.isMadeUp(side, record), l.fingerprint})
}

func (c *comparison) addNotes() {
	a, b := c.runs[recorded].checksums, c.runs[replayed].checksums
	for _, what := range slices.Sorted(maps.Keys(a)) {
		if other, known := b[what]; known && other != a[what] {
			c.result.Notef("The checksum of %s differs: recorded %v, replayed %v.", what, a[what], other)
		}
	}
	if c.masked {
		c.result.Notef("A side is anonymised, so typed text compares by its length only.")
	}
	if count := max(len(c.sized[recorded]), len(c.sized[replayed])); count > 0 {
		c.result.Notef("%d answer(s) did not read and may hold a secret, so what is unread compares by its size only.", count)
	}
	if reading.Of(c.runs[recorded].x).Tables().Components == nil {
		c.result.Notef("Without the game's database, objects other than players and brick-built models compare as bytes.")
	}
}
