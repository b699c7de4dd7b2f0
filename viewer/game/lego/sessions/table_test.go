package sessions

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// A row is a packet, as sender and service/ID, and a column a state. A cell is the next state, or = for the same,
// ~ for a routine note, ? for a note, and ! for an error. In Closing and Closed it is the server that closed.
const authGrid = `
.        Connected Greeted Ready   Pending Done    Closing Closed
C:17     =         ?       ?       ?       ?       ?       ?
S:14     =         ?       ?       ?       ?       ?       ?
S:22     Closed    Closed  Closed  Closed  Closed  Closed  =
C:8      =         =       =       =       =       =       =
C:19     Closed    Closed  Closed  Closed  Closed  Closed  =
S:0/1    Closing   Closing Closing Closing Closing =       =
C:5/0    !         !       !       !       !       !       !
C:0/0    Greeted   !       !       !       !       ~       ~
S:0/0    !         Ready   !       !       !       !       !
C:1/0    !         !       Pending !       !       ~       ~
S:yes    !         !       !       Done    !       !       !
S:5/0    !         !       !       Ready   !       !       !
C:4/1    !         !       !       !       !       ~       ~
C:4/2    !         !       !       !       !       ~       ~
S:5/6    !         !       !       !       !       !       !
C:4/3    !         !       !       !       !       ~       ~
S:5/7    !         !       !       !       !       !       !
C:4/4    !         !       !       !       !       ~       ~
S:5/2    !         !       !       !       !       !       !
C:4/19   !         !       !       !       !       ~       ~
S:5/4    !         !       !       !       !       !       !
C:505    !         !       !       !       !       ~       ~
C:4/22   !         !       !       !       !       ~       ~
S:36     !         !       !       !       !       !       !
S:39     !         !       !       !       !       !       !
S:5/14   !         !       !       !       !       !       !`

// Leaving is that after Playing, and the server has been asked to create a character.
const worldGrid = `
.             Connected Greeted Ready      Validating Select  Chosen  Loading Loaded   Spawning Playing Leaving Closing Closed
C:17,9,4,6    =         ?       ?          ?          ?       ?       ?       ?        ?        ?       ?       ?       ?
S:18,22,23    Closed    Closed  Closed     Closed     Closed  Closed  Closed  Closed   Closed   Closed  Closed  Closed  =
S:0,3,8,38,41 =         =       =          =          =       =       =       =        =        =       =       =       =
C:19,20       Closed    Closed  Closed     Closed     Closed  Closed  Closed  Closed   Closed   Closed  Closed  Closed  =
S:0/1         Closing   Closing Closing    Closing    Closing Closing Closing Closing  Closing  Closing Closing =       =
C:5/6,36,39   !         !       !          !          !       !       !       !        !        !       !       !       !
S:1/0,4/22    !         !       !          !          !       !       !       !        !        !       !       !       !
C:0/0         Greeted   !       !          !          !       !       !       !        !        !       !       ~       ~
S:0/0         !         Ready   !          !          !       !       !       !        !        !       !       !       !
C:1/0         !         !       !          !          !       !       !       !        !        !       !       ~       ~
S:yes,5/0     !         !       !          Closing    !       !       !       !        !        !       !       !       !
C:4/1         !         !       Validating !          !       !       !       !        !        !       !       ~       ~
C:4/2         !         !       !          =          =       !       ~       !        Select   Select  =       ~       ~
S:5/6         !         !       !          Select     =       ~       !       !        !        !       !       !       !
C:4/3,4/6,4/7 !         !       !          !          =       !       !       !        !        !       !       ~       ~
S:5/7         !         !       !          !          =       !       !       !        !        !       !       !       !
S:5/8,5/11    !         !       !          !          !       !       !       !        !        !       !       !       !
C:4/4         !         !       !          !          Chosen  !       !       !        !        !       !       ~       ~
S:5/2         !         !       !          Loading    !       Loading !       !        =        Loading =       !       !
C:4/19        !         !       !          !          !       !       Loaded  ?        ?        ?       ?       ~       ~
S:5/4         !         !       !          !          !       !       !       Spawning !        !       !       !       !
C:505         !         !       !          !          !       !       !       !        Playing  =       =       ~       ~
C:4/5,4/14,4/22 !       !       !          !          !       !       !       !        =        =       =       ~       ~
S:36,5/21,5/62 !        !       !          !          !       !       !       !        =        =       =       !       !
S:37,39,5/12,2/1 ~      ~       ~          ~          ~       ~       ~       ~        =        =       =       ~       ~
S:5/14        !         !       !          !          !       Leaving !       !        Leaving  Leaving =       !       !`

func parse(sender, name string) *message {
	in := &message{fromClient: sender == "C"}
	var service, number uint32
	if n, _ := fmt.Sscanf(name, "%d/%d", &service, &number); n == 2 {
		in.id = packet.IDOf(packet.Service(service), number)
	} else {
		in.id = packet.IDOf(packet.RakNet, service)
		if service == 505 {
			in.id = packet.MessageID(wire.ToServer, 505)
		}
	}
	in.class = classify(in.id, in.fromClient)
	if name == "yes" {
		in.class = accepted
	}
	return in
}

func TestEveryStateAndMessage(t *testing.T) {
	tested := map[State]bool{Unknown: true}
	for auth, grid := range map[bool]string{true: authGrid, false: worldGrid} {
		rows := strings.Split(strings.TrimSpace(grid), "\n")
		states, seen := strings.Fields(rows[0]), map[class]bool{}
		for _, row := range rows[1:] {
			cells := strings.Fields(row)
			for name := range strings.SplitSeq(cells[0][2:], ",") {
				for column := 1; column < len(states); column++ {
					state, in := State(states[column]), parse(cells[0][:1], name)
					m := machine{auth: auth, state: state, left: Playing, asked: map[uint32]int{3: 1}}
					m.serverClosed, tested[state], seen[in.class] = m.isOver(), true, true
					against, got := m.step(in), "="
					if against.Rule != "" {
						got = [...]string{game.Routine: "~", game.Odd: "?", game.Illegal: "!"}[against.Weight]
					}
					if m.state != state {
						got = strings.TrimPrefix(got+string(m.state), "=")
					}
					if got != cells[column] || m.inferred {
						t.Errorf("auth %v, %s %s in %s: got %s, want %s", auth, cells[0][:1], name, state, got, cells[column])
					}
				}
			}
		}
		if len(seen) != int(classes) {
			t.Errorf("auth %v: the grid has %d of %d classes", auth, len(seen), classes)
		}
	}
	if len(tested) != len(inOrder) {
		t.Errorf("the grids have %d of %d states", len(tested), len(inOrder))
	}
}

// Each script starts in Unknown, and ends with the outcome of its last packet.
func TestScripts(t *testing.T) {
	const playing = "C:0/0 S:0/0 C:4/1 S:5/2 C:4/19 S:5/4 C:505 "
	for script, want := range map[string]string{
		"C:0/0": "Greeted", "C:17": "Connected", "S:39": "Unknown", "S:36": "Unknown", "C:8": "Unknown", "C:19": "Closed",
		"S:0/0": "Ready inferred", "C:4/1": "Validating inferred", "S:5/6": "Select inferred", "C:4/3": "Select inferred",
		"S:5/7": "Select inferred", "C:4/2": "Select inferred", "C:4/4": "Chosen inferred", "S:5/2": "Loading inferred",
		"C:4/19": "Loaded inferred", "S:5/4": "Spawning inferred", "C:505": "Playing inferred", "C:4/22": "Playing inferred",
		"S:5/14 C:4/22": "Leaving inferred", "S:5/0": "Closing inferred", "C:1/0": "Unknown wrong-server",
		"C:5/6": "Unknown wrong-way", "S:5/2 C:4/19": "Loaded", "C:4/22 C:4/1": "Playing inferred validated-twice",
		"C:0/0 S:0/0 C:4/22 C:4/22":     "Ready before-validation",
		"C:0/0 S:0/0 gap C:4/22":        "Playing inferred",
		"C:0/0 S:0/0 C:4/2 S:5/6":       "Select inferred",
		playing + "C:4/2 S:36":          "Select crossed",
		playing + "C:4/2 S:5/6 S:36":    "Select out-of-order",
		playing + "C:4/2 S:5/6 C:4/4":   "Select unlisted-character",
		playing + "C:4/2 C:4/22":        "Select no-character",
		playing + "C:19 C:4/22":         "Closed after-close",
		playing + "C:19 S:36":           "Closed crossed",
		playing + "gap C:4/22 C:4/4":    "Playing out-of-order",
		playing + "C:4/2 C:4/6 S:5/11":  "Select",
		playing + "C:4/2 C:4/6 S:5/8":   "Select unasked",
		"C:4/1 S:5/6 C:4/3 S:5/7 S:5/7": "Select",
	} {
		m, against := newMachine(false), game.Objection{}
		for word := range strings.FieldsSeq(script) {
			if word == "gap" {
				m.missed()
			} else {
				against = m.step(parse(word[:1], word[2:]))
			}
		}
		got := []string{string(m.state), map[bool]string{true: "inferred"}[m.inferred], against.Rule}
		if got := strings.Join(slices.DeleteFunc(got, func(s string) bool { return s == "" }), " "); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestEveryReplicaEventAndState(t *testing.T) {
	live, destroyed := holder{7, true, 1}, holder{7, false, 1}
	for _, c := range []struct {
		op             replica.Op
		object         int64
		own, broadcast *holder
		rule           string
		after          holder
	}{
		{replica.Construction, 8, nil, nil, "", holder{8, true, 5}},
		{replica.Construction, 8, &destroyed, nil, "", holder{8, true, 5}},
		{replica.Construction, 7, &live, nil, "constructed-again", holder{7, true, 5}},
		{replica.Construction, 8, &live, nil, "lost-destruction", holder{8, true, 5}},
		{replica.Construction, 8, &live, &holder{since: 2}, "", holder{8, true, 5}},
		{replica.Update, 0, &live, nil, "", live},
		{replica.Update, 0, nil, nil, "never-constructed", holder{}},
		{replica.Update, 0, &destroyed, nil, "already-destroyed", destroyed},
		{replica.Destruction, 0, &live, nil, "", holder{7, false, 5}},
		{replica.Destruction, 0, nil, nil, "never-constructed", holder{}},
		{replica.Destruction, 0, &destroyed, nil, "already-destroyed", destroyed},
	} {
		table, broadcast := replicas{}, replicas{}
		if c.own != nil {
			table[3] = *c.own
		}
		if c.broadcast != nil {
			broadcast[3] = *c.broadcast
		}
		against := table.apply(5, &replica.Packet{Op: c.op, NetworkID: 3, Header: replica.Header{ID: c.object}}, broadcast, 0, 0)
		if against.Rule != c.rule || table[3] != c.after || (against.Weight == game.Illegal) != (c.rule == "lost-destruction") {
			t.Errorf("%+v: got %+v and %+v", c, against, table[3])
		}
	}
}
