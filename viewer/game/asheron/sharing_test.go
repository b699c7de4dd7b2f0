package asheron_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/bundletest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/viewer/events"
	"brickshark/viewer/export/clip"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/all"
	ac "brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/objects"
	"brickshark/viewer/onepacket"
	"brickshark/viewer/recordjson"
)

func equipSession(t *testing.T) []byte {
	return fixtures.Must(os.ReadFile(fixtures.Outside(t, "asherons-call/equip-session.pcap")))
}

func export(x *index.Index, choice excerpt.Choice, anonymise bool) []byte {
	var out bytes.Buffer
	fixtures.Must(excerpt.Export(&out, x, choice, excerpt.Options{Anonymise: anonymise}))
	return out.Bytes()
}

func id(character uint32) string { return string(binary.LittleEndian.AppendUint32(nil, character)) }

// places is everything that stands somewhere at a time, without saying who it is.
func places(x *index.Index, time int64) (all []string) {
	for _, a := range x.Scene().Actors {
		if pose, there := a.PoseAt(time); there {
			all = append(all, fmt.Sprintf("%s %.1f", a.Kind, pose.Position))
		}
	}
	slices.Sort(all)
	return all
}

func TestNothingPrivateIsFoundAfterAnonymising(t *testing.T) {
	town, _ := ac.Town(t)
	for _, c := range []struct {
		pcap    []byte
		private []string
	}{
		{ac.Play().Pcap(), []string{ac.Account, "Marlow", "Second Self", "Isolde", "lifestone", "caf\xe9", "pity", id(ac.Marlow), id(ac.Alt), id(ac.Isolde)}},
		{town.Pcap(), []string{"+Delta", "Foxtrotter", "has created Bread"}}, // its IDs are so small that they match by chance
		{equipSession(t), []string{"Alpha", "Bravo Charlie", id(1342188310)}},
	} {
		original := ac.Bundle(c.pcap)
		x := indextest.Open(original)
		anonymous := export(x, excerpt.Choice{}, true)
		for _, private := range c.private {
			if before, after := bytes.Contains(original, []byte(private)), bytes.Contains(anonymous, []byte(private)); !before || after {
				t.Errorf("%q is in the original: %v; after anonymising: %v", private, before, after)
			}
		}
		again := indextest.Open(anonymous)
		k, middle := check(again), (x.Start()+x.End())/2
		if faults, _, _ := k.Tally(); faults > 0 || k.Reencoded != x.Len() || !slices.Equal(places(x, middle), places(again, middle)) {
			t.Errorf("%d of %d are exact, with %q; %q became %q", k.Reencoded, x.Len(), findings(k), places(x, middle), places(again, middle))
		}
	}
}

// A bundle from elsewhere need not have had its login blanked.
func TestCredentialsAreNeverShownOrExported(t *testing.T) {
	imported := open(ac.Play())
	var records []bundle.Record
	for i := range imported.Len() {
		records = append(records, fixtures.Must(imported.At(i)))
	}
	if bytes.Contains(records[0].Data, []byte(ac.Password)) {
		t.Error("the import kept the password")
	}
	records[0].Data = append(records[0].Data[:8], pcaptest.LoginRequest(ac.Account, ac.Password, 7)...)
	x := indextest.Open(bundletest.File(imported.Metadata(), records))
	shown := export(x, excerpt.Choice{}, false)
	for i := range records {
		shown = append(recordjson.Append(shown, x, i, &records[i], nil), fixtures.Must(onepacket.Take(x, i)).Data...)
	}
	for private, want := range map[string]bool{ac.Account: false, ac.Password: false, "Marlow Fenn": true} {
		if bytes.Contains(shown, []byte(private)) != want {
			t.Errorf("%q is shown: %v", private, !want)
		}
	}
}

func TestAnonymisingCutsWhatDoesNotRead(t *testing.T) {
	capture, speech := pcaptest.New(), ac.Chat(message.IDHearTell, ac.Isolde, "Isolde Vane", "a private line")
	capture.Session().FromServer(
		speech[:len(speech)-3], append(slices.Clone(speech), "a private tail"...), []byte("\xAD\xDE\x00\x00a private unknown"), speech[:10],
	)
	anonymous := export(open(capture), excerpt.Choice{}, true)
	if x := indextest.Open(anonymous); x.Len() != 4 || x.KindAt(0).Name != "GAME_EVENT TELL" {
		t.Errorf("%d records", x.Len())
	}
	for _, private := range []string{"private", "Isolde", id(ac.Isolde), id(ac.Marlow)} {
		if bytes.Contains(anonymous, []byte(private)) {
			t.Errorf("%q is left", private)
		}
	}
}

func TestAnyPartShowsWhatTheWholeDid(t *testing.T) {
	x := open(ac.Play())
	for second := 2.5; second < 19; second++ {
		choice := excerpt.Choice{From: at(x, second), To: at(x, second+5)}
		part := indextest.Open(export(x, choice, false))
		if got, want := places(part, at(x, second+0.6)), places(x, at(x, second+0.6)); !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("from %v s: %q, want %q", second, got, want)
		}
		if got := findings(check(part)); got != nil {
			t.Errorf("from %v s: %q", second, got)
		}
	}
}

func TestAPartHasEveryPropertyAndNoEarlierTell(t *testing.T) {
	const privateUpdateInt = 0x2CD
	capture := pcaptest.New()
	s := capture.Session()
	s.FromServer(ac.Chat(message.IDHearTell, ac.Isolde, "Isolde Vane", "a private line"), words(0xF7B0, ac.Marlow, 2, 0x1C7, 0))
	for _, key := range []uint32{5, 25, 5} {
		s.FromServer(slices.Concat(words(privateUpdateInt), []byte{1}, words(key, 100+key)))
	}
	for x := range 5 {
		capture.Wait(time.Second)
		s.FromClient(ac.Claim(ac.At(ac.Shoushi, float32(x), 5), 0))
	}
	x := open(capture)
	file := export(x, excerpt.Choice{From: at(x, 3)}, false)
	if bytes.Contains(file, []byte("private")) {
		t.Error("the tell is carried")
	}
	part := indextest.Open(file)
	for key, want := range map[string]any{"INT.5": int64(105), "INT.25": int64(125)} {
		if got := valueAt(part, ac.Marlow, key, part.End()); got != want {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
}

func TestOneCharactersPartHasNothingThatTheOtherSaid(t *testing.T) {
	part := string(export(open(twoTurns()), excerpt.Choice{Character: ac.Alt}, false))
	if strings.Contains(part, "said by the first") || !strings.Contains(part, "said by the second") {
		t.Errorf("%q", part)
	}
}

func TestClipsPlayAlone(t *testing.T) {
	x := open(ac.Play())
	const things = 5
	for _, made := range []clip.Clip{
		fixtures.Must(clip.Make(x, excerpt.Choice{From: at(x, 9.5), To: at(x, 13.5)}, nil)),
		fixtures.Must(clip.MakeScene(x, clip.Shot{From: at(x, 9.5), To: at(x, 13.5), Followed: x.Scene().Players[0], Distance: 400}, nil)),
	} {
		file := fixtures.Must(clip.Open(made.Payload, all.Games))
		opened := indextest.Open(file)
		got, want := places(opened, opened.End()), places(x, at(x, 13))
		if len(got) != things || slices.ContainsFunc(got, func(place string) bool { return !slices.Contains(want, place) }) {
			t.Errorf("%q, want %d of %q", got, things, want)
		}
		if faults, _, _ := check(opened).Tally(); faults > 0 || bytes.Contains(file, []byte("Marlow")) || bytes.Contains(file, []byte("lifestone")) {
			t.Errorf("%d errors in %q", faults, file)
		}
	}
}

// The files in testdata stay as they are for good.
func TestStoredFormsOfVersion1StillOpen(t *testing.T) {
	for name, file := range map[string][]byte{
		"bundle": fixtures.Must(os.ReadFile("testdata/play-v1.bundle")),
		"clip":   fixtures.Must(clip.Open(string(fixtures.Must(os.ReadFile("testdata/clip-v1.txt"))), all.Games)),
	} {
		x := indextest.Open(file)
		if k := check(x); len(k.Findings) > 0 || k.Exact != x.Len() || len(x.Scene().Worlds[0].Actors) != 5 || len(x.Scene().Walkers) != 1 {
			t.Errorf("%s: %q, %d actors", name, findings(k), len(x.Scene().Actors))
		}
	}
}

func FuzzMessagesThroughTheViewer(f *testing.F) {
	x := open(ac.Play())
	var seed []byte
	for i := range x.Len() {
		record := fixtures.Must(x.At(i))
		seed = append(append(seed, byte(record.Direction), byte(len(record.Data))), record.Data...)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, script []byte) {
		var records []bundle.Record
		for len(script) >= 2 {
			size := min(int(script[1]), len(script)-2)
			records = append(records, bundle.Record{
				Time: int64(len(records)) * 300_000, Source: bundle.SourceWorld, Direction: bundle.Direction(script[0] & 1),
				Zone: 1, Instance: uint16(script[0] >> 7), Data: script[2 : 2+size],
			})
			script = script[2+size:]
		}
		x := indextest.Open(bundletest.File(bundle.Metadata{"game": message.Game}, records))
		if k := check(x); k.Reencoded != k.Exact {
			t.Error(findings(k))
		}
		fixtures.Must(events.Find(x))
		for _, a := range x.Scene().Actors {
			fixtures.Must(objects.Read(x, a))
		}
		if x.Len() > 0 {
			check(indextest.Open(export(x, excerpt.Choice{From: x.Time(x.Len() / 2)}, true)))
		}
	})
}
