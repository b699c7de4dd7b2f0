package watch_test

import (
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	ac "brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/watch"
)

func only(of string, events []watch.Event) []watch.Event {
	return slices.DeleteFunc(events, func(e watch.Event) bool { return e.Type != of })
}

func chatOf(events []watch.Event) (lines []string) {
	for _, e := range only(watch.Chat, events) {
		lines = append(lines, strings.TrimSpace(e.Object.Name+" "+e.Channel+" "+e.To)+": "+e.Text)
	}
	return lines
}

func TestALineThatSeveralPlayersSawIsToldOnce(t *testing.T) {
	want := []string{
		"OrrinVale say: hello there", "Bexley say: good morning", "OrrinVale say: follow me to the meadow",
		"Bexley tell OrrinVale: where is the meadow", "Bexley say: nice hat", "Bexley say: Grüße, friend ☺", "OrrinVale say: thanks",
		"OrrinVale tell Bexley: see you later",
	}
	if got := chatOf(run("two-players").events(t, nil)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for _, name := range sessiontest.Names {
		said := only(watch.Chat, capture{file: sessiontest.Bundle(name)}.events(t, nil))
		for _, line := range sessiontest.Expect(name).Chat {
			isIt := func(e watch.Event) bool {
				return e.Text == line.Text && e.Object.Name == line.From && e.Object.Number != 0
			}
			if at := slices.IndexFunc(said, isIt); at < 0 || slices.ContainsFunc(said[at+1:], isIt) {
				t.Errorf("%s: %+v is not once in %q", name, line, chatOf(said))
			}
		}
	}
}

func TestCommandsAndCredentialsAreNoEvents(t *testing.T) {
	pcap := pcaptest.New()
	session := ac.Arrive(pcap)
	for _, line := range []string{"@passwd " + ac.Password + " new", "  /plugin " + ac.Password, "hello"} {
		session.FromClient(ac.Chat(message.IDTalk, 0, "", line))
	}
	events := capture{file: ac.Bundle(pcap.Pcap())}.events(t, nil)
	text := strings.Join(lines(events), "\n")
	if said := only(watch.Chat, events); len(said) != 1 || said[0].Text != "hello" || !said[0].Object.Own ||
		strings.Contains(text, ac.Password) || strings.Contains(text, ac.Account) {
		t.Error(text)
	}

	for _, name := range fixtures.Runs {
		text := strings.Join(lines(run(name).events(t, nil)), "\n")
		for _, account := range fixtures.Expect(name).Accounts {
			for _, secret := range append(account.SessionKeys, account.Password) {
				if strings.Contains(text, secret) {
					t.Errorf("%s shows %s", name, secret)
				}
			}
		}
	}
}

func TestConnectionsAreToldWithTheirWorldsAndGaps(t *testing.T) {
	c := run("two-players").rewritten(func(i, _ int, record *bundle.Record) bool {
		if i == 2000 {
			record.Flags, record.Bits, record.Data = record.Flags|bundle.Gap, 7, nil
		}
		return true
	})
	entered, gaps := map[string][]uint16{}, 0
	for _, e := range only(watch.Connection, c.events(t, nil)) {
		switch {
		case e.State == watch.Gap && e.Index == 2000 && strings.Contains(e.Text, "7"):
			gaps++
		case e.State == watch.Entered && e.Object.Own:
			entered[e.Object.Name] = append(entered[e.Object.Name], e.World.Zone)
		}
	}
	for _, player := range fixtures.Expect("two-players").WorldVisits {
		var want []uint16
		for _, visit := range player.Visits {
			if visit.ZoneID != 0 {
				want = append(want, visit.ZoneID)
			}
		}
		if !slices.Equal(entered[player.Name], want) || gaps != 1 {
			t.Errorf("%s entered %v and not %v, with %d gaps", player.Name, entered[player.Name], want, gaps)
		}
	}
}

func TestTheObjectsOfALevelSpawnLikeAnyOther(t *testing.T) {
	c := realRecording(t, "1100-avant-gardens")
	levels := fixtures.Must(watch.OpenLevels(fixtures.Outside(t, "real-game/real-client"), func(string) {}))
	var ofLevel, ofPackets int
	for _, e := range apply(t, c.events(t, levels)) {
		switch {
		case !e.Object.Level:
			ofPackets++
		case e.World.Name == "Avant Gardens" && e.Object.ID != 0 && e.Object.Template != 0 && e.Object.Place != nil:
			ofLevel++
		}
	}
	if ofLevel < 200 || ofPackets != len(apply(t, c.events(t, nil))) {
		t.Errorf("%d objects of the level, and %d of packets", ofLevel, ofPackets)
	}
}
