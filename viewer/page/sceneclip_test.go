package page_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/page/userdata"
)

const sceneOfTheFight = `"from":115,"to":125,"scene":true,"view":{"time":115,"follow":0,"tracking":true,"camera":"orbit"}`

// The fight is from 64 s to 88 s. The camera is on the player or free, at numbers with all their digits.
func TestWholeLinksToTheRealFightFitADiscordMessage(t *testing.T) {
	const address = "https://darkflameuniverse.example.org/tools/brickshark/#"
	tables := fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")))
	sender := newTab(memoryStore{})
	ask[userdata.GameData](sender, "useGameData", `"name":"CDServer.sqlite","tables":%s`, fixtures.Must(json.Marshal(tables)))
	sender.open(fixtures.Must(os.ReadFile(fixtures.Outside(t, "real-game/recordings/1100-avant-gardens.bundle"))))
	for from := 58; from <= 82; from += 3 {
		ask[stage.Frame](sender, "frame", `"time":%d,"tracking":true,"selected":-1,"reset":true,"orbit":[0.7,0.01],"zoom":-0.1`, from)
		made := sender.makeClip(`"from":%d,"to":%d,"scene":true,"room":%d,"view":{"time":%[1]d,"tracking":%[4]v,"camera":"orbit","hidden":{"trails":true}}`,
			from, from+10, 2000-len(address), from%2 == 0)
		if length := len(address + made.Fragment); made.Fragment == "" || length > 2000 || made.Cut != "" {
			t.Errorf("from %d s it takes %d characters: %s", from, length, made.Cut)
		}
	}
}

func TestAFragmentFitsItsRoomOrSaysWhyNot(t *testing.T) {
	sender := twoPlayers()
	sender.frame(115, 0)
	for room := 380; room < 560; room += 7 {
		made := sender.makeClip(`"from":115,"to":125,"scene":true,"room":%d,"view":{"time":115,"tracking":%v,"camera":"top"}`, room, room%2 == 0)
		if (len(made.Fragment) > room) != strings.Contains(made.Cut, "would not fit") {
			t.Errorf("in %d it takes %d, and says %q", room, len(made.Fragment), made.Cut)
		}
	}
}

func TestAnOpenedSceneClipHasASceneAndEventsButNoPackets(t *testing.T) {
	recipient, view := twoPlayers().sendClip(sceneOfTheFight)
	summary := recipient.finish()
	if summary.Records != 0 || summary.HasPackets || !strings.Contains(summary.SceneClip, "has no packets") || summary.Duration != 10 ||
		summary.LacksDatabase || len(summary.Notices) > 0 {
		t.Errorf("its summary is %+v", summary)
	}
	frame := recipient.frame(4.5, view.Follow)
	if enemy := label(frame, "Grumble Bot"); enemy == nil || enemy.Health == "" || frame.World != twoPlayers().frame(119, 0).World {
		t.Fatalf("it shows %+v", frame)
	}
	events := ask[page.EventListing](recipient, "events", `"count":50,"search":"hit Grumble"`)
	if len(events.Items) != 3 || events.Items[1].Text != "Player 1 hit Grumble Bot for 2" || events.Items[0].Index != -1 {
		t.Errorf("its hits are %+v", events.Items)
	}
	if report := ask[string](recipient, "eventReport", ""); !strings.Contains(report, "has no packets") || !strings.Contains(report, "Tin Cog dropped") {
		t.Errorf("its report is %s", report)
	}

	view.Actor = label(frame, "Grumble Bot").Number
	link := ask[page.ViewLink](recipient, "viewLink", `"actor":%d,"follow":%d,"record":-1,"time":3`, view.Actor, view.Follow)
	if _, passedOn := newTab(nil).openClip(link.Fragment); passedOn.Actor != view.Actor || passedOn.Follow != view.Follow {
		t.Errorf("%+v is passed on as %+v", view, passedOn)
	}
}

func TestNoOperationStumblesOverASceneClip(t *testing.T) {
	fragment := twoPlayers().makeClip(sceneOfTheFight).Fragment
	for op, operation := range page.Operations {
		if operation.Scope != page.OfCapture {
			continue
		}
		recipient, _ := newTab(nil).openClip(fragment)
		// An error will do, since many need a packet. A panic fails the test.
		if job, err := recipient.Handle(op, []byte("{}")); err == nil && operation.JobResult != nil {
			_, _ = recipient.Handle("job", fmt.Appendf(nil, `{"job":%d}`, job))
		}
	}
}

func TestASceneClipIsSeenInTheRecipientsScenery(t *testing.T) {
	fragment := twoPlayers().makeClip(`"from":14,"to":18,"scene":true,"view":{"time":14,"tracking":true}`).Fragment
	recipient := newTab(memoryStore{})
	recipient.useDatabase()
	paths := []string{"res/mesh/invented/obj_30001.nif", "res/maps/invented/dock/dock.luz"}
	zone := fixtures.Must(os.ReadFile("../../decode/lego/gamedata/zone/testdata/ledge/ledge.luz"))
	fixtures.Must(recipient.Handle("useClient", fixtures.Must(json.Marshal(map[string]any{"paths": paths})), oneTriangle(), fileOf(zone)))
	recipient.openClip(fragment)
	facts, frame := recipient.inspect(2, "Guide Marlo")
	if !frame.HasLevel || !slices.ContainsFunc(facts, func(text string) bool { return strings.Contains(text, "obj_30001.nif") }) {
		t.Errorf("the NPC has %v in %+v", facts, frame)
	}
}
