package asheron_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
	ac "brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/rules"
)

func check(x *index.Index) *rules.Checker { return fixtures.Must(rules.Check(x, false, nil)) }

func findings(k *rules.Checker) (all []string) {
	for _, f := range k.Shown(false) {
		all = append(all, strings.TrimSpace(fmt.Sprint(f.Severity, " ", f.Rule, " ", f.State, " ", f.Packet)))
	}
	return all
}

func TestLoginToLogoutPassesTheRules(t *testing.T) {
	k := check(open(ac.Play()))
	var states []string
	for _, step := range k.Connections[0].Steps {
		states = append(states, step.StateName())
	}
	if got := strings.Join(states, " "); got != "Start Connecting CharacterSelect InWorld CharacterSelect Closed" || len(k.Findings) > 0 ||
		k.Reencoded != k.Packets || k.Connections[0].Outcome != "Played." {
		t.Errorf("%s; %+v", got, k)
	}
	if got := findings(check(open(twoTurns()))); got != nil {
		t.Error(got)
	}
}

func TestRealTrafficHasOnlyItsUnverifiableChecksums(t *testing.T) {
	town, _ := ac.Town(t)
	for exact, x := range map[int]*index.Index{362: open(town), 2088: indextest.Open(ac.Bundle(equipSession(t)))} {
		if k := check(x); fmt.Sprint(findings(k)) != "[note unverifiable]" || k.Reencoded != exact || k.Connections[0].Outcome != "Played." {
			t.Errorf("%d exact, %q, %+v", k.Reencoded, findings(k), k.Connections[0])
		}
	}
}

func TestEachFaultGivesOneFinding(t *testing.T) {
	inLobby := func(c *pcaptest.Capture) *pcaptest.Session {
		s := c.Session()
		s.Login(ac.Account, ac.Password)
		s.FromServer(ac.List())
		return s
	}
	claim := ac.Claim(ac.At(ac.Shoushi, 1, 1), 0)
	for want, play := range map[string]func(*pcaptest.Capture){
		"error no-character CharacterSelect GAME_ACTION AUTONOMOUS_POSITION": func(c *pcaptest.Capture) { inLobby(c).FromClient(claim) },
		"note no-character CharacterSelect PLAYER_TELEPORT":                  func(c *pcaptest.Capture) { inLobby(c).FromServer(ac.Blank(message.IDPlayerTeleport)) },
		"error unlisted-character CharacterSelect ENTER_WORLD":               func(c *pcaptest.Capture) { inLobby(c).FromClient(ac.Enter(ac.Isolde)) },
		"error out-of-order InWorld ENTER_WORLD":                             func(c *pcaptest.Capture) { ac.Arrive(c).FromClient(ac.Enter(ac.Alt)) },
		"error wrong-way InWorld PLAYER_TELEPORT":                            func(c *pcaptest.Capture) { ac.Arrive(c).FromClient(ac.Blank(message.IDPlayerTeleport)) },
		"error after-close Closed GAME_ACTION AUTONOMOUS_POSITION": func(c *pcaptest.Capture) {
			s := ac.Arrive(c)
			s.Disconnect()
			s.FromClient(claim)
		},
		"error checksum InWorld GAME_ACTION AUTONOMOUS_POSITION": func(c *pcaptest.Capture) {
			ac.Arrive(c).FromClient(claim)
			payload := c.Datagrams[len(c.Datagrams)-1].Payload
			payload[len(payload)-20]++
		},
		"error before-handshake Connecting ENTER_WORLD_REQUEST,note unanswered Connecting ENTER_WORLD_REQUEST": func(c *pcaptest.Capture) {
			s := c.Session()
			s.Login(ac.Account, ac.Password)
			c.Datagrams = c.Datagrams[:2]
			s.FromClient(ac.Blank(message.IDEnterWorldRequest))
		},
		"error wrong-cookie Connecting CONTROL CONNECT_RESPONSE,note unanswered Connecting CONTROL CONNECT_RESPONSE": func(c *pcaptest.Capture) {
			s := c.Session()
			s.Login(ac.Account, ac.Password)
			c.Datagrams = c.Datagrams[:2]
			s.Control(transport.Client, 0x80000, binary.LittleEndian.AppendUint64(nil, 1))
		},
		"note unanswered Start CONTROL LOGIN_REQUEST": func(c *pcaptest.Capture) {
			c.Session().Login(ac.Account, ac.Password)
			c.Datagrams = c.Datagrams[:1]
		},
		"note gap": func(c *pcaptest.Capture) { // the choice of a character is lost
			s := inLobby(c)
			s.FromClient(ac.Blank(message.IDEnterWorldRequest))
			s.FromClient(ac.Enter(ac.Marlow))
			lost := len(c.Datagrams) - 1
			c.Wait(time.Second)
			s.FromClient(claim)
			c.Datagrams = slices.Delete(c.Datagrams, lost, lost+1)
		},
		"": func(c *pcaptest.Capture) { // an action crosses the server's log-off
			s := ac.Arrive(c)
			s.FromServer(ac.Blank(message.IDLogOff))
			s.FromClient(claim)
		},
	} {
		capture := pcaptest.New()
		play(capture)
		if got := strings.Join(findings(check(open(capture))), ","); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestARefusedCharacterSaysWhyAndMayTryAgain(t *testing.T) {
	capture := pcaptest.New()
	s := capture.Session()
	s.Login(ac.Account, ac.Password)
	s.FromClient(ac.Enter(ac.Marlow))
	s.FromServer([]byte("\x59\xF6\x00\x00\x03\x00\x00\x00"))
	s.FromClient(ac.Blank(message.IDEnterWorldRequest))
	k := check(open(capture))
	if c := k.Connections[0]; len(k.Findings) > 0 || !c.Failed || c.Outcome != "The login failed: the server refused: account login." {
		t.Errorf("%+v, %+v", c, k.Findings)
	}
}
