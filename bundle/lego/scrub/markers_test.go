package scrub_test

import (
	"encoding/binary"
	"os"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

func constructed(name string) []bundle.Record {
	return bundletest.Records(fixtures.Must(os.ReadFile("testdata/" + name + ".bundle")))
}

// In typed-markers, passwords start with "Pw" and all else that was typed with "Zq".
func TestNoMarkerOutlivesItsLevel(t *testing.T) {
	records := constructed("typed-markers")
	exported := bundletest.NewHaystack(portable(records, nil))
	if exported.Count(bundletest.Wide("Pw")) > 0 || exported.Text("Zqchk") != 1 || exported.Text("Zqkey=1:5550123") != 1 {
		t.Error("an export must lose the passwords and nothing else")
	}
	for _, keepCommands := range []bool{false, true} {
		file, _ := export(nil, records, scrub.Options{Anonymise: true, KeepCommands: keepCommands})
		left := bundletest.NewHaystack(file)
		if markers := left.Count(bundletest.Wide("Pw"), bundletest.Wide("Zq")) - left.Text("Zqcmd") + left.Text("5550123"); markers > 0 {
			t.Errorf("%d markers are left", markers)
		}
	}
}

func TestAPasswordLeavesEveryLineOfChat(t *testing.T) {
	for _, text := range []string{"/join Pwcheck", " /CreatePrivate 1100 0 Pwcheck"} {
		line, length := wire.NewText(text), uint32(len(text))
		speech := packet.Speech{Length: length, Message: line}
		for _, record := range []bundle.Record{
			messageOf(&packet.StringCheck{Message: line}), messageOf(&packet.ChatRequest{Length: length, Message: line}),
			messageOf(&packet.ChatLine{Speech: speech}), messageOf(&packet.Whisper{Speech: speech}),
		} {
			name, cut := packet.Identify(record.Data).Name(), record
			if !new(scrub.Redactor).Redact(&record) || bundletest.NewHaystack(record.Data).Text("Pw") > 0 {
				t.Errorf("%s is dropped, or keeps %q", name, text)
			}
			cut.Data = cut.Data[:len(cut.Data)-2]
			if new(scrub.Redactor).Redact(&cut) && bundletest.NewHaystack(cut.Data).Text("Pw") > 0 {
				t.Errorf("%s keeps %q when it is cut", name, text)
			}
		}
	}
	talk := messageOf(&packet.StringCheck{Message: wire.NewText("type /join and a word")})
	if kept := talk; !new(scrub.Redactor).Redact(&kept) || !slices.Equal(kept.Data, talk.Data) {
		t.Error("talk of the command is changed")
	}
}

func TestLinesTypedIntoADescriptionAreNoEntries(t *testing.T) {
	entries := fixtures.Must(ldf.Parse("userModelDesc=0:call\nZqkey=1:5550123\nuserModelOpt=7:1"))
	file, _ := anonymise([]bundle.Record{messageOf(&gamemsg.MatchUpdate{Data: ldf.Lines{Entries: entries}})})
	if left := bundletest.NewHaystack(file); left.Text("Zqkey")+left.Text("5550123") > 0 || left.Text("userModelOpt=7:1") != 1 {
		t.Errorf("got %q", file)
	}
}

func TestAChatHeaderNamesACharacterOnlyIfItsPacketDoes(t *testing.T) {
	records := constructed("team-id-in-chat-header")
	named := messageOf(&packet.GMAnnouncement{Title: wire.NewText("Quillon")})
	named.Source, named.Character = bundle.SourceChat, int64(binary.LittleEndian.Uint64(named.Data[8:]))
	records = append(records, named)
	for _, anonymise := range []bool{false, true} {
		file, summary := export(nil, records, scrub.Options{Anonymise: anonymise})
		after := bundletest.Records(file)
		const team, mail = 9, 10
		if summary.IDs != 1 || strings.Contains(string(file), "char#2") || !slices.Equal(after[mail].Data, records[mail].Data) {
			t.Errorf("%+v", summary)
		}
		if after[team].Character != 0 || after[len(after)-1].Character != 0 || after[5].Character != scrub.PlaceholderBase+1 {
			t.Error("the headers name what is no character, or lose one")
		}
	}
}
