package events_test

import (
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/events"
	"brickshark/viewer/game"
	"brickshark/viewer/index/indextest"
)

// The records of first-login's accepted line, and of its refused one.
const (
	acceptedCheck, acceptance, sentLine, heardLine = 110, 111, 112, 114
	refusedCheck, refusal                          = 115, 116
)

func TestARefusedLineIsToldAndMarked(t *testing.T) {
	found := events.Search(fixtures.Must(events.Find(indextest.Run("first-login"))), "refused")
	want := "BriskWaffleBadger tried to say “xyzzy zorkmid” (refused by the chat filter for “xyzzy”, “zorkmid”)"
	if len(found) != 1 || found[0].Text != want || !found[0].Failed || found[0].Kind != game.Chat || found[0].Index != refusedCheck {
		t.Errorf("got %+v", found)
	}
}

// typing is a session that goes on from the end of first-login, whose own chat is taken out.
type typing struct {
	run, records []bundle.Record
}

func (s *typing) copy(i int) *bundle.Record {
	record := s.run[i]
	record.Time = s.records[len(s.records)-1].Time + 100_000
	s.records = append(s.records, record)
	return &s.records[len(s.records)-1]
}

func (s *typing) ask(id uint8, receiver, text string) {
	rewrite(s.copy(refusedCheck), wire.ToServer, func(m *packet.StringCheck) {
		m.RequestID, m.Receiver, m.Message = id, wire.NewText(receiver), wire.NewText(text)
	})
}

func (s *typing) refuse(id uint8, segments ...[2]uint8) {
	rewrite(s.copy(refusal), wire.ToClient, func(m *packet.ChatModeration) {
		m.RequestID, m.Segments = id, [64][2]uint8{}
		copy(m.Segments[:], segments)
	})
}

func (s *typing) try(texts ...string) {
	for _, text := range texts {
		s.ask(9, "", text)
		s.refuse(9)
	}
}

func TestRefusedLines(t *testing.T) {
	const who, why = "BriskWaffleBadger ", " (refused by the chat filter)"
	tried := func(text string) string { return who + "tried to say “" + text + "”" + why }
	for name, test := range map[string]struct {
		play func(*typing)
		want []string
	}{
		"a line that grows and shrinks": {func(s *typing) { s.try("zo", "zork", "zor", "zork") }, []string{tried("zork")}},
		"a line tried twice":            {func(s *typing) { s.try("zork", "zork") }, []string{tried("zork"), tried("zork")}},
		"a line that is changed":        {func(s *typing) { s.try("zork", "zorb") }, []string{tried("zork"), tried("zorb")}},
		"answers out of order": {func(s *typing) {
			s.ask(1, "", "hello there")
			s.ask(2, "", "zork")
			s.refuse(2)
			s.copy(acceptance)
		}, []string{tried("zork")}},
		"a whisper, with places in UTF-16": {func(s *typing) {
			s.ask(3, "Bo", "😀 zork zork")
			s.refuse(3, [2]uint8{3, 4}, [2]uint8{8, 4}, [2]uint8{200, 200})
		}, []string{who + "tried to whisper to Bo “😀 zork zork” (refused by the chat filter for “zork”)"}},
		"no check": {
			func(s *typing) { s.refuse(4) },
			[]string{who + "had a line refused by the chat filter; its text is not in the capture"},
		},
		"a password": {func(s *typing) {
			s.try("/join sesame")
			rewrite(s.copy(sentLine), wire.ToServer, func(m *packet.ChatRequest) { m.Message, m.Length = wire.NewText("/join sesame"), 13 })
		}, []string{who + "said a command with a password"}},
		"no answer": {func(s *typing) { s.copy(acceptedCheck) }, nil},
		"sent all the same, and dropped": {func(s *typing) {
			s.try("hello there")
			s.copy(sentLine)
		}, []string{tried("hello there")}},
		"sent all the same, and passed on": {func(s *typing) {
			s.try("hello there")
			s.copy(sentLine)
			s.copy(heardLine)
		}, []string{tried("hello there"), who + "said “hello there”"}},
	} {
		run := bundletest.Run("first-login")
		s := &typing{run, slices.Clone(run[:acceptedCheck])}
		test.play(s)
		if got := texts(s.records, "chat or whisper"); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
