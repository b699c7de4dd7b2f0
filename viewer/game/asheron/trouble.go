package asheron

import (
	"fmt"
	"sort"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// ignoredForGood is how many unanswered requests make a connection count as failed. The last may be in flight.
const ignoredForGood = 3

// conversion is what the conversion of a pcap says of the packets that left no record.
type conversion struct {
	CutShort            bool
	Malformed           int
	Snapped, SnapLength int
	Troubles            []transport.Trouble
}

func conversionOf(metadata bundle.Metadata) (c conversion) {
	_ = metadata.Decode(message.TransportKey, &c) // an export need not have it
	return c
}

// snapNotice is "" if no packet was cut.
func (c *conversion) snapNotice() string {
	if c.Snapped == 0 {
		return ""
	}
	return fmt.Sprintf("The capture was cut to %d bytes a packet, so %s of the game had to be left out. Capture packets whole (tcpdump -s 0).",
		c.SnapLength, counted(c.Snapped, "packet"))
}

// incident is a trouble in words.
type incident struct {
	session     uint32
	time        int64
	rule, words string
	routine     bool
	fatal       bool
}

func (c *conversion) incidents() (all []incident) {
	for _, t := range c.Troubles {
		sender, receiver, side := "server", "client", transport.Server
		if t.FromClient {
			sender, receiver, side = receiver, sender, transport.Client
		}
		if t.Requests > 0 {
			all = append(all, incident{
				session: t.Session, time: t.FirstRequest, rule: "retransmit", words: resendWords(t.Resends, sender, receiver),
				routine: t.Refused+t.Unanswered == 0, fatal: t.Unanswered >= ignoredForGood,
			})
		}
		if t.Oversized > 0 {
			words := fmt.Sprintf("the %s sent a packet of %d bytes, where the protocol allows %d", sender, t.Largest, transport.MaxSize(side))
			if t.Oversized > 1 {
				words += fmt.Sprintf("; it is the largest of %d that are too large", t.Oversized)
			}
			all = append(all, incident{session: t.Session, time: t.FirstOversized, rule: "oversized", words: words})
		}
	}
	return all
}

func resendWords(r transport.Resends, sender, receiver string) string {
	requests := fmt.Sprintf("%s from the %s to the %s to send a packet again", counted(r.Requests, "request"), sender, receiver)
	switch {
	case r.Unanswered == r.Requests:
		return requests + " went unanswered"
	case r.Unanswered+r.Refused == 0:
		return requests + " got an answer"
	}
	return fmt.Sprintf("of %s, %d went unanswered and the %s refused %d", requests, r.Unanswered, receiver, r.Refused)
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func sentence(words string) string { return strings.ToUpper(words[:1]) + words[1:] + "." }

// recordNear is the last record that comes no later than an incident, and is of its session if one just before is.
func (r *reading) recordNear(x game.Capture, event incident) (i int, own bool) {
	const farthest = 10_000
	last := max(sort.Search(r.records, func(i int) bool { return x.Time(i) > event.time })-1, 0)
	for i := last; i >= max(last-farthest, 0); i-- {
		if s := r.on[x.Connection(i)]; s != nil && s.number == event.session {
			return i, true
		}
	}
	return last, false
}

// noteTroubles comes after the connections have their outcomes.
func (k *rules) noteTroubles() {
	if k.reading.records == 0 {
		return
	}
	converted := conversionOf(k.x.Metadata())
	if notice := converted.snapNotice(); notice != "" {
		k.Enter(game.Finding{Severity: game.Note, Rule: "snap-length", Message: notice})
	}
	for _, event := range converted.incidents() {
		i, _ := k.reading.recordNear(k.x, event)
		found := game.Finding{Index: i, Severity: game.Note, Routine: event.routine, Rule: event.rule, Message: sentence(event.words)}
		if c := k.byWorld[world3d.WorldID{Zone: message.Dereth, Instance: uint16(event.session), Clone: event.session >> 16}]; c != nil {
			found.Connection, c.Failed = &c.Number, c.Failed || event.fatal
			if !event.routine {
				c.Outcome += " " + found.Message
			}
		}
		k.Enter(found)
	}
}

func (t *teller) tellTroubles() {
	converted := conversionOf(t.x.Metadata())
	for _, event := range converted.incidents() {
		if !event.fatal || t.reading.records == 0 {
			continue
		}
		i, own := t.reading.recordNear(t.x, event)
		who := "Someone"
		if player := t.x.PlayerOf(i); own && player != nil {
			who = player.Label()
		}
		t.Fail(i, game.Login, who+"'s connection stalled: "+event.words)
	}
}
