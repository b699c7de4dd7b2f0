package baseline

import (
	"maps"
	"slices"

	"brickshark/viewer/diff"
)

// noise is what varies among the runs.
type noise struct {
	*Baseline
	subjects map[subject]bool // a field's, and also its message's or component's without a field
	shifting map[subject]bool // messages that come more or less often, so that unlike ones may pair
	topics   map[diff.Topic]bool
	names    map[string]bool
	lots     map[int32]bool
	drawn    map[int32]bool // the LOTs of which chance decides whether objects come, or where

	mostOfDrawn map[drawnKind]int // the most differences that any of those has had in a run

	fights   Fights
	fighters map[int32]bool
}

// drawnKind joins a message's or component's fields, since one draw shows in several.
type drawnKind struct {
	name      string
	hasFields bool
}

func (k kind) drawnKind() drawnKind { return drawnKind{k.Name, k.Field != ""} }

func (b *Baseline) learnNoise() *noise {
	n := &noise{
		Baseline: b, subjects: map[subject]bool{}, shifting: map[subject]bool{}, topics: map[diff.Topic]bool{}, names: map[string]bool{},
		lots: map[int32]bool{}, drawn: map[int32]bool{}, mostOfDrawn: map[drawnKind]int{}, fighters: map[int32]bool{},
	}
	for _, r := range b.runs {
		for k, t := range r.differences {
			if b.isSteady(k) {
				continue
			}
			whole := diff.Topic{Name: k.Name}
			n.subjects[k.subject], n.subjects[subject{whole, k.lot}] = true, true
			n.names[k.Name] = true
			if isPacket := r.volumes[volumeKey{k.Name, allLOTs}].packets > 0; isPacket && k.Field == "" && !k.follows && !t.isArrival {
				n.shifting[k.subject] = true
			}
			if b.hasOwnWill(k.lot) && !k.follows {
				n.topics[k.Topic], n.topics[whole], n.lots[k.lot] = true, true, true
				if t.isArrival {
					n.drawn[k.lot] = true
				}
			}
		}
	}
	for _, r := range b.runs {
		for k, t := range r.differences {
			if n.drawn[k.lot] && !k.follows {
				n.mostOfDrawn[k.drawnKind()] = max(n.mostOfDrawn[k.drawnKind()], t.count)
			}
		}
	}
	return n
}

// hasOwnWill is false for players, who do what the capture has them do, and for answers about no known object.
func (b *Baseline) hasOwnWill(lot int32) bool { return lot != 0 && !b.playerLOTs[lot] }

// isSteady reports whether all runs differ from the recording in the same way, or not at all.
func (b *Baseline) isSteady(k kind) bool {
	for _, r := range b.runs {
		if r.differences[k] != b.runs[0].differences[k] {
			return false
		}
	}
	return true
}

// mayDiffer pools what varies across the LOTs that vary, since a few runs do not show each of them doing each thing.
// What an object that is placed by chance meets there is chance too.
func (n *noise) mayDiffer(s subject) bool {
	whole := subject{diff.Topic{Name: s.Name}, s.lot}
	if n.shifting[whole] || n.drawn[s.lot] && (s.Field == "" || n.subjects[whole]) {
		return true
	}
	return n.subjects[s] || n.lots[s.lot] && n.topics[s.Topic] || n.isOfAFight(s)
}

// leastMargin is how many more differences of a kind a run may have than any unchanged one, if that is more than double.
const leastMargin = 5

// allowance is how many differences of a kind can be noise.
func (n *noise) allowance(k kind) int {
	most := 0
	for _, r := range n.runs {
		most = max(most, r.differences[k].count)
	}
	if n.drawn[k.lot] {
		most = max(most, n.mostOfDrawn[k.drawnKind()])
	}
	return most + max(leastMargin, most)
}

// isSilenced reports whether a run never sent what each unchanged one did. No margin covers that, but a short fight
// may not happen at all.
func (n *noise) isSilenced(pair *diff.Pair, sent volumes) bool {
	if pair.Outcome != diff.Missing {
		return false
	}
	mayVanish := 0
	if n.isOfAFight(subject{diff.Topic{Name: pair.Packet}, pair.LOT}) {
		mayVanish = leastMargin
	}
	// Objects that are placed by chance stand in for each other.
	alike := []int32{pair.LOT}
	if n.drawn[pair.LOT] {
		alike = slices.Collect(maps.Keys(n.drawn))
	}
	for _, lots := range [][]int32{{allLOTs}, alike} {
		hasFew := func(r *run) bool { return r.volumes.packets(pair.Packet, lots) <= mayVanish }
		if sent.packets(pair.Packet, lots) == 0 && !slices.ContainsFunc(n.runs, hasFew) {
			return true
		}
	}
	return false
}

const variesInBaseline = "varies among unchanged runs"

// judge excuses all differences of a kind, or none. Those that every run has are no noise, and no news either.
func (n *noise) judge(result *diff.Result, sent volumes, digests map[int]uint64) {
	consequences := result.Consequences()
	all := occurrences(result, consequences, digests)
	tallies, common := tallyByKind(all), maps.Clone(n.common)
	// A missing or extra update has several components, and each must pass.
	hasNews, hasNoise := map[*diff.Pair]bool{}, map[*diff.Pair]bool{}
	for _, o := range all {
		isNoise := (n.mayDiffer(o.subject) || n.isOfAView(o)) && tallies[o.kind].count <= n.allowance(o.kind) && !n.isSilenced(o.pair, sent)
		isCommon := common[o.difference] > 0 && (!isNoise || n.isSteady(o.kind))
		if isCommon {
			common[o.difference]--
		}
		switch {
		case o.field != nil && isCommon:
			o.field.InBaseline = true
		case o.field != nil && isNoise:
			o.field.Excuse = variesInBaseline
		case isCommon:
		case isNoise:
			hasNoise[o.pair] = true
		default:
			hasNews[o.pair] = true
		}
	}
	isExcused := func(pair *diff.Pair) bool { return hasNoise[pair] && !hasNews[pair] }
	for _, o := range all {
		switch {
		case o.field != nil:
		case isExcused(o.pair) || isExcused(consequences[o.pair]) && !n.isSilenced(o.pair, sent):
			o.pair.Excuse = variesInBaseline
		case !hasNews[o.pair]:
			o.pair.InBaseline = true
		}
	}
}
