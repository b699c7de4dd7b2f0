package conduct

import "fmt"

// reason is why a record was not judged.
type reason uint8

const (
	noReason reason = iota
	inventedTimes
	thinnedMoves
	lostMoves
	strayTimes
	carried
	thinned
	beganLate
	lostDrops
	crowd
	unread
	encrypted
	reasons
)

var reasonTexts = [reasons]struct{ what, why string }{
	inventedTimes: {"position update", "the capture came without times, so its own are invented or estimated"},
	thinnedMoves:  {"position update", "a clip or a filtered export leaves packets out"},
	lostMoves:     {"position update", "packets are missing close by, in a gap or in damage"},
	strayTimes:    {"position update", "the recorded time cannot be trusted"},
	carried:       {"position update", "the player was driving, mounted, on a rail or smashed"},
	thinned:       {"pickup", "a clip or a filtered export may have left the drop out"},
	beganLate:     {"pickup", "the drop may have come before the capture began"},
	lostDrops:     {"pickup", "the drop may be in a gap, in damage or in a packet that does not read"},
	crowd:         {"packet", "nothing says which player is the sender"},
	unread:        {"packet", "the position or pickup does not read"},
	encrypted:     {"datagram", "the connection to the world is encrypted and no key opened it"},
}

func (j *judge) tellUnjudged() {
	for why, n := range j.unjudged {
		if text := reasonTexts[why]; n > 0 {
			j.report.Unjudged = append(j.report.Unjudged, fmt.Sprintf("Not judged: %s, because %s.", plural(int64(n), text.what), text.why))
		}
	}
}

func plural(n int64, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
