// Package replay plays the clients of a capture against a server, and writes down what that answers.
// docs/replay.md has the rules.
package replay

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/lego/serverdb"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Script is a capture, and what has to be known of it before it is played.
type Script struct {
	// Characters are, for each client, those that it plays and that existed before the capture.
	Characters [][]Character
	GMLevels   []int         // for each client, the highest that its account is seen to have
	Belongings serverdb.Rows // see UseServerDatabase

	x               *index.Index
	log             *conversation.Log
	contents        []contents     // by connection
	claims          map[motion]int // the last record in which a client claimed each
	echoed          map[int]bool   // the claims that a server repeated
	lastDestruction int
	created         map[int64]bool // the characters that the capture makes itself
	storedNotes     []string
}

// Character is a save as it was when the capture first saw it.
type Character struct {
	ID        int64
	Name, XML string
	Clone     uint32
	StoredID  int64 // in the server's database, or 0

	source saveSource
}

type motion struct{ position, velocity wire.Vec3 }

// contents is what one recorded connection holds.
type contents struct {
	has      map[packet.ID]bool
	spoke    bool
	greets   bool   // the client's first packet is its handshake
	refusals []bool // for each login, whether it failed for its name or password
}

// NewScript reads a whole capture.
func NewScript(x *index.Index) (*Script, error) {
	if err := reading.RequireLego(x, "replayed"); err != nil {
		return nil, err
	}
	log, err := conversation.Split(x, nil)
	if err != nil {
		return nil, err
	}
	s := &Script{x: x, log: log, contents: make([]contents, len(log.Connections)), claims: map[motion]int{}, echoed: map[int]bool{}, Characters: make([][]Character, log.Clients)}
	s.GMLevels, s.created = make([]int, log.Clients), map[int64]bool{}
	r := scriptReader{Script: s, lists: make([]listHistory, log.Clients), settled: map[int64]bool{}}
	if err := x.Scan(nil, r.add); err != nil {
		return nil, err
	}
	if s.Connections() == 0 {
		return nil, errors.New("it has no packet from a game client, so there is nothing to replay")
	}
	for _, save := range stream.Setup(x.Metadata()) {
		at := slices.IndexFunc(log.Connections, func(c *conversation.Connection) bool { return c.Character == save.Placeholder })
		if at >= 0 {
			r.keep(log.Connections[at], Character{ID: save.Placeholder, Name: save.Name, XML: save.XML, source: fromSetup})
		} else if len(s.Characters[0]) == 0 {
			r.keep(log.Connections[0], Character{ID: save.Placeholder, Name: save.Name, XML: save.XML, source: fromSetup})
		}
	}
	return s, nil
}

// Connections counts those on which a client spoke.
func (s *Script) Connections() (n int) {
	for _, c := range s.log.Connections {
		if c.Speaks {
			n++
		}
	}
	return n
}

type scriptReader struct {
	*Script
	lists   []listHistory
	settled map[int64]bool // characters that are set up already
}

type listHistory struct {
	ids      []int64
	creating bool
}

func (r *scriptReader) add(i int, record *bundle.Record) error {
	isAnswer := conversation.IsAnswer(record)
	if isAnswer && record.Data[0] == byte(replica.Destruction) {
		r.lastDestruction = i
	}
	if !isAnswer && !conversation.IsRequest(record) {
		return nil
	}
	layout, status := r.x.Decode(i, record)
	if update, isReplica := layout.(*replica.Packet); isReplica && status == wire.Exact {
		frame := &update.Controllable.Frame
		if claim, claimed := r.claims[motion{frame.Position, frame.Velocity.Value}]; claimed && update.Layout.Has(replica.ControllablePhysics) && frame.Sent {
			r.echoed[claim] = true
		}
	}
	c := r.log.Of(i)
	if c == nil {
		return nil
	}
	contents, id := &r.contents[c.Number], packet.Identify(record.Data)
	if contents.has == nil {
		contents.has = map[packet.ID]bool{}
	}
	contents.has[id] = true
	if !isAnswer && !contents.spoke {
		contents.spoke, contents.greets = true, id == packet.IDVersionConfirm
	}
	if p, isPacket := layout.(*packet.Packet); isPacket && status == wire.Exact {
		r.note(i, c, p.Body)
	}
	return nil
}

func (r *scriptReader) note(i int, c *conversation.Connection, body wire.Layout) {
	list := &r.lists[c.Client]
	switch body := body.(type) {
	case *packet.PositionUpdate:
		r.claims[motion{body.Position, body.Velocity.Value}] = i
	case *packet.LoginResponse:
		r.contents[c.Number].refusals = append(r.contents[c.Number].refusals, body.Code == packet.LoginInvalidUser || body.Code == packet.LoginWrongPassword)
	case *packet.MakeGMResponse:
		r.raiseGMLevel(c, int(body.Highest))
	case *packet.CharacterCreateResponse:
		list.creating = list.creating || body.Response == 0
	case *packet.CharacterList:
		before := list.ids
		list.ids = nil
		for _, character := range body.Characters {
			list.ids = append(list.ids, character.ID)
			if list.creating && !slices.Contains(before, character.ID) {
				r.created[character.ID] = true
			}
		}
		list.creating = false
	case *packet.CreateCharacter:
		character := Character{source: fromPackets}
		character.ID, character.Name = body.Character()
		if clone := body.Data.Entries.Find("propertycloneid"); clone != nil {
			character.Clone = uint32(clone.Int)
		}
		if save := body.Data.Entries.Find("xmlData"); save != nil && save.Text.Value != "" {
			character.XML = save.Text.Value
			r.keep(c, character)
		}
	}
}

func (r *scriptReader) keep(c *conversation.Connection, character Character) {
	if r.settled[character.ID] || r.created[character.ID] {
		return
	}
	r.settled[character.ID] = true
	r.Characters[c.Client] = append(r.Characters[c.Client], r.prepared(c, character))
}

// prepared is a character as a sandbox is to have it.
func (s *Script) prepared(c *conversation.Connection, character Character) Character {
	for _, first := range s.log.Connections {
		if first.Client == c.Client && first.World.Zone != 0 && (first.Character == character.ID || first.Character == 0) {
			character.XML = startingIn(character.XML, first.World)
			break
		}
	}
	if level := savedGMLevel.FindStringSubmatch(character.XML); level != nil {
		s.raiseGMLevel(c, int(level[1][0]-'0'))
	}
	character.XML = withDefaults(character.XML)
	return character
}

var savedGMLevel = regexp.MustCompile(`<char(?: [^>]*?)? gm="(\d)"`)

func (s *Script) raiseGMLevel(c *conversation.Connection, level int) {
	const highest = 9
	s.GMLevels[c.Client] = max(s.GMLevels[c.Client], min(level, highest))
}

var (
	lastZone  = regexp.MustCompile(`<char( [^>]*?)?( lzid="(\d*)")|<char\b`)
	lastWorld = regexp.MustCompile(`(<char(?: [^>]*?)? lwid=")\d*`)
)

// startingIn makes a save enter a world first. Its "lzid" holds the zone, above that the instance, and then the clone.
// Stock's own "lwid" has the zone again, and wins.
func startingIn(save string, world world3d.WorldID) string {
	save = lastWorld.ReplaceAllString(save, "${1}"+strconv.Itoa(int(world.Zone)))
	at := lastZone.FindStringSubmatchIndex(save)
	if at == nil {
		return save
	}
	attribute := fmt.Sprintf(` lzid="%d"`, uint64(world.Clone)<<32|uint64(world.Zone))
	if at[4] < 0 {
		return save[:at[1]] + attribute + save[at[1]:]
	}
	if was, _ := strconv.ParseUint(save[at[6]:at[7]], 10, 64); uint16(was) == world.Zone {
		return save
	}
	return save[:at[4]] + attribute + save[at[5]:]
}
