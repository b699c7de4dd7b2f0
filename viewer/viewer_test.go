package viewer_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/demo"
	"brickshark/decode/fixtures"
	"brickshark/viewer"
)

func open(t testing.TB, file []byte, gameData ...string) *viewer.Capture {
	var options viewer.Options
	for _, path := range gameData {
		options.GameData = append(options.GameData, fixtures.Must(viewer.LoadGameData(path)))
	}
	return fixtures.Must(viewer.Open(t.Context(), bytes.NewReader(file), int64(len(file)), options))
}

func openRun(t testing.TB, run string) *viewer.Capture {
	return open(t, fixtures.Read(run+".bundle"), fixtures.Path("CDServer.sqlite"))
}

// line is a record's JSON.
type line struct {
	Name, Status, Object string
	Unreadable           bool
	Fields               map[string]any
	text                 string
}

func decodeAll(capture *viewer.Capture) (lines []line) {
	fixtures.Must(0, capture.Each(func(record *viewer.Record) error {
		text := fixtures.Must(json.Marshal(record))
		lines = append(lines, fixtures.Parse[line](text))
		lines[len(lines)-1].text = string(text)
		return nil
	}))
	return lines
}

// asEverything blanks the headers, as DarkflameServer does when only a capture of everything is running.
func asEverything(run string) []bundle.Record {
	records := bundletest.Run(run)
	for i := range records {
		records[i].Account, records[i].Character = 0, 0
	}
	return records
}

// eachWay opens each run as recorded, and as a capture of everything.
func eachWay(t *testing.T, check func(t *testing.T, capture *viewer.Capture, run string)) {
	for _, run := range fixtures.Runs {
		t.Run(run, func(t *testing.T) { check(t, openRun(t, run), run) })
		t.Run(run+" with no characters in its headers", func(t *testing.T) {
			check(t, open(t, bundletest.File(nil, asEverything(run)), fixtures.Path("cdclient.fdb")), run)
		})
	}
}

func TestVisitsAreThoseOfTheScript(t *testing.T) {
	eachWay(t, func(t *testing.T, capture *viewer.Capture, run string) {
		records := bundletest.Run(run)
		got, want := map[int64][]viewer.Visit{}, map[int64][]viewer.Visit{}
		for _, visit := range capture.Visits() {
			got[visit.Character] = append(got[visit.Character], visit)
		}
		for _, character := range fixtures.Expect(run).WorldVisits {
			if character.Name == "Tamsin" {
				character.Name = "BriskWaffleBadger" // the typed name awaits approval, so the server uses this one
			}
			for _, v := range character.Visits {
				first := v.FirstRecord // a zone 0 visit starts when the character is picked
				for records[first].Character != character.CharacterID {
					first++
				}
				want[character.CharacterID] = append(want[character.CharacterID], viewer.Visit{
					Character: character.CharacterID, Name: character.Name, Zone: v.ZoneID, Instance: v.InstanceID, Clone: v.CloneID,
					ZoneName: v.ZoneName, Seconds: float64(float32(float64(records[first].Time-records[0].Time) / 1e6)),
				})
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestPositionsAreThoseOfTheScript(t *testing.T) {
	eachWay(t, func(t *testing.T, capture *viewer.Capture, run string) {
		records := bundletest.Run(run)
		got, want := map[string]viewer.Samples{}, map[string]viewer.Samples{}
		for _, track := range capture.Positions(viewer.AllZones).Tracks {
			got[fmt.Sprint(track.ID, track.Zone)] = track.Samples
		}
		for _, sent := range fixtures.Expect(run).PositionsSent {
			r := records[sent.Record]
			key := fmt.Sprint(fmt.Sprintf("%d:%d", sent.CharacterID, r.Instance), r.Zone)
			want[key] = append(append(want[key], float32(float64(r.Time-records[0].Time)/1e6)), sent.Position[:]...)
		}
		if diff := cmp.Diff(want, got); diff != "" || len(want) == 0 {
			t.Error(diff)
		}
	})
}

func TestPlayersNeverIdentifiedAreToldApartByConnection(t *testing.T) {
	tracks := open(t, bundletest.File(nil, asEverything("two-players")[1000:3000])).Positions(viewer.LowestZone).Tracks
	if len(tracks) != 2 || tracks[0].ID == tracks[1].ID || tracks[0].Name == tracks[1].Name || tracks[0].Zone != 1100 {
		t.Errorf("got %d tracks: %+v", len(tracks), tracks)
	}
}

func TestNamesAreThoseOfTheServersEnums(t *testing.T) {
	for _, run := range fixtures.Runs {
		expected, want := fixtures.Expect(run), map[string]int{}
		for _, packets := range expected.PacketCounts {
			want[packets.Name[strings.Index(packets.Name, "/")+1:]] += packets.Count
		}
		for _, messages := range expected.GameMessageCounts {
			want["GAME_MSG "+messages.Name] += messages.Count
		}
		delete(want, "GAME_MSG")
		if diff := cmp.Diff(want, openRun(t, run).Counts()); diff != "" {
			t.Errorf("%s: %s", run, diff)
		}
	}
}

func TestChatIsWhatTheScriptTyped(t *testing.T) {
	for _, run := range fixtures.Runs {
		lines := decodeAll(openRun(t, run))
		for _, chat := range fixtures.Expect(run).Chat {
			if chat.Kind != "chat" {
				continue
			}
			for _, i := range append(chat.ServerRecordsContainingText, chat.Record) {
				if lines[i].Fields["message"] != chat.Text {
					t.Errorf("%s record %d: want %q in %s", run, i, chat.Text, lines[i].text)
				}
			}
		}
	}
}

func TestSecretsAreNeverFields(t *testing.T) {
	for _, run := range fixtures.Runs {
		var all strings.Builder
		for _, l := range decodeAll(openRun(t, run)) {
			all.WriteString(l.text)
		}
		for _, account := range fixtures.Expect(run).Accounts {
			if !strings.Contains(all.String(), account.Username) {
				t.Errorf("%s: the login was not decoded", run)
			}
			for _, secret := range slices.Concat(account.SessionKeys, account.WrongPasswordsTried, []string{account.Password}) {
				if strings.Contains(all.String(), secret) {
					t.Errorf("%s shows %s", run, secret)
				}
			}
		}
	}
}

func TestJSONOfGapsAndBadPackets(t *testing.T) {
	zone := bundletest.Run("two-players")[17]
	zone.Time, zone.Data = 2_500, zone.Data[:18]
	lines := decodeAll(open(t, bundletest.File(nil, []bundle.Record{
		zone, {Time: 1_000, Source: bundle.SourceWorld, Flags: bundle.Gap, Zone: 1100, Bits: 12}, {Time: 3_000}, {Time: 4_000, Data: []byte{200}},
	})))
	const gap = `{"account":0,"bits":12,"bytes":0,"character":"0","clone":0,"cut":false,"gap":12,"i":0,"instance":0,` +
		`"name":"(12 packets lost)","peer":"","seq":0,"source":"world","status":"gap","t":0.0,"time":1,"zone":1100}`
	const fields = `"fields":{"(stopped at)":{"bit":128,"field":"mapChecksum","reason":"the packet ends here"},"cloneID":0,"instanceID":1,"mapID":1000}`
	if lines[0].text != gap || !strings.Contains(lines[1].text, fields) || !lines[1].Unreadable || lines[1].Status != "partial" {
		t.Errorf("got\n%s\n%s", lines[0].text, lines[1].text)
	}
	if lines[2].Name != "" || lines[3].Name != "RAKNET_200" || lines[3].Status != "unknown" || lines[3].Fields != nil {
		t.Errorf("got\n%s\n%s", lines[2].text, lines[3].text)
	}
}

func demoFile(options demo.Options) []byte {
	var file bytes.Buffer
	fixtures.Must(demo.Write(&file, options))
	return file.Bytes()
}

func TestTheDemoIsRepeatableAndNeedsNoGameData(t *testing.T) {
	file := demoFile(demo.Options{})
	if !bytes.Equal(file, demoFile(demo.Options{})) || bytes.Equal(file, demoFile(demo.Options{Seed: 1})) {
		t.Error("the file does not follow its seed")
	}
	capture := open(t, file)
	if positions := capture.Positions(viewer.AllZones); len(positions.Zones) != 3 || len(positions.Tracks) != 12 || capture.Counts()["GENERAL_CHAT_MESSAGE"] == 0 {
		t.Errorf("it has zones %v and %d tracks", positions.Zones, len(positions.Tracks))
	}
	fixtures.Must(0, capture.Each(func(record *viewer.Record) error {
		if status := record.Status(); status != viewer.Exact && status != viewer.Gap {
			t.Fatalf("record %d is %s", record.Index, status)
		}
		return nil
	}))
}

func TestFileOrderDoesNotMatter(t *testing.T) {
	const count = 60_000 // several blocks, so that indexing has begun when the early records turn up
	file := demoFile(demo.Options{Records: count})
	inOrder, records := open(t, file), bundletest.Records(file)
	rand.New(rand.NewPCG(1, 2)).Shuffle(count, func(i, j int) { records[i], records[j] = records[j], records[i] })
	shuffled := open(t, bundletest.File(inOrder.Metadata(), records))
	if shuffled.Len() != count || !cmp.Equal(inOrder.Positions(viewer.AllZones), shuffled.Positions(viewer.AllZones)) {
		t.Errorf("%d records, or other movement", shuffled.Len())
	}
}

func TestPlayersWhoCannotBeToldApartAreNotMistakenForEachOther(t *testing.T) {
	records := asEverything("two-players")
	for i := range records {
		records[i].Peer = 0
	}
	capture, samples := open(t, bundletest.File(nil, records)), map[int64]int{}
	for _, track := range capture.Positions(1100).Tracks {
		samples[track.Character] += len(track.Samples) / 4
	}
	// Only OrrinVale's one step before Bexley arrives is known to be his.
	if !cmp.Equal(samples, map[int64]int{0: 727, 1152921504606846978: 1}) || len(capture.Notices()) != 1 {
		t.Errorf("got %v, %q", samples, capture.Notices())
	}
}
