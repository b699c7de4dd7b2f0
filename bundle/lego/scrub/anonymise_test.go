package scrub_test

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/scrub"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/decode/wire"
	"brickshark/viewer"
)

var registry = fixtures.Must(gamedata.FromDatabase(fdb.New(fixtures.Read("cdclient.fdb")))).Components

func export(metadata bundle.Metadata, records []bundle.Record, options scrub.Options) ([]byte, scrub.Summary) {
	var out bytes.Buffer
	summary := fixtures.Must(scrub.Export(&out, metadata, source(records), options))
	return out.Bytes(), summary
}

func anonymise(records []bundle.Record) ([]byte, scrub.Summary) {
	return export(nil, records, scrub.Options{Registry: registry, Anonymise: true})
}

func open(file []byte) *viewer.Capture {
	options := viewer.Options{GameData: []*viewer.GameData{fixtures.Must(viewer.LoadGameData(fixtures.Path("cdclient.fdb")))}}
	return fixtures.Must(viewer.Open(context.Background(), bytes.NewReader(file), int64(len(file)), options))
}

// private is what a run's script and its server's database say must not be found, by kind.
func private(run string) (texts map[string][]string, ids []int64) {
	expected := fixtures.Expect(run)
	var stored struct {
		DatabaseAfter struct {
			Characters, Properties []struct{ Name, Description string }
		}
	}
	fixtures.Unmarshal(fixtures.Read(run+".expected.json"), &stored)
	texts = map[string][]string{}
	add := func(kind string, values ...string) {
		texts[kind] = append(texts[kind], slices.DeleteFunc(values, func(s string) bool { return s == "" })...)
	}
	for _, account := range expected.Accounts {
		add("name", account.Username, account.CharacterName)
		add("password", append(account.WrongPasswordsTried, account.Password)...)
		add("key", account.SessionKeys...)
		ids = append(ids, account.CharacterID)
	}
	for _, line := range expected.Chat {
		add("chat", line.Text)
	}
	for _, character := range stored.DatabaseAfter.Characters {
		add("name", character.Name)
	}
	for _, property := range stored.DatabaseAfter.Properties {
		add("property", property.Name, property.Description)
	}
	add("address", "127.0.0.1")
	return texts, ids
}

// chanceMatches counts the places where the bits of an ID lie across other fields, and not inside a single one.
func chanceMatches(file []byte, id int64) (count int) {
	records := bundletest.Records(file)
	stream := stream.NewStream(registry, fixtures.Must(stream.FindDialect(source(records), registry)))
	for i := range records {
		record, decoded := &records[i], stream.Read(&records[i])
		if decoded.Status != wire.Exact {
			continue
		}
		root := stream.Describe(&decoded, record).Root
		for bit := 0; bit+64 <= 8*len(record.Data); bit++ {
			var c wire.Codec
			var value int64
			c.Read(record.Data)
			c.Rewind(bit)
			c.I64("", &value)
			if value != id {
				continue
			}
			inside := false
			root.Walk(func(f *wire.Field) { inside = inside || f.Shape == wire.Leaf && f.Start <= bit && bit+64 <= f.End })
			if !inside {
				count++
			}
		}
	}
	return count
}

func TestNothingPrivateIsFoundAfterAnonymising(t *testing.T) {
	searched := map[string]int{}
	for _, run := range fixtures.Runs {
		texts, ids := private(run)
		before := bundletest.NewHaystack(fixtures.Read(run + ".bundle"))
		for name, options := range map[string]scrub.Options{"with the database": {Registry: registry}, "without": {}} {
			options.Anonymise = true
			file, _ := export(bundle.Metadata{"scenario": texts["name"][0], "note": texts["name"][1]}, bundletest.Run(run), options)
			after := bundletest.NewHaystack(file)
			for kind, all := range texts {
				for _, text := range all {
					searched[kind] += before.Text(text)
					if after.Text(text) > 0 {
						t.Errorf("%s, %s: the %s %q is there %d times", run, name, kind, text, after.Text(text))
					}
				}
			}
			for _, id := range ids {
				// A record's header can spell an ID as well: its account number, zeros, and a byte of the next field.
				found := 0
				for _, record := range bundletest.Records(file) {
					found += bundletest.NewHaystack(record.Data).ID(id)
					if record.Character == id {
						found++
					}
				}
				searched["ID"] += before.ID(id)
				if found != chanceMatches(file, id) || after.Text(jsonOf(id)) > 0 {
					t.Errorf("%s, %s: %d is there %d times, %d of them by chance", run, name, id, found, chanceMatches(file, id))
				}
			}
		}
	}
	for _, kind := range []string{"name", "password", "key", "chat", "property", "address", "ID"} {
		if searched[kind] == 0 {
			t.Errorf("the search finds no %s in the originals", kind)
		}
	}
}

func jsonOf(value any) string { return string(fixtures.Must(json.Marshal(value))) }

var identity = regexp.MustCompile(`"(character|id|name|ownerName|ownerId|description)":"[^"]*"`)

func TestAnonymisedRunsReadExactlyAndTellTheSameStory(t *testing.T) {
	for _, run := range fixtures.Runs {
		file, summary := anonymise(bundletest.Run(run))
		before, after := open(fixtures.Read(run+".bundle")), open(file)
		if report := fixtures.Must(after.Check(nil)); report.Reencoded != before.Len() || summary.Cut+summary.Dropped+summary.Documents != 0 {
			t.Errorf("%s: %d of %d packets read exactly; %+v", run, report.Reencoded, before.Len(), summary)
		}
		story := func(c *viewer.Capture) string {
			return identity.ReplaceAllString(jsonOf([]any{c.Positions(viewer.AllZones), c.Properties()}), "")
		}
		if story(before) != story(after) {
			t.Errorf("%s: the story was\n%.2000s\nand is\n%.2000s", run, story(before), story(after))
		}
		standIns := map[string]string{}
		for i, visit := range after.Visits() {
			name := before.Visits()[i].Name
			if known, seen := standIns[visit.Name]; len(visit.Name) != len(name) || seen && known != name {
				t.Errorf("%s: %s became %s", run, name, visit.Name)
			}
			standIns[visit.Name] = name
		}
		if len(standIns) != len(fixtures.Expect(run).Accounts) {
			t.Errorf("%s: the stand-ins are %v", run, standIns)
		}
		again, _ := export(after.Metadata(), bundletest.Records(file), scrub.Options{Registry: registry, Anonymise: true})
		if story(open(again)) != story(after) || len(stream.Setup(open(again).Metadata())) != len(standIns) {
			t.Errorf("%s: anonymising twice changes the story", run)
		}
	}
}

func fieldsOf(file []byte, name string) (all []string) {
	fixtures.Must(0, open(file).Each(func(record *viewer.Record) error {
		if strings.Contains(record.Name(), name) {
			all = append(all, string(record.Fields()))
		}
		return nil
	}))
	return all
}

func TestWhatFieldsBecome(t *testing.T) {
	for _, c := range []struct {
		run, packet, want string
		keepCommands      bool
	}{
		{"two-players", "PRIVATE_CHAT_MESSAGE", `"message":"` + strings.Repeat("x", len("where is the meadow")) + `"`, false},
		{"two-players", "PRIVATE_CHAT_MESSAGE", `"receiverName":"Anon00001"`, false},
		{"two-players", "PRIVATE_CHAT_MESSAGE", `"senderID":"2300706090888724482","senderName":"Anon02"`, false},
		{"two-players", "PARSE_CHAT_MESSAGE", `"wsString":"xxxxxxxxxx"`, false},
		{"two-players", "PARSE_CHAT_MESSAGE", `"wsString":"/gmlevel 9"`, true},
		{"first-login", "LOGIN_REQUEST", `"memoryStats":"","minorVersion":0,"numberOfProcessors":0`, false},
		{"first-login", "CHARACTER_CREATE_REQUEST", `"lastNameIndex":0,`, false},
		{"property", "UI_MESSAGE", `"name":"xxxxxxxxxxxx"`, false},
		{"property", "CONTROL_BEHAVIORS", `{"Distance":6.0,"Type":"FlyUp"}`, false},
		{"property", "BBB_SAVE_REQUEST", `designID=\"3001\"`, false},
	} {
		file, _ := export(nil, bundletest.Run(c.run), scrub.Options{Registry: registry, Anonymise: true, KeepCommands: c.keepCommands})
		if all := strings.Join(fieldsOf(file, c.packet), "\n"); !strings.Contains(all, c.want) {
			t.Errorf("%s: %s is not in %.1500s", c.packet, c.want, all)
		}
	}
}

func TestACaptureOfEverythingKeepsItsConnectionsApart(t *testing.T) {
	records := bundletest.Run("two-players")
	for i := range records {
		records[i].Account, records[i].Character = 0, 0
	}
	named, _ := anonymise(bundletest.Run("two-players"))
	nameless, summary := anonymise(records)
	got, want := open(nameless).Positions(viewer.AllZones).Tracks, open(named).Positions(viewer.AllZones).Tracks
	if !reflect.DeepEqual(got, want) || summary.Characters != 2 {
		t.Errorf("there are %d tracks, not %d, and %d characters", len(got), len(want), summary.Characters)
	}
}

func TestAnonymisedMetadataHasOnlyKnownKeys(t *testing.T) {
	file, _ := export(bundle.Metadata{
		"origin": "dlu-capture", "target": "Bexley", "scenario": "Bexley", "captureId": 7, "zones": map[string]any{"1300": 5},
		"server": map[string]any{"version": "3.0.0", "host": "Bexley"},
		"setup": map[string]any{"characters": []any{map[string]any{
			"placeholder": json.Number("1152921504606846981"), "name": "Bexley", "xml": `<obj><char acct="2"/><pet><p id="5" n="Bexley"/></pet></obj>`,
		}}},
	}, bundletest.Run("two-players")[91:120], scrub.Options{Anonymise: true})
	want := `{"anonymised":true,"fdbChecksum":"0123456789abcdef0123456789abcdef","format":1,` +
		`"ids":{"account#1":{"kind":"account","placeholder":1},`
	got := string(fixtures.Must(open(file).Metadata().JSON()))
	for _, want := range []string{want, `"server":{"version":"3.0.0"}`, `"1300":5`, `"xml":"<obj><char/><pet><p id=\"5\" n=\"xxxxxx\"/></pet></obj>"`} {
		if !strings.Contains(got, want) || strings.Contains(got, "Bexley") {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}
