package asheron

import (
	"encoding/binary"
	"fmt"
	"net/netip"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/viewer/game"
)

// patience is after how many seconds a client that was referred counts as lost.
const patience = 30

// referral is a server sending its client to another, at which the client shows the same cookie.
type referral struct {
	game.Transfer
	arrival int    // the record that showed the cookie
	words   string // what became of one that did not arrive
}

// referrals is kept by both the rules and the teller, so they tell the same.
type referrals struct {
	all      []*referral
	byCookie map[uint64]*referral
}

// add takes a record that reads exactly. Its section begins with the cookie, and a referral's goes on with a sockaddr_in.
func (r *referrals) add(x game.Capture, i int, record *bundle.Record) {
	const section = 8
	id := message.Identify(record.Data)
	if id != message.IDReferral && id != message.IDWorldLoginRequest {
		return
	}
	body := record.Data[section:]
	cookie := binary.LittleEndian.Uint64(body)
	if sent := r.byCookie[cookie]; id == message.IDWorldLoginRequest && sent != nil {
		sent.Arrived, sent.arrival, sent.Seconds = game.Arrived, i, x.Seconds(record.Time)-x.Seconds(x.Time(sent.Index))
		delete(r.byCookie, cookie)
	} else if id == message.IDReferral {
		sent = &referral{Transfer: game.Transfer{Index: i}}
		if address := netip.AddrPortFrom(netip.AddrFrom4([4]byte(body[12:])), binary.BigEndian.Uint16(body[10:])); address.Port() != 0 {
			sent.Address = address.String()
		}
		r.all = append(r.all, sent)
		if r.byCookie == nil {
			r.byCookie = map[uint64]*referral{}
		}
		if cookie != 0 { // an export has none
			r.byCookie[cookie] = sent
		}
	}
}

// finish says what became of those that have not arrived.
func (r *referrals) finish(x game.Capture) []*referral {
	partial := x.Metadata()["portable"] == true || x.Metadata()[game.ClipKey] != nil
	for _, sent := range r.all {
		where := "the client was sent on"
		if sent.Address != "" {
			where = "the client was sent to " + sent.Address
		}
		switch waited := x.Seconds(x.End()) - x.Seconds(x.Time(sent.Index)); {
		case sent.Arrived == game.Arrived:
		case partial || waited <= patience:
			sent.Arrived, sent.words = game.NotRecorded, where+", and the capture does not show whether it arrived"
		default:
			sent.Arrived, sent.words = game.NeverArrived, fmt.Sprintf("%s, and never arrived in the %.0f s that the capture goes on", where, waited)
		}
	}
	return r.all
}

// joinRoutes comes after the connections have their outcomes. A player's are those that referrals lead to.
func (k *rules) joinRoutes() {
	byNumber, cameFrom := map[int]*connection{}, map[*connection]*connection{}
	for _, c := range k.all {
		byNumber[c.Number] = c
	}
	for _, sent := range k.referrals.finish(k.x) {
		c, next := byNumber[k.x.Connection(sent.Index)], byNumber[k.x.Connection(sent.arrival)]
		if c == nil {
			continue
		}
		c.SentTo = &sent.Transfer
		if sent.Arrived != game.Arrived {
			c.Outcome += " " + sentence(sent.words)
		} else if next != nil {
			sent.Connection, cameFrom[next] = &next.Number, c
		}
		if sent.Arrived == game.NeverArrived {
			c.Failed = true
			k.Enter(game.Finding{Index: sent.Index, Severity: game.Note, Rule: "never-arrived", Connection: &c.Number, Message: sentence(sent.words)})
		}
	}
	var routes [][]*game.Connection
	placeOf := map[*connection]int{}
	for _, c := range k.all {
		place, known := placeOf[cameFrom[c]]
		if !known {
			place, routes = len(routes), append(routes, nil)
		}
		placeOf[c], routes[place] = place, append(routes[place], &c.Connection)
	}
	for _, route := range routes {
		who := unknownClient
		for _, c := range route {
			if c.Who != unknownClient {
				who = c.Who
			}
		}
		k.Join(who, route)
	}
}

func (t *teller) tellLostReferrals() {
	for _, sent := range t.referrals.finish(t.x) {
		if sent.Arrived != game.NeverArrived {
			continue
		}
		who := "Someone"
		if player := t.x.PlayerOf(sent.Index); player != nil {
			who = player.Label()
		}
		t.Fail(sent.Index, game.Login, who+" did not reach the next server: "+sent.words)
	}
}
