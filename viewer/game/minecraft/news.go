package minecraft

import "slices"

// Several connections are told of one event, and one of them may hear of several before the next hears of the first.

// news is an event, or a new value, of one entity.
type news struct {
	what   topic
	number int64
	text   string
}

type topic uint8

const (
	spoke topic = iota
	gestured
	died
	stood
	slept
	healthIs
	mounted
	equipped // and the following, one for each slot
)

// witness is one direction of a connection.
type witness int

func (c *client) heard() witness   { return witness(2 * c.connection) }
func (c *client) ownWord() witness { return witness(2*c.connection + 1) }

type telling struct {
	news
	time      int64
	witnesses []witness
}

const (
	// Every connection gets its copy within this time.
	copiesWithin = second
	// An entity with more news than this in that time forgets the oldest.
	mostTellings = 64
)

// isNews is false for a copy of what another witness has just said.
func (e *entity) isNews(time int64, from witness, n news) bool {
	for len(e.recent) > 0 && (time-e.recent[0].time > copiesWithin || len(e.recent) > mostTellings) {
		e.recent = e.recent[1:]
	}
	for i := range e.recent {
		if t := &e.recent[i]; t.news == n && !slices.Contains(t.witnesses, from) {
			t.witnesses = append(t.witnesses, from)
			return false
		}
	}
	e.recent = append(e.recent, telling{n, time, []witness{from}})
	return true
}
