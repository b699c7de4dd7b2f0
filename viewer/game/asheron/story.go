package asheron

import (
	"cmp"
	"fmt"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

type teller struct {
	*game.Story
	x         game.Capture
	reading   *reading
	referrals referrals
}

func (r *reading) Teller(x game.Capture, story *game.Story) game.Teller {
	return &teller{Story: story, x: x, reading: r}
}

var verbs = map[message.ID]string{
	message.IDTalk: "said", message.IDHearSpeech: "said", message.IDHearRangedSpeech: "said",
	message.IDEmote: "emoted", message.IDSoulEmote: "emoted", message.IDHearEmote: "emoted", message.IDHearSoulEmote: "emoted",
	message.IDChatChannel: "said in a channel", message.IDHearChannel: "said in a channel", message.IDTurbineChat: "said in global chat",
	message.IDTell: "whispered", message.IDTalkDirect: "whispered", message.IDHearTell: "whispered",
}

var channels = map[string]game.Channel{"said": game.Said, "emoted": game.Emoted}

func (*teller) Wants(of game.ID) bool {
	id := message.ID(of)
	return verbs[id] != "" || refusals[id] != "" || id == message.IDConnectResponse || id == message.IDLogOff || id == message.IDPlayerKilled ||
		id == message.IDReferral || id == message.IDWorldLoginRequest
}

func (t *teller) Add(i int, record *bundle.Record) {
	decoded, status := t.x.Decode(i, record)
	if status != wire.Exact {
		return
	}
	t.referrals.add(t.x, i, record)
	own, ownID, m := "Someone", int64(0), decoded.(*message.Message)
	if player := t.x.PlayerOf(i); player != nil {
		own, ownID = player.Label(), player.Character
	}
	say := func(speaker int64, name, text string) {
		if record.FromClient() || name == "" {
			speaker, name = ownID, own
		}
		at := t.once(i, record, game.Echo{Topic: game.Chat, Subject: speaker, Text: text}, name+" "+verbs[m.ID]+" "+game.Quote(text))
		t.Spoke(at, record, game.Speech{Speaker: speaker, Name: name, Channel: cmp.Or(channels[verbs[m.ID]], game.InGroup), Text: text})
	}
	switch body := m.Body.(type) {
	case *message.TurbineChat:
		if body.Type != message.TurbineResponse {
			say(int64(body.SpeakerID), body.DisplayName.Value, body.Text.Value)
		}
	case *message.Chat:
		if verbs[m.ID] != "whispered" {
			say(int64(body.SenderID), body.SenderName.Value, body.Text.Value)
			return
		}
		speaker, from, to := int64(body.SenderID), body.SenderName.Value, own
		if record.FromClient() {
			speaker, from, to = ownID, own, cmp.Or(body.TargetName.Value, t.nameOf(record, body.TargetID))
		}
		text := from + " whispered to " + to + " " + game.Quote(body.Text.Value)
		at := t.once(i, record, game.Echo{Topic: game.Whisper, Text: text}, text)
		t.Spoke(at, record, game.Speech{Speaker: speaker, Name: from, Channel: game.Whispered, To: to, Text: body.Text.Value})
	default:
		t.happen(i, record, m.ID, own)
	}
}

func (t *teller) happen(i int, record *bundle.Record, id message.ID, own string) {
	switch why := refusal(t.x, i, record); {
	case why != "":
		t.Fail(i, game.Login, own+" was turned away: "+why)
	case id == message.IDConnectResponse:
		t.Tell(i, game.Login, own+" connected")
	case id == message.IDLogOff && !record.FromClient():
		t.Tell(i, game.Login, own+" logged off")
	case id == message.IDPlayerKilled:
		killed, _ := t.x.Describe(i, record).Root.Child("killedId").Value.(int64)
		t.once(i, record, game.Echo{Topic: game.Death, Subject: killed}, t.nameOf(record, uint32(killed))+" died")
	}
}

// once keeps apart the events of servers that are known to differ.
func (t *teller) once(i int, record *bundle.Record, key game.Echo, text string) int {
	key.Subject |= int64(t.reading.on[t.x.Connection(i)].server.listed) << 32
	return t.Once(i, record, key, text)
}

func (t *teller) nameOf(record *bundle.Record, id uint32) string {
	if actor := t.reading.FindAt(game.WorldOf(record), int64(id), record.Time); actor != nil {
		return t.x.ActorName(actor)
	}
	return cmp.Or(t.reading.names[int64(id)], fmt.Sprintf("object %08X", id))
}

func (t *teller) Finish() {
	t.tellTroubles()
	t.tellLostReferrals()
	for n, visit := range t.reading.scene.Visits {
		text := visit.Player.Label() + " was in Dereth"
		if visit.World.Zone != message.Dereth {
			text = visit.Player.Label() + " entered " + t.x.ZoneName(visit.World.Zone)
		} else if visit.Place != "" {
			text = visit.Player.Label() + " arrived at " + visit.Place
		}
		t.Tell(t.reading.arrivals[n], game.World, text)
	}
}
