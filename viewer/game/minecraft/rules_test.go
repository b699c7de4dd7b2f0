package minecraft_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/session"
	st "brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/rules"
)

func checked(file []byte) *rules.Checker {
	return fixtures.Must(rules.Check(indextest.With(nil, file), false, nil))
}

func ladderOf(k *rules.Checker) string {
	var rungs []string
	for _, step := range k.Connections[0].Steps {
		rungs = append(rungs, step.Packet+":"+step.StateName())
	}
	return strings.Join(rungs, " ")
}

func objections(k *rules.Checker) string {
	var all []string
	for _, f := range k.Shown(true) {
		if f.Connection != nil || f.Severity == "error" {
			all = append(all, fmt.Sprint(f.Severity, " ", f.Rule))
		}
	}
	return strings.Join(all, ", ")
}

func TestBothSessionsPassTheRules(t *testing.T) {
	for _, name := range st.Names {
		k := checked(st.Bundle(name))
		if objections(k) != "" || k.Reencoded != k.Packets || len(k.Connections) != 2 ||
			ladderOf(k) != "set_protocol:Login login_start:Login compress:Login success:Play login:Play" {
			t.Fatalf("%s: %d of %d, %s; %s", name, k.Reencoded, k.Packets, objections(k), ladderOf(k))
		}
		for n, player := range st.Expect(name).Players {
			if c := k.Connections[n]; c.Who != player.Name || c.Outcome != "Played." || c.Failed {
				t.Errorf("%s: %+v", name, c)
			}
		}
	}
}

func TestASessionThatStartsMidwayHasAnInferredState(t *testing.T) {
	records := st.Records("meadow")
	for _, from := range []int{3, 96, 1000} { // the login's success, the answer to a keep-alive, and play
		k := checked(bundletest.File(session.Metadata(), records[from:]))
		if objections(k) != "" || k.Connections[0].Outcome != "Played." || from > 3 && !strings.HasSuffix(ladderOf(k), ":Play (inferred)") {
			t.Errorf("from %d: %s; %s", from, objections(k), ladderOf(k))
		}
	}
}

func TestPacketsOfEveryStoredFormAreWrittenBack(t *testing.T) {
	noise := make([]byte, 600<<10)
	fixtures.Must(rand.NewChaCha8([32]byte{}).Read(noise))
	s := st.NewScript()
	s.Join("Ann", 1).Send(&packet.CustomPayload{Data: make([]byte, 600<<10)}, &packet.CustomPayload{Data: noise})
	if k := checked(s.Bundle()); k.Reencoded != k.Packets || k.Packets != 7+1+3 {
		t.Errorf("%d of %d: %+v", k.Reencoded, k.Packets, k.Findings)
	}
}

func TestHowFarAConnectionCame(t *testing.T) {
	login, ann := st.Handshake(packet.Login), &packet.LoginStart{Username: wire.NewText("Ann")}
	ask, answer := func(id int32) wire.Layout { return &packet.KeepAlive{KeepAliveID: id} },
		func(id int32) wire.Layout { return &packet.ClientKeepAlive{KeepAliveID: id} }
	sends := func(bodies ...wire.Layout) func(*st.Script) {
		return func(s *st.Script) { s.Connect().Send(bodies...) }
	}
	plays := func(bodies ...wire.Layout) func(*st.Script) {
		return func(s *st.Script) { s.Join("Ann", 1).Send(bodies...) }
	}
	for name, c := range map[string]struct {
		play              func(*st.Script)
		outcome, findings string
		failed            bool
	}{
		"ping": {
			sends(st.Handshake(packet.Status), &packet.StatusPingStart{}, &packet.StatusServerInfo{}, &packet.StatusClientPing{}, &packet.StatusPing{}),
			"Asked for the server list's entry.", "", false,
		},
		"silent ping": {sends(st.Handshake(packet.Status), &packet.StatusPingStart{}), "It ended while waiting for the server's status.", "note unanswered", true},
		"silent":      {sends(login, ann), "It ended while waiting for the server to answer the login.", "note unanswered", true},
		"refused": {
			sends(login, ann, &packet.LoginDisconnect{Reason: wire.NewText(`{"text":"§cFull"}`)}), "The login was refused with “Full”.", "note disconnected", true,
		},
		"kicked": {
			plays(&packet.KickDisconnect{Reason: wire.NewText(`"Bye"`)}, &packet.ClientFlying{}),
			"Played, until the server disconnected it with “Bye”.", "note disconnected, note crossed", true,
		},
		"encrypted": {
			sends(login, ann, &packet.LoginEncryptionBegin{}, &packet.LoginClientEncryptionBegin{}), "It is encrypted, so how far it came cannot be read.", "", false,
		},
		"other version": {
			sends(&packet.SetProtocol{ProtocolVersion: 340, NextState: 2}), "It speaks protocol 340 (Minecraft 1.12.2), so how far it came cannot be read.", "", false,
		},
		"two names":    {sends(login, ann, ann, &packet.LoginSuccess{}), "Played.", "error asked-twice", false},
		"no name":      {sends(login, &packet.LoginSuccess{}, ann, &packet.LoginSuccess{}), "Played.", "error unasked", false},
		"early chat":   {sends(login, ann, &packet.ClientChat{}, &packet.LoginSuccess{}), "Played.", "error wrong-state", false},
		"no world":     {sends(login, ann, &packet.LoginSuccess{}, &packet.Position{}), "Played.", "note no-world", false},
		"skipped":      {plays(ask(1), ask(2), answer(2)), "Played.", "note unanswered-keep-alive", false},
		"made up":      {plays(ask(1), answer(1), answer(0), answer(7)), "Played.", "note unasked-keep-alive", false},
		"last is open": {plays(ask(1)), "Played.", "", false},
		"stalled": {func(s *st.Script) {
			c := s.Join("Ann", 1)
			for n := range 20 {
				s.At(float64(2*n + 1))
				c.Send(ask(int32(n)))
			}
		}, "Played, until it stopped answering the server's keep-alives.", "note unanswered-keep-alive", true},
		"answer lost": {func(s *st.Script) {
			c := s.Join("Ann", 1)
			c.Send(ask(1))
			c.Lose(wire.ToServer)
			s.At(40)
			c.Send(ask(2), answer(2))
		}, "Played.", "", false},
		"success lost": {func(s *st.Script) {
			c := s.Connect()
			c.Send(login, ann)
			c.Lose(wire.ToClient)
			c.Send(&packet.Position{})
		}, "Played.", "", false},
		"one side": {func(s *st.Script) {
			c := s.Connect()
			c.Send(&packet.LoginSuccess{}, &packet.PlayLogin{}, ask(1))
			s.At(40)
			c.Send(ask(2))
		}, "Played.", "", false},
	} {
		s := st.NewScript()
		c.play(s)
		k := checked(s.Bundle())
		if got := k.Connections[0]; got.Outcome != c.outcome || got.Failed != c.failed || objections(k) != c.findings {
			t.Errorf("%s: %q, failed %v, %q", name, got.Outcome, got.Failed, objections(k))
		}
		if strings.Contains(ladderOf(k), "inferred") != (name == "success lost") {
			t.Errorf("%s: %s", name, ladderOf(k))
		}
	}
}
