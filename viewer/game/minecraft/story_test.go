package minecraft_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	st "brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/events"
	"brickshark/viewer/game"
	"brickshark/viewer/index/indextest"
)

func eventsOf(file []byte) []game.Event { return fixtures.Must(events.Find(indextest.With(nil, file))) }

func sentencesOf(all []game.Event, topics ...game.Topic) (texts []string) {
	for _, event := range all {
		if slices.Contains(topics, event.Kind) {
			texts = append(texts, event.Text)
		}
	}
	return texts
}

func TestTheSessionsTellTheirChatAndBlocksOnce(t *testing.T) {
	for name, ground := range map[string]string{"meadow": "Grass Block", "seabed": "Sand"} {
		expected, all := st.Expect(name), eventsOf(st.Bundle(name))
		first, second := expected.Players[0].Name, expected.Players[1].Name
		want := []string{first + " joined, in the Overworld", second + " joined, in the Overworld", second + " left", first + " attacked Pig"}
		for _, line := range expected.Chat {
			want = append(want, line.From+" said “"+line.Text+"”")
		}
		for _, block := range expected.BlockEdits {
			deed := map[string]string{"gold_block": "placed Block of Gold", "air": "dug " + ground}[block.Name]
			want = append(want, fmt.Sprintf("%s %s at %d, %d, %d", first, deed, block.At[0], block.At[1], block.At[2]))
		}
		got := slices.Concat(sentencesOf(all, game.Login), sentencesOf(all, game.Combat), sentencesOf(all, game.Chat), sentencesOf(all, game.Terrain))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if !slices.ContainsFunc(events.Fold(all), func(e events.Entry) bool { return e.Text == first+" placed 3 blocks" }) {
			t.Errorf("%s: the blocks are not folded", name)
		}
	}
}

func TestWhatIsTold(t *testing.T) {
	typed := func(line string) wire.Layout { return &packet.ClientChat{Message: wire.NewText(line)} }
	plain := func(line string) wire.Layout { return &packet.Chat{Message: wire.NewText(chat.Of(line))} }
	shown := func(key string, with ...string) wire.Layout {
		return &packet.Chat{Message: st.Sentence(key, with...), Position: 1}
	}
	floor, above := packet.Location{X: 3, Z: 4}, packet.Location{X: 3, Y: 1, Z: 4}
	const stone, gold, water = 1, 41, 9
	becomes := func(at packet.Location, id int32) wire.Layout {
		return &packet.BlockChange{Location: at, Type: id << 4}
	}
	click := func(item int16) wire.Layout {
		return &packet.ClientBlockPlace{Location: floor, Direction: 1, HeldItem: packet.Slot{BlockID: item, ItemCount: 1}}
	}
	for want, play := range map[string]func(s *st.Script, ann, bo *st.Client){
		"Ann said “hi”|Ann said “hi”": func(_ *st.Script, ann, bo *st.Client) {
			for range 2 {
				ann.Send(typed("hi"), shown("chat.type.text", "Ann", "hi"))
				bo.Send(shown("chat.type.text", "Ann", "hi"), plain("Welcome: have fun"))
			}
		},
		"Ann said “hello”|The chat showed “[VIP] Bo: sure”": func(_ *st.Script, ann, bo *st.Client) {
			ann.Send(typed("hello"), plain("[Admin] Ann: hello"), plain("[VIP] Bo: sure"))
			bo.Send(plain("[Admin] Ann: hello"), plain("[VIP] Bo: sure"))
		},
		"Ann whispered to Bo “psst you”|Ann typed “/tell Nobody hi”|Ann typed “/home”": func(_ *st.Script, ann, bo *st.Client) {
			ann.Send(typed("/tell bo psst  you"), shown("commands.message.display.outgoing", "Bo", "psst you"))
			bo.Send(shown("commands.message.display.incoming", "Ann", "psst you"))
			ann.Send(typed("/tell Nobody hi"), typed("/home"))
		},
		"Bo attacked Ann|Ann died in a fight (Bo)|Ann respawned in the Overworld|Ann went to the Nether": func(s *st.Script, ann, bo *st.Client) {
			death := shown("death.attack.player", "Ann", "Bo")
			bo.Send(&packet.ClientUseEntity{Target: 1, Mouse: packet.Attack}, &packet.EntityStatus{EntityID: 1, EntityStatus: 3}, death)
			ann.Send(death, &packet.UpdateHealth{})
			s.At(15)
			ann.Send(&packet.UpdateHealth{}, &packet.Respawn{}, &packet.Respawn{Dimension: -1})
		},
		"Cy appeared in the player list|Cy left the player list|Bo was disconnected with “Bye”": func(_ *st.Script, ann, bo *st.Client) {
			for _, action := range []int32{packet.AddPlayer, packet.RemovePlayer} {
				ann.Send(st.Listing(action, "Cy"))
				bo.Send(st.Listing(action, "Cy"))
			}
			bo.Send(&packet.KickDisconnect{Reason: wire.NewText(`"Bye"`)})
			ann.Send(st.Listing(packet.RemovePlayer, "Bo"))
		},
		"Ann left, or was no longer recorded": func(s *st.Script, ann, bo *st.Client) {
			ann.Send(st.Listing(packet.RemovePlayer, "Bo")) // as a plugin hides a player
			s.At(60)
			bo.Send(&packet.ClientFlying{})
		},
		"Ann placed Block of Gold at 3, 1, 4": func(_ *st.Script, ann, bo *st.Client) {
			ann.Send(click(gold), becomes(floor, stone), becomes(above, gold))
			bo.Send(becomes(above, gold))
		},
		"Ann clicked at 3, 0, 4 holding Stone, and the server confirmed no change": func(_ *st.Script, ann, _ *st.Client) {
			ann.Send(click(stone), becomes(floor, stone), becomes(above, 0))
		},
		"Ann finished digging at 3, 0, 4, and the server confirmed no change": func(s *st.Script, ann, _ *st.Client) {
			ann.Send(&packet.ClientBlockDig{Location: floor}, &packet.ClientBlockDig{Status: 2, Location: floor}, becomes(floor, stone))
			s.At(20)
			ann.Send(becomes(floor, 0))
		},
		"Ann clicked at 3, 0, 4 holding Stone, but the capture may lack the answer": func(_ *st.Script, ann, _ *st.Client) {
			ann.Send(click(stone))
		},
		"Ann finished digging at 3, 0, 4, but the capture may lack the answer": func(s *st.Script, ann, _ *st.Client) {
			ann.Send(&packet.ClientBlockDig{Status: 2, Location: floor})
			ann.Lose(wire.ToClient)
			s.At(20)
			ann.Send(&packet.ClientFlying{})
		},
		"Ann clicked at 3, 0, 4 holding Block of Gold, and the server confirmed no change": func(s *st.Script, ann, _ *st.Client) {
			ann.Send(click(gold))
			s.At(20)
			ann.Send(&packet.ClientFlying{})
		},
		"": func(_ *st.Script, ann, _ *st.Client) {
			const sword = 276
			ann.Send(click(sword), becomes(above, water))
			ann.Send(&packet.ClientBlockDig{Location: floor}, &packet.ClientBlockDig{Status: 1, Location: floor}, becomes(floor, 0))
		},
	} {
		s := st.NewScript()
		ann, bo := s.Join("Ann", 1), s.Join("Bo", 2)
		ann.Send(st.Floor(0, 0, true), st.Listing(packet.AddPlayer, "Bo"))
		s.At(10)
		play(s, ann, bo)
		if got := strings.Join(sentencesOf(eventsOf(s.Bundle()), game.Topics...)[2:], "|"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestARepeatedLoginIsNoArrival(t *testing.T) {
	s := st.NewScript()
	s.Connect().Send(st.Handshake(packet.Login), &packet.LoginSuccess{Username: wire.NewText("Ann")}, &packet.PlayLogin{Dimension: 1})
	if got := sentencesOf(eventsOf(s.Bundle()), game.Login); !slices.Equal(got, []string{"Ann was playing, in the End"}) {
		t.Error(got)
	}
}
