package filter_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/viewlink"
)

type capture struct {
	name  string
	x     *index.Index
	lines [][]byte
}

// damaged is a recording with gaps, and with packets that are cut short, too long or of no known kind.
func damaged() []byte {
	x := indextest.Run("property")
	var records []bundle.Record
	for i := range x.Len() {
		r := fixtures.Must(x.At(i))
		switch i % 11 {
		case 1:
			r.Data, r.Flags = r.Data[:len(r.Data)*2/3], r.Flags|bundle.Cut
		case 4:
			r.Data = append(r.Data, 1, 2, 3)
		case 7:
			records = append(records, bundle.Record{Time: r.Time, Source: r.Source, Flags: bundle.Gap, Bits: uint32(i % 5)})
		case 9:
			records = append(records, bundle.Record{Time: r.Time, Source: r.Source, Bits: 8, Data: []byte{200}})
		}
		records = append(records, r)
	}
	return bundletest.File(nil, records)
}

func captures(t *testing.T) (all []capture) {
	options := viewer.Options{GameData: []*viewer.GameData{fixtures.Must(viewer.LoadGameData(fixtures.Path("cdclient.fdb")))}}
	add := func(name string, file []byte) {
		opened := fixtures.Must(viewer.Open(t.Context(), bytes.NewReader(file), int64(len(file)), options))
		c := capture{name: name, x: indextest.Open(file)}
		fixtures.Must(0, opened.Each(func(r *viewer.Record) error {
			c.lines = append(c.lines, fixtures.Must(r.MarshalJSON()))
			return nil
		}))
		all = append(all, c)
	}
	for _, run := range fixtures.Runs {
		add(run, fixtures.Read(run+".bundle"))
	}
	add("damaged", damaged())
	return all
}

func selected(t *testing.T, x *index.Index, text string) (found []int) {
	t.Helper()
	f, err := filter.ParseIn(text, all.Games, time.FixedZone("", 2*3600))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	fixtures.Must(0, f.On(x).Select(0, x.Len(), func(i int) { found = append(found, i) }))
	return found
}

func TestTimesOfDayComeRoundAtMidnight(t *testing.T) {
	x := indextest.Run("two-players")
	const day, before = 24 * 3600, 20
	zone := time.FixedZone("", day-before-int(x.Start()/1e6%day))
	for text, holds := range map[string]func(clock string) bool{
		"time >= 23:59:50":                    func(clock string) bool { return clock >= "23:59:50" },
		"time < 0:00:05":                      func(clock string) bool { return clock < "00:00:05" },
		"time >= 0:00:10 and time < 12:00":    func(clock string) bool { return clock >= "00:00:10" && clock < "12:00:00" },
		"time in {23:59:50..0:00:05}":         func(clock string) bool { return clock <= "00:00:05" || clock >= "23:59:50" },
		"time not in {11:59:50 PM..12:00 AM}": func(clock string) bool { return clock >= "00:01:00" && clock < "23:59:50" },
		"time == 0:00:02 or time == 23:59":    func(clock string) bool { return clock == "00:00:02" || clock >= "23:59:00" },
		"time > 0:00 and time <= 0:01:59":     func(clock string) bool { return clock[:5] <= "00:01" },
		"time < 0:00:03 or time >= 23:59:45":  func(clock string) bool { return clock < "00:00:03" || clock >= "23:59:45" },
	} {
		var got, want []int
		for i := range x.Len() {
			if holds(time.UnixMicro(x.Time(i)).In(zone).Format(time.TimeOnly)) {
				want = append(want, i)
			}
		}
		fixtures.Must(0, fixtures.Must(filter.ParseIn(text, all.Games, zone)).On(x).Select(0, x.Len(), func(i int) { got = append(got, i) }))
		if !slices.Equal(got, want) || len(want) == 0 || len(want) == x.Len() {
			t.Errorf("%s selects %d records, and the clock %d of %d", text, len(got), len(want), x.Len())
		}
	}
}

func TestExamples(t *testing.T) {
	x, expected := indextest.Run("two-players"), fixtures.Expect("two-players")
	start := time.UnixMicro(x.Start()).In(time.FixedZone("", 2*3600)).Add(20 * time.Second).Truncate(time.Second)
	sent := expected.PositionsSent[len(expected.PositionsSent)/2].Position
	for _, same := range [][]string{
		{"chat -moderation -private -game_msg", " Chat, -moderation,-PRIVATE -game_msg", `name == general_chat_message`, "\uFEFFname = “GENERAL_CHAT_MESSAGE”\r\n"},
		{"t > 20s", "t > 20000", "t gt 0:20", "t > 0:00:20.0", "not t <= 20000ms"},
		{"time >= " + start.Format("15:04:05"), `time >= "` + start.Format(time.DateTime) + `"`, "time >= " + start.UTC().Format(time.RFC3339)},
		{"toServer and zone == 1000 or auth", "auth || (ZONE in {1000} toserver == true)", "auth or not -toServer and zone not in {0..999 1001..0xffff}"},
		{"time >= " + start.Format("15:04:05"), "time >= " + start.Format("3:04:05 PM"), "time >= " + start.Format("3:04:05pm"), `time >= "` + start.Format("2006-01-02 3:04:05 pm") + `"`},
		{
			fmt.Sprintf("time in {%d..%d}", start.UnixMilli(), start.UnixMilli()+999), "time == " + start.Format(time.TimeOnly),
			`time == "` + start.Format(time.DateTime) + `"`, "time in {" + start.Format("15:04:05.0..15:04:05") + ".9}",
		},
		{"chat", "chat and time <= " + start.Format(time.DateOnly), "chat time == " + start.Format(time.DateOnly), "chat not time > " + start.Format(time.DateOnly)},
		{`toServer and peer contains "127.0.0.1:"`, "toServer and peer == 127.0.0.1", "toServer and peer in {127.0.0.1} and peer != 127.0.0"},
		{"data contains e8:03", `data matches "\xe8\x03"`, `data matches "[\xE8-\xe8]\x03|\\xe8"`},
		{"not", `name contains "not"`},
		{"position_update", "data matches \"^S\\x04\\x00\\x16\"", "data contains 53:04:00:16:00:00:00", "data contains 0x53040016000000"},
		{"fields.position[1] < 0 or fields.position[0] > 0", "fields.position.y < 0 or fields.POSITION.x > 0"},
		{"position_update and " + filter.Equals("fields.position.x", float64(sent[0])), "toServer and " + filter.Equals("fields.position[0]", float64(sent[0]))},
		{"fields.responseCode == 1 login", "fields.responseCode == success login", `fields.responseCode == "SUCCESS (1)" login`},
		{"fields.lot == 1 and fields.health", "fields.lot == 1 and fields.DESTROYABLE.health"},
	} {
		first := selected(t, x, same[0])
		if len(first) == 0 || len(first) == x.Len() {
			t.Errorf("%s selects %d records", same[0], len(first))
		}
		for _, text := range same[1:] {
			if got := selected(t, x, text); !slices.Equal(got, first) {
				t.Errorf("%s selects %d records, and %s %d", text, len(got), same[0], len(first))
			}
		}
	}
	// The two characters' IDs are the same as 64-bit floats.
	if both := selected(t, x, "character > 0"); len(selected(t, x, filter.Equals("character", expected.Accounts[0].CharacterID))) >= len(both) {
		t.Error("IDs are not compared exactly")
	}
	password := expected.Accounts[0].Password
	wide := strings.Join(strings.Split(password, ""), `\x00`)
	if found := selected(t, x, `fields contains "`+password+`" or data contains "`+wide+`"`); found != nil {
		t.Errorf("a password is found in %v", found)
	}
	if selected(t, x, `data contains "`+strings.Join(strings.Split(expected.Accounts[0].Username, ""), `\x00`)+`" and login_request`) == nil {
		t.Error("the user name beside the password is not found")
	}
}

type breakable struct {
	io.ReaderAt
	broken bool
}

func (b *breakable) ReadAt(p []byte, at int64) (int, error) {
	if b.broken {
		return 0, errors.New("the file is gone")
	}
	return b.ReaderAt.ReadAt(p, at)
}

func TestHeaderTermsDoNotReadTheFile(t *testing.T) {
	records := make([]bundle.Record, 200) // more than the reader keeps in memory
	for i := range records {
		records[i] = bundle.Record{Time: int64(i), Source: bundle.SourceWorld, Zone: 1000, Bits: 8 * bundle.MaxPacketSize, Data: make([]byte, bundle.MaxPacketSize)}
	}
	content := bundletest.File(nil, records)
	file := &breakable{ReaderAt: bytes.NewReader(content)}
	x := fixtures.Must(index.Open(file, int64(len(content)), all.Games, nil))
	fixtures.Must(0, x.Finish())
	file.broken = true
	text := `zone == 1000 and bits > 8 and bytes > 1 and seq == 0 and not about == 1 and from == client and t < 1s and not fields.health`
	if found := selected(t, x, text); len(found) != len(records) {
		t.Errorf("%d records", len(found))
	}
	if _, err := fixtures.Must(filter.Parse("data contains 00", all.Games)).On(x).Match(0); err == nil {
		t.Error("the file was not needed for a packet's bytes either, so this proves nothing")
	}
}

func TestMistakesAndHintsHaveAPlaceAndANearName(t *testing.T) {
	x := indextest.Run("two-players")
	for _, c := range []struct {
		text, place, near string
		hint              bool
	}{
		{"zoen == 1000", "zoen", "zone", false},
		{"chat and health < 2", "health", "fields.health", false},
		{"feilds.lot == 1", "feilds.lot", "fields.lot", false},
		{`fields contanes "x"`, "contanes", "contains", false},
		{`"race me"`, `"race me"`, `fields contains "race me"`, false},
		{"status == exakt", "exakt", "exact", false},
		{"toServer & cut", "&", "&&", false},
		{"zone == dock", "dock", "", false},
		{"zone contains 1", "contains", "", false},
		{"(zone == 1", "(", "", false},
		{"zone == 1)", ")", "", false},
		{"zone in {1, 2", "{", "", false},
		{`name == "x`, `"x`, "", false},
		{`name ~ "("`, `"("`, "", false},
		{"time > noon", "noon", "", false},
		{strings.Repeat("(", filter.MaxDepth+1) + "x", "x", "", false},
		{strings.Repeat("not ", filter.MaxDepth+1) + "x", "x", "", false},
		{strings.Repeat("x ", filter.MaxLength), "", "", false},
		{"time > 13:00 PM", "13:00 PM", "", false},
		{`data ~ "é\xe8"`, `"é\xe8"`, "", false},
		{"chat from == world", "from == world", "from contains world", true},
		{"to in {world}", "world", "", true},
		{`data contains "hello there"`, `data contains "hello there"`, `fields contains "hello there"`, true},
		{"t > 90", "90", "90s", true},
		{"fields.helth < 2", "fields.helth", "fields.health", true},
		{`name == "POSITIN_UPDATE"`, `"POSITIN_UPDATE"`, `"POSITION_UPDATE"`, true},
		{"toSever", "toSever", "toServer", true},
	} {
		f, err := filter.Parse(c.text, all.Games)
		remark, _ := errors.AsType[*filter.SyntaxError](err)
		if err == nil && c.hint {
			remark = append(f.On(x).Hints(), nil)[0]
		}
		if remark == nil || (err == nil) != c.hint || c.text[remark.Start:remark.End] != c.place || remark.Near != c.near {
			t.Errorf("%.40s: %v", c.text, remark)
		}
	}
}

func TestAFieldTermHintsAtUnreadComponents(t *testing.T) {
	with, without := indextest.Run("two-players"), indextest.With(nil, fixtures.Read("two-players.bundle"))
	for text, want := range map[string]bool{
		"fields.health < 2": true, `not fields contains "x"`: true, `chat and fields contains "x"`: false, "fields.responseCode": false, "replica": false,
	} {
		f := fixtures.Must(filter.Parse(text, all.Games))
		if hints := f.On(without).Hints(); (len(hints) == 1 && hints[0].Unread) != want || f.On(with).Hints() != nil {
			t.Errorf("%s: %v", text, hints)
		}
	}
}

func TestCompletion(t *testing.T) {
	x := indextest.Run("two-players")
	for typed, want := range map[string]string{
		"zo": "zone ", "zone ": "zone == ", "zone in {0, 10": "zone in {0, 1000", "chat a": "chat and ", "fie": "fields.",
		"not fields.heal": "not fields.health", `name == "position_u`: `name == "POSITION_UPDATE"`, "toServer==t": "toServer==true",
	} {
		if start, offers := filter.Complete(typed, x); offers == nil || typed[:start]+offers[0].Text != want {
			t.Errorf("%s: from %d, %v", typed, start, offers)
		}
	}
}

func TestWhichFiltersAreImpersonal(t *testing.T) {
	isPlain := func(words string) bool { return viewlink.IsPlainFilter(words, []string{"Chat"}, all.Games) }
	for text, want := range map[string]bool{
		"position -update": true, `name == "POSITION_UPDATE" and not zone == 1000`: true, "fields.health < 2 and t > 1:30": true,
		"status != exact and connection == 3": true, "chat": false, "bexley": false, `fields contains "position"`: false,
		"about == 1152921510436607007": false, "character > 0": false, "account == 2": false, "fields.accountID == 2": false,
		"fields.bexley": false, `peer == "10.0.0.1:5"`: false, "data contains 42:00": false, "fields.target in {1..288300744895889662}": false,
		`name == "bexley"`: false, "zone == 1152921510436607007": false,
	} {
		if fixtures.Must(filter.Parse(text, all.Games)).IsImpersonal(isPlain) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"chat -moderation", `name == "X" and not zone in {1, 2..3}`, `fields["a b"][0].x ~ "^a\"" || !toServer`, "t > 1:30 && time < 14:00",
		"data contains 53:05", "((", "fields.", "zone not", "“", "fields[",
	} {
		f.Add(seed)
	}
	x := indextest.Run("first-login")
	f.Fuzz(func(t *testing.T, text string) {
		if start, _ := filter.Complete(text, x); start > len(text) {
			t.Errorf("completion starts at %d", start)
		}
		parsed, err := filter.Parse(text, all.Games)
		var remarks []*filter.SyntaxError
		if mistake, isMistake := errors.AsType[*filter.SyntaxError](err); isMistake {
			remarks = append(remarks, mistake)
		} else {
			remarks = parsed.On(x).Hints()
			fixtures.Must(0, parsed.On(x).Select(0, 40, func(int) {}))
		}
		for _, remark := range remarks {
			if remark.Start > remark.End || remark.End > len(text) || remark.Problem == "" || strings.Count(remark.Pointer(), "\n") != 1 {
				t.Errorf("%+v", *remark)
			}
		}
	})
}
