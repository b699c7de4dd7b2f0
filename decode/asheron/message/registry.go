package message

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"brickshark/decode/wire"
)

// A message's line is its number in hex, its name, and its fields. In place of fields, "*" says that typedBody has
// the layout and "?" that it is not known. Messages are named after ACE's, and fields after Chorizite.ACProtocol's.
var (
	//go:embed tables/server.txt
	serverTable string
	//go:embed tables/client.txt
	clientTable string
	//go:embed tables/events.txt
	eventTable string
	//go:embed tables/actions.txt
	actionTable string
	//go:embed tables/control.txt
	controlTable string
	// A line is a name and its fields, and may use the names above it.
	//go:embed tables/structures.txt
	structureTable string
	// A line is a name, an integer type, and the labels from 0 up, with "-" for none.
	//go:embed tables/enums.txt
	enumTable string
)

// entry is a message as it travels one way.
type entry struct {
	id        ID
	name      string
	direction wire.Direction
	shape     *shape // nil if the body has a Go type or is not known
}

type registry struct {
	shapes   shapes
	messages map[ID][]*entry
	entries  []*entry
}

var (
	parsed    registry
	parseOnce sync.Once
)

func tables() *registry {
	parseOnce.Do(parsed.parse)
	return &parsed
}

func (r *registry) parse() {
	r.shapes, r.messages = primitiveShapes(), map[ID][]*entry{}
	for _, words := range rows(enumTable) {
		r.shapes[words[0]] = r.shapes.enum(words[1], words[2:])
	}
	for _, words := range rows(structureTable) {
		r.shapes[words[0]] = r.shapes.structure(words[1:])
	}
	r.add(serverTable, Ordinary, wire.ToClient)
	r.add(clientTable, Ordinary, wire.ToServer)
	r.add(eventTable, Event, wire.ToClient)
	r.add(actionTable, Action, wire.ToServer)
	r.add(controlTable, Control, wire.EitherWay)
}

// rows splits a table into the words of each line. An indented line continues the one above.
func rows(table string) (rows [][]string) {
	for _, line := range strings.Split(strings.ReplaceAll(table, "\n\t", " "), "\n") {
		if words := strings.Fields(line); len(words) > 0 {
			rows = append(rows, words)
		}
	}
	return rows
}

func (r *registry) add(table string, family Family, direction wire.Direction) {
	for _, words := range rows(table) {
		e := &entry{id: IDOf(family, parseHex(words[0])), name: families[family].prefix + words[1], direction: direction}
		if fields := words[2:]; len(fields) != 1 || len(fields[0]) != 1 {
			e.shape = r.shapes.structure(fields)
		}
		r.messages[e.id], r.entries = append(r.messages[e.id], e), append(r.entries, e)
	}
}

func parseHex(digits string) uint32 {
	number, err := strconv.ParseUint(digits, 16, 32)
	if err != nil {
		panic(err)
	}
	return uint32(number)
}

// entryFor falls back on the other direction, and is nil for an unknown ID.
func entryFor(id ID, direction wire.Direction) (found *entry) {
	for _, found = range tables().messages[id] {
		if found.direction&direction != 0 {
			break
		}
	}
	return found
}

func (e *entry) newBody() wire.Layout {
	if e.shape != nil {
		return &tabled{shape: e.shape}
	}
	return typedBody(e.id)
}

func typedBody(id ID) wire.Layout {
	switch id {
	case IDLoginRequest:
		return new(LoginRequest)
	case IDConnectRequest:
		return new(ConnectRequest)
	case IDConnectResponse, IDWorldLoginRequest:
		return new(Cookie)
	case IDCharacterList:
		return new(CharacterList)
	case IDServerName:
		return new(ServerName)
	case IDEnterWorld:
		return new(EnterWorld)
	case IDDDDInterrogationResponse:
		return new(DataVersions)
	case IDDDDData:
		return new(dataPatch)
	case IDPlayerCreate:
		return new(PlayerCreate)
	case IDCreateObject:
		return new(Object)
	case IDUpdateObject:
		return &Object{isUpdate: true}
	case IDDeleteObject:
		return new(DeleteObject)
	case IDParentEvent:
		return new(ParentEvent)
	case IDPickupEvent:
		return new(PickupEvent)
	case IDUpdatePosition, IDPositionAndMovement:
		return &UpdatePosition{hasMovement: id == IDPositionAndMovement}
	case IDMotion:
		return new(Motion)
	case IDVectorUpdate:
		return new(VectorUpdate)
	case IDPlayerTeleport:
		return new(PlayerTeleport)
	case IDAutonomousPosition, IDMoveToState:
		return &Move{hasMotion: id == IDMoveToState}
	case IDJump:
		return new(Jump)
	case IDTurbineChat:
		return new(TurbineChat)
	case IDHearEmote, IDHearSoulEmote, IDHearSpeech, IDHearRangedSpeech, IDServerMessage, IDHearChannel, IDHearTell,
		IDTalk, IDTalkDirect, IDTell, IDChatChannel, IDEmote, IDSoulEmote:
		return &Chat{id: id}
	}
	return nil
}

// Registration ties a layout to its ID.
type Registration struct {
	ID        ID
	Direction wire.Direction
	New       func() wire.Layout
}

// All lists every layout. A message that travels both ways is listed for each.
func All() (all []Registration) {
	for _, e := range tables().entries {
		if e.newBody() != nil {
			all = append(all, Registration{e.id, e.direction, e.newBody})
		}
	}
	return all
}

// Named lists every ID that has a name, with a layout or without.
func Named() (ids []ID) {
	for _, e := range tables().entries {
		if !slices.Contains(ids, e.id) {
			ids = append(ids, e.id)
		}
	}
	return ids
}
