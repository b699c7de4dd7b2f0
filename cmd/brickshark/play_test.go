package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	st "brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/prismarine"
	"brickshark/decode/wire"
)

// spectatorBot is mineflayer, on `brickshark play`.
type spectatorBot struct{ *prismarine.Script }

// botView is what it holds.
type botView struct {
	Bar, GameMode, Dimension string
	TimeOfDay                int
	Entities                 []botEntity
	Blocks                   []struct {
		Name, Sign      string
		SkyLight, Biome int
	}
	Heard, Swings []string
}

type botEntity struct {
	Name       string
	Position   [3]float64
	HeadYaw    float64
	Sneaking   bool
	Equipment  [5]string
	Properties []struct{ Name, Value, Signature string }
}

func spectate(t *testing.T, path, name string) spectatorBot {
	prismarine.Path(t, "")
	printed, stderr := io.Pipe()
	command := rootCommand()
	command.SetArgs([]string{"play", path, "--listen", "0"})
	command.SetErr(stderr)
	ended := make(chan error, 1)
	go func() {
		ended <- command.ExecuteContext(t.Context())
		stderr.Close()
	}()
	t.Cleanup(func() { fixtures.Must(0, <-ended) })
	first, _ := bufio.NewReader(printed).ReadString('\n')
	go func() { fixtures.Must(io.Copy(io.Discard, printed)) }()
	port := regexp.MustCompile(`127\.0\.0\.1:(\d+)`).FindStringSubmatch(first)
	if port == nil {
		t.Fatalf("it printed %q", first)
	}
	bot := spectatorBot{prismarine.Start(t, "spectator.cjs", "127.0.0.1", port[1], name)}
	bot.types("/step")
	return bot
}

func (b spectatorBot) types(line string, blocks ...[3]int32) (view botView) {
	b.Send(map[string]any{"line": line, "blocks": blocks})
	b.Receive(&view)
	return view
}

func (v botView) all(name string) []botEntity {
	return slices.DeleteFunc(slices.Clone(v.Entities), func(e botEntity) bool { return e.Name != name })
}

// only is the zero entity unless just one has the name.
func (v botView) only(name string) botEntity {
	if found := v.all(name); len(found) == 1 {
		return found[0]
	}
	return botEntity{}
}

// sentAt is the seconds at which a client sent each packet of some names.
func sentAt(records []bundle.Record, port uint16, names ...string) (times []float64) {
	for _, record := range records {
		if record.FromClient() && strings.HasSuffix(record.Peer.String(), fmt.Sprint(":", port)) && slices.Contains(names, packet.Identify(record.Data).Name()) {
			times = append(times, float64(record.Time-records[0].Time)/1e6)
		}
	}
	return times
}

func TestABotWatchesARealSession(t *testing.T) {
	t.Parallel()
	expected, records := st.Expect("meadow"), st.Records("meadow")
	builder := expected.Players[0]
	bot := spectate(t, write(t, "meadow.pcapng", st.Pcap("meadow")), "Watcher")

	places := map[[3]float64]bool{}
	lookAt := func(tick int, line string) {
		view := bot.types(line)
		for _, player := range expected.Players {
			times := sentAt(records, player.ClientPort, "position", "position_look")
			sent, _ := slices.BinarySearch(times, float64(tick)/20+0.5e-6)
			ghosts, want := view.all(player.Name), player.PositionsSent[sent-1]
			if len(times) != len(player.PositionsSent) || len(ghosts) != 1 || !strings.HasSuffix(view.Bar, fmt.Sprint("tick ", tick)) {
				t.Fatalf("%s: %+v", line, view)
			}
			got := ghosts[0].Position
			if math.Hypot(math.Hypot(got[0]-want[0], got[1]-want[1]), got[2]-want[2]) > 1.0/32 {
				t.Errorf("at tick %d, %s is at %v, and was at %v", tick, player.Name, got, want)
			}
			places[want] = true
		}
	}
	for _, second := range []int{44, 10, 30, 15, 40, 25, 35, 21} {
		lookAt(20*second, fmt.Sprint("/seek ", second))
	}
	for tick := 21*20 + 1; tick <= 23*20; tick++ {
		lookAt(tick, "/step")
	}
	if len(places) < 30 {
		t.Errorf("the ghosts were at only %d places", len(places))
	}

	var edited [][3]int32
	for _, block := range slices.Concat(expected.BlockEdits, expected.BlocksAtEnd) {
		edited = append(edited, block.At)
	}
	bot.types("/seek 0")
	bot.types("/speed 20")
	end := bot.types("/resume", edited...)
	for n, block := range slices.Concat(expected.BlockEdits, expected.BlocksAtEnd) {
		if end.Blocks[n].Name != block.Name {
			t.Errorf("at the end, %v is %s, and not %s", block.At, end.Blocks[n].Name, block.Name)
		}
	}
	for _, line := range expected.Chat {
		if n := strings.Count(strings.Join(end.Heard, "\n"), "<"+line.From+"> "+line.Text); n != 1 {
			t.Errorf("%q is heard %d times in %q", line.Text, n, end.Heard)
		}
	}
	if end.GameMode != "spectator" || !slices.Contains(end.Swings, builder.Name) {
		t.Errorf("as %s, it saw the swings %q", end.GameMode, end.Swings)
	}

	if before := bot.types("/seek -20", edited...); before.Blocks[0].Name != "air" || before.Blocks[3].Name != "grass" {
		t.Errorf("after seeking back, the placed and the dug block are %+v", before.Blocks[:4])
	}
	view := bot.types("/seek 0:42", edited...)
	if view.Blocks[0].Name != "gold_block" || len(view.all("Pig")) != 1 || len(view.all("Zombie")) != 1 || view.only(builder.Name).Equipment[0] != "gold_block" {
		t.Errorf("at 0:42: %+v", view)
	}
	for n, time := range sentAt(records, builder.ClientPort, "entity_action") {
		if sneaks := bot.types(fmt.Sprintf("/seek %f", time)).only(builder.Name).Sneaking; sneaks != (n == 0) {
			t.Errorf("at %v s, sneaking is %v", time, sneaks)
		}
	}
}

func TestABotWatchesItsOwnGhostThroughAPortal(t *testing.T) {
	t.Parallel()
	s := st.NewScript()
	ann := s.Join("Ann", 1)
	skinned := st.Listing(packet.AddPlayer, "Ann")
	skinned.Data[0].Properties = []packet.PlayerProperty{{Name: wire.NewText("textures"), Value: wire.NewText("e30="), Signature: wire.Some(wire.NewText("c2lnbmVk"))}}
	const standingSign, diamondHelmet, headSlot = 63, 310, 5
	sign := packet.Location{X: 2, Y: 1, Z: 3}
	ann.Send(skinned, st.Floor(0, 0, true), &packet.UpdateTime{Time: 13000}, &packet.ClientLook{Yaw: 90},
		&packet.SetSlot{Slot: headSlot, Item: packet.Slot{BlockID: diamondHelmet, ItemCount: 1}},
		&packet.BlockChange{Location: sign, Type: standingSign << 4})
	for n, text := range []string{"first", "second"} {
		s.At(float64(1 + n))
		ann.Send(&packet.UpdateSign{Location: sign, Text1: wire.NewText(`"` + text + `"`)})
	}
	s.At(4)
	ann.Send(&packet.Respawn{Dimension: -1}, st.Floor(0, 0, false), &packet.Position{X: 3, Y: 1, Z: 3}, &packet.ClientPositionLook{X: 3, Y: 1, Z: 3})
	bot := spectate(t, write(t, "portal.bundle", s.Bundle()), "Ann")

	at := [3]int32{sign.X, sign.Y, sign.Z}
	for _, step := range []struct {
		line, sign string
		timeOfDay  int
	}{{"/seek 2.1", "second", 13040}, {"/seek 1.1", "first", 13020}} {
		view := bot.types(step.line, at)
		if block := view.Blocks[0]; strings.TrimSpace(block.Sign) != step.sign || block.SkyLight != 9 || block.Biome != 2 || view.TimeOfDay != step.timeOfDay {
			t.Errorf("%s: %+v", step.line, view)
		}
		// Mineflayer's yaw is 0 towards -z, and turns the other way.
		if ghost := view.only("Ann"); fmt.Sprint(ghost.Properties) != "[{textures e30= c2lnbmVk}]" || ghost.Equipment[4] != "diamond_helmet" ||
			math.Abs(ghost.HeadYaw-math.Pi/2) > 0.01 {
			t.Errorf("%s: %+v", step.line, view.Entities)
		}
	}
	view := bot.types("/seek 4", at, [3]int32{2, 0, 3})
	if view.Dimension != "the_nether" || view.Blocks[0].Name != "air" || view.Blocks[1].Name != "stone" || view.only("Ann").Position != [3]float64{3, 1, 3} {
		t.Errorf("%+v", view)
	}
}

func TestPlayRefusesWhatItCannotShow(t *testing.T) {
	s := st.NewScript()
	s.Connect().Send(st.Handshake(packet.Status))
	for path, want := range map[string]string{
		twoPlayers:                          "only captures of Minecraft 1.8 can be played in the game, and this one is of LEGO Universe",
		write(t, "ping.bundle", s.Bundle()): "the capture shows no player in a world",
	} {
		if _, _, err := run("play", path, "--listen", "0"); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: %v", path, err)
		}
	}
}
