package baseline

import (
	"slices"

	"brickshark/viewer/diff"
)

// Fights names what follows from one attack more or less. A topic whose Field is "*" has every field.
type Fights struct {
	Attack           string       // the packet
	Attacker, Victim []diff.Topic // the victim is a player
}

// wanderers are the LOTs whose enemies take another course from run to run.
func (b *Baseline) wanderers() map[int32]bool {
	lots := map[int32]bool{}
	for _, r := range b.runs {
		for lot, course := range r.courses {
			lots[lot] = lots[lot] || course != b.runs[0].courses[lot]
		}
	}
	return lots
}

// allowFights is for a run in which a wandering enemy attacked more or less often than in the recording. That depends
// on where it was, and five runs often agree on it by chance.
func (n *noise) allowFights(result *diff.Result, fights Fights) {
	wanders := n.wanderers()
	n.fights = fights
	for i := range result.Pairs {
		pair := &result.Pairs[i]
		if pair.Packet == fights.Attack && wanders[pair.LOT] && pair.Outcome != diff.Differing && pair.Fails() {
			n.fighters[pair.LOT] = true
		}
	}
}

func (n *noise) isOfAFight(s subject) bool {
	topics, hasFought := n.fights.Victim, len(n.fighters) > 0
	if n.hasOwnWill(s.lot) {
		topics, hasFought = n.fights.Attacker, n.fighters[s.lot] || n.drawn[s.lot]
	}
	if !hasFought {
		return false
	}
	return slices.Contains(topics, s.Topic) || slices.Contains(topics, diff.Topic{Name: s.Name, Field: "*"})
}

// isOfAView reports whether a fighter came into view once more or less, in a zone where other fighters do.
func (n *noise) isOfAView(o occurrence) bool {
	fighters := n.runs[0].courses
	if _, isFighter := fighters[o.lot]; !isFighter || !o.pair.IsArrival() || o.field != nil {
		return false
	}
	for lot := range fighters {
		if n.drawn[lot] {
			return true
		}
	}
	return false
}
