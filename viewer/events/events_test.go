package events_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/events"
	"brickshark/viewer/game"
	"brickshark/viewer/index/indextest"
)

type action struct {
	Kind, Message, Action, Username, Text, To, Name, CharacterID string
	Record, MissionID, State, Count                              int
	Item, LOT                                                    int32
	ExpectSuccess                                                bool
}

// Each thing that the script did must be the next event of its kind, and no event of these kinds may be left over.
func TestEventsAreWhatTheScriptsDid(t *testing.T) {
	for _, run := range fixtures.Runs {
		var script struct{ Actions, Chat []action }
		fixtures.Unmarshal(fixtures.Must(os.ReadFile(fixtures.Outside(t, "dlu/"+run+".expected.json"))), &script)
		x, names := indextest.Run(run), map[string]string{}
		for _, visitor := range fixtures.Expect(run).WorldVisits {
			names[fmt.Sprint(visitor.CharacterID)] = strings.Replace(visitor.Name, "Tamsin", "BriskWaffleBadger", 1) // hers awaits approval
		}
		left := fixtures.Must(events.Find(x))
		for _, a := range append(script.Actions, script.Chat...) {
			kind, text := expected(a, names[a.CharacterID], x.TemplateName)
			if kind == "" {
				continue
			}
			at := slices.IndexFunc(left, func(e game.Event) bool { return e.Kind == kind && e.Index >= a.Record })
			if at < 0 || !strings.Contains(left[at].Text, text) || left[at].Index > a.Record+12 {
				t.Fatalf("%s: record %d should be %s %q, in %v", run, a.Record, kind, text, left[max(at, 0):])
			}
			left = slices.Delete(left, at, at+1)
		}
		for _, event := range left {
			if !slices.Contains([]game.Topic{game.Mission, game.Death, game.Loot, game.Coins, game.Combat}, event.Kind) {
				t.Errorf("%s: the script did not do %+v", run, event)
			}
		}
	}
}

func expected(a action, who string, lot func(int32) string) (game.Topic, string) {
	switch a.Kind + a.Message + a.Action {
	case "login":
		return game.Login, a.Username + map[bool]string{true: " logged in", false: " failed to log in: wrong password"}[a.ExpectSuccess]
	case "levelLoadComplete":
		return game.World, who + " entered "
	case "chat":
		return game.Chat, who + " said “" + a.Text + "”"
	case "chatCheck":
		if a.Text == "xyzzy zorkmid" {
			return game.Chat, who + " tried to say “" + a.Text + "” (refused"
		}
	case "whisper":
		return game.Whisper, who + " whispered to " + a.To + " “" + a.Text + "”"
	case "gameMessagePARSE_CHAT_MESSAGE":
		return game.Command, who + " typed “" + a.Text + "”"
	case "gameMessageMISSION_DIALOGUE_OK":
		return game.Mission, fmt.Sprint(who, map[int]string{1: " accepted", 4: " completed"}[a.State], " mission ", a.MissionID)
	case "gameMessageBUY_FROM_VENDOR":
		if a.Item == -1 {
			return game.Property, who + " claimed"
		}
		return game.Purchase, who + " bought " + map[int]string{3: "3 × "}[a.Count] + lot(a.Item)
	case "gameMessageSELL_TO_VENDOR":
		return game.Purchase, who + " sold "
	case "gameMessageUPDATE_MODEL_FROM_CLIENTplace":
		return game.Model, who + " placed " + lot(a.LOT)
	case "gameMessageDELETE_MODEL_FROM_CLIENTpickUp":
		return game.Model, who + " picked up "
	case "gameMessageDELETE_MODEL_FROM_CLIENTputAway":
		return game.Model, who + " put away "
	case "gameMessageBBB_SAVE_REQUESTsaveBrickModel":
		return game.Model, who + " built a brick model"
	case "gameMessageUPDATE_PROPERTY_OR_MODEL_FOR_FILTER_CHECKrename":
		return game.Property, who + " renamed the property from no name to “" + a.Name + "”"
	case "gameMessageSET_PROPERTY_ACCESSsetPrivacy":
		return game.Property, who + " made the property public"
	case "gameMessageCONTROL_BEHAVIORS":
		if a.Record == 164 {
			return game.Model, who + " edited the behaviors"
		}
	}
	return "", ""
}

func texts(records []bundle.Record, query string) (all []string) {
	for _, event := range events.Search(fixtures.Must(events.Find(indextest.Open(bundletest.File(nil, records)))), query) {
		all = append(all, event.Text)
	}
	return all
}

// again appends copies of some records, a tenth of a second after the last.
func again(records []bundle.Record, copies ...int) []bundle.Record {
	for _, i := range copies {
		record := records[i]
		record.Time = records[len(records)-1].Time + 100_000
		records = append(records, record)
	}
	return records
}

// rewrite changes a record's packet.
func rewrite[Body any](record *bundle.Record, direction wire.Direction, change func(Body)) {
	p, _ := new(packet.Decoder).Decode(record.Data, direction)
	change(p.Body.(Body))
	data, _, err := wire.Encode(p)
	record.Data, record.Bits = fixtures.Must(data, err), 0
}

func TestEachThingIsToldOnce(t *testing.T) {
	all := bundletest.Run("two-players")
	if got := texts(all, "DEATH"); !slices.Equal(got, []string{
		"Wobbly Crate was smashed by OrrinVale", "Clay Urn was smashed by OrrinVale", "Plank Bridge was smashed",
		"Grumble Bot was smashed by OrrinVale",
	}) {
		t.Errorf("deaths: %q", got)
	}
	if got := texts(again(all[:141:141], 138, 139, 140), "hello  orrin"); len(got) != 2 {
		t.Errorf("a line said twice: %q", got)
	}
	if got := texts(slices.Delete(all[:141], 138, 139), "hello"); !slices.Equal(got, []string{"OrrinVale said “hello there”"}) {
		t.Errorf("a line that was only heard: %q", got)
	}
}

func TestARenameGivesBothNames(t *testing.T) {
	records := again(bundletest.Run("property")[:180], 179)
	rewrite(&records[180], wire.ToClient, func(data *gamemsg.DownloadPropertyData) { data.Name = wire.Text{Value: "Yard"} })
	if got := texts(records, "renamed"); len(got) != 2 || !strings.HasSuffix(got[1], "from “Wren Garden” to “Yard”") {
		t.Errorf("got %q", got)
	}
}

func TestACommandWithAPasswordIsNotTold(t *testing.T) {
	records := bundletest.Run("two-players")[:46]
	rewrite(&records[45], wire.ToServer, func(m *gamemsg.ParseChatMessage) { m.Command = wire.Text{Value: "/join sesame"} })
	if got := texts(records, "sesame"); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestUsersTextStaysOnItsLineOfTheReport(t *testing.T) {
	records := bundletest.Run("first-login")[:113]
	rewrite(&records[112], wire.ToServer, func(m *packet.ChatRequest) {
		m.Message, m.Length = wire.Text{Value: "a”\r\n2000 Bob\x1b[2J\u202e\u2028é"}, 30
	})
	x := indextest.Open(bundletest.File(nil, records))
	var report strings.Builder
	found := events.Search(fixtures.Must(events.Find(x)), "said")
	fixtures.Must(0, events.WriteReport(&report, x, events.Source{Name: "a\nb", SHA256: []byte{0xAB}, Query: events.Query{Search: "said"}}, found))
	for _, want := range []string{"File:     a\\nb\nSHA-256:  ab\n", `said “a””\r\n2000 Bob\x1b[2J\u202e\u2028é”` + "\n"} {
		if !strings.Contains(report.String(), want) {
			t.Errorf("%q is not in\n%s", want, report.String())
		}
	}
}
