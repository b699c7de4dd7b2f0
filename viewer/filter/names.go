package filter

import (
	"math"
	"strings"

	"brickshark/bundle"
	"brickshark/viewer/index"
)

// form is what a name can be compared with.
type form uint8

const (
	anything form = iota
	text
	whole
	identity // an ID, or the name of what has it
	boolean
	duration
	wallClock
	rawBytes
)

// name is a key of a record's JSON, or one of the few that only filters have. One of its functions gives its value,
// which is nil for a record that lacks it; with none, Matcher.read does.
type name struct {
	text, help  string
	form        form
	choices     []string
	standsAlone bool // without an operator it is not a word
	ofKind      func(kind *index.Kind) any
	ofRoute     func(route *index.Route, record *bundle.Record) any
	ofRows      func(x *index.Index, from int, into []cell)
	rises       bool                                      // no record's stored number is below that of the one before
	scale       func(x *index.Index, stored int64) number // never falls as stored rises; nil if that is the value
}

func (n *name) valueOf(x *index.Index, stored int64) number {
	if n.scale == nil {
		return integer(stored)
	}
	return n.scale(x, stored)
}

func (n *name) allows(op operator) bool {
	switch n.form {
	case boolean:
		return op == equal
	case rawBytes:
		return op == equal || op == contains || op == matches
	}
	return op < contains || n.form == anything || n.form == text || n.form == identity
}

var (
	fieldsName     = &name{text: "fields", help: "the packet's values; fields.x is x at any depth", standsAlone: true}
	dataName       = &name{text: "data", help: "the packet's bytes", form: rawBytes}
	unreadableName = &name{text: "unreadable", help: "its layout stopped early", form: boolean, standsAlone: true}
	statusName     = &name{text: "status", help: "how much was understood", form: text, choices: []string{"exact", "partial", "unknown", "gap"}}
	gapName        = &name{text: "gap", help: "the number of packets lost", form: whole}
	bitsName       = &name{text: "bits", help: "size in bits", form: whole, ofRows: bitsOf}
	packetName     = &name{text: "name", help: "the packet's name", form: text, ofKind: func(k *index.Kind) any { return label(k.Name) }}
	objectName     = &name{text: "object", help: "the ID or name of what a game message is addressed to", form: identity, ofRows: objectsOf}
	aboutName      = &name{text: "about", help: "the ID or name of the object that the packet is about", form: identity, ofRows: objectsOf}
	characterName  = &name{text: "character", help: "the ID or name of the connection's character", form: identity, ofRoute: func(r *index.Route, _ *bundle.Record) any { return r.Character }}
	playerName     = &name{text: "player", help: "the name of the connection's player", form: text}
	timeName       = &name{text: "time", help: "wall-clock time, such as 14:30:05", form: wallClock, ofRows: timesOf, rises: true, scale: unixMilliseconds}
	utcName        = &name{text: "utc", help: "wall-clock time in UTC", form: wallClock, ofRows: timesOf, rises: true, scale: unixMilliseconds}
)

func unixMilliseconds(_ *index.Index, time int64) number {
	return integer(int64(math.Floor(float64(time) / 1000)))
}

func routeNumber(text, help string, of func(*index.Route) int64) *name {
	return &name{text: text, help: help, form: whole, ofRoute: func(r *index.Route, _ *bundle.Record) any { return of(r) }}
}

func ofPacket(of func(*bundle.Record) any) func(*index.Route, *bundle.Record) any {
	return func(_ *index.Route, r *bundle.Record) any {
		if r.IsGap() {
			return nil
		}
		return of(r)
	}
}

// names is in the order in which they are offered.
var names = []*name{
	packetName,
	fieldsName,
	{text: "toServer", help: "a game client sent it", form: boolean, standsAlone: true, ofRoute: ofPacket(func(r *bundle.Record) any { return r.FromClient() })},
	routeNumber("zone", "the recording world's zone", func(r *index.Route) int64 { return int64(r.Zone) }),
	{text: "t", help: "time since the start, such as 90s or 1:30", form: duration, ofRows: timesOf, rises: true, scale: func(x *index.Index, time int64) number {
		return fraction((float64(time) - float64(x.Start())) / 1000)
	}},
	timeName,
	aboutName,
	objectName,
	routeNumber("connection", "the connection's number", func(r *index.Route) int64 { return int64(r.Connection) }),
	playerName,
	characterName,
	routeNumber("account", "the connection's account", func(r *index.Route) int64 { return int64(r.Account) }),
	statusName,
	skillName,
	{text: "service", help: "the part of the game that it is for", form: text, ofKind: func(k *index.Kind) any { return label(k.Service) }},
	{
		text: "source", help: "the kind of server that recorded it", form: text, choices: []string{"auth", "chat", "world", "master", "?"},
		ofRoute: func(r *index.Route, _ *bundle.Record) any { return label(r.Source.String()) },
	},
	{text: "from", help: "the sender", form: text, ofRoute: ofPacket(func(r *bundle.Record) any {
		from, _ := r.Ends()
		return label(from)
	})},
	{text: "to", help: "the receiver", form: text, ofRoute: ofPacket(func(r *bundle.Record) any {
		_, to := r.Ends()
		return label(to)
	})},
	{text: "gameMessage", help: "a game message's ID", form: whole, ofKind: func(k *index.Kind) any {
		if k.IsMessage {
			return k.Message
		}
		return nil
	}},
	routeNumber("instance", "the recording world's instance", func(r *index.Route) int64 { return int64(r.Instance) }),
	routeNumber("clone", "the recording world's clone", func(r *index.Route) int64 { return int64(r.Clone) }),
	{text: "peer", help: "the other end's address and port", form: text, ofRoute: func(r *index.Route, _ *bundle.Record) any { return label(r.Peer.String()) }},
	{text: "bytes", help: "size in bytes", form: whole, ofRows: bytesOf},
	bitsName,
	dataName,
	{text: "i", help: "place on the timeline, from 0", form: whole, ofRows: placesOf, rises: true},
	{text: "seq", help: "the recording server's counter", form: whole, ofRows: seqsOf},
	{text: "cut", help: "only its start was recorded", form: boolean, standsAlone: true, ofRoute: func(r *index.Route, _ *bundle.Record) any { return r.Flags&bundle.Cut != 0 }},
	unreadableName,
	gapName,
	{text: "seconds", help: "seconds since the start", form: whole, ofRows: timesOf, rises: true, scale: func(x *index.Index, time int64) number {
		return fraction(x.Seconds(time))
	}},
	utcName,
}

// columnNames are what `brickshark table` calls some of the names. They count only before an operator, since alone
// they are words.
var columnNames = map[string]string{
	"sender": "from", "receiver": "to", "to_server": "toServer", "character_id": "character", "object_id": "about",
}

var nameTexts = func() (texts []string) {
	for _, n := range names {
		texts = append(texts, n.text)
	}
	return texts
}()

func nameOf(text string) *name {
	for _, n := range names {
		if strings.EqualFold(n.text, text) {
			return n
		}
	}
	return nil
}

// wordsOf is where a word without an operator is looked for.
func wordsOf(kind *index.Kind) string {
	if kind.Gap {
		return "GAP PACKETS LOST"
	}
	return strings.ToUpper(kind.Service + " " + kind.Name)
}
