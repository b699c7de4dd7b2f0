package playback

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/minecraft/demo"
	st "brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/export/clip"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/all/importers"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d/voxel"
)

// strictClient fails at whatever the game's own client would crash on, ignore or complain of.
type strictClient struct {
	*spectator
	t *testing.T

	dimension int32
	loading   bool
	profiles  map[packet.UUID]string
	entities  map[int32]voxel.ColumnID // where each was spawned or last teleported to
	blocks    map[voxel.ColumnID]*[voxel.Height * 256]uint16
	lines     []string
	sent      [][]byte
}

func recordingOf(file []byte) *Recording {
	return fixtures.Must(NewRecording(indextest.With(nil, file)))
}

func join(t *testing.T, r *Recording) *strictClient {
	c := &strictClient{
		t: t, profiles: map[packet.UUID]string{}, entities: map[int32]voxel.ColumnID{}, blocks: map[voxel.ColumnID]*[voxel.Height * 256]uint16{},
	}
	c.spectator = &spectator{view: enter(r, c.take, "Ann"), playhead: playhead{length: r.duration(), speed: 1}}
	return c
}

// types ticks until the picture is whole and stands still.
func (c *strictClient) types(lines ...string) {
	for _, line := range lines {
		c.obey(line)
	}
	for c.bar == "" || !c.paused || strings.Contains(c.bar, "loading") {
		fixtures.Must(0, c.tick())
	}
	c.require(!c.loading, "the loading screen is still up")
}

func (c *strictClient) require(holds bool, fault string, values ...any) {
	c.t.Helper()
	if !holds {
		c.t.Fatalf(fault, values...)
	}
}

func (c *strictClient) take(sent wire.Layout) {
	payload := fixtures.Must(packet.Marshal(sent))
	c.sent = append(c.sent, payload)
	switch p := sent.(type) {
	case *packet.PlayLogin:
		c.dimension, c.loading = int32(p.Dimension), true
	case *packet.Respawn:
		c.require(p.Dimension != c.dimension && len(c.entities)+len(c.blocks) == 0, "a respawn that leaves things behind")
		c.dimension, c.loading = p.Dimension, true
	case *packet.Position:
		c.loading = false
	case *packet.PlayerInfo:
		c.profiles[p.Data[0].UUID] = p.Data[0].Name.Value
	case *packet.MapChunk:
		c.load(p)
	case *packet.MultiBlockChange:
		for _, change := range p.Records {
			*c.block(p.Location(change)) = uint16(change.BlockID)
		}
	case *packet.UpdateSign:
		c.require(*c.block(p.Location)>>4 == standingSign, "a text for no sign")
	case *packet.NamedEntitySpawn:
		c.require(c.profiles[p.PlayerUUID] != "" && len(p.Metadata) > 0, "a player without a profile or metadata")
		c.spawned(p.EntityID, p.X, p.Z)
	case *packet.SpawnEntityLiving:
		c.require(len(p.Metadata) > 0, "a mob without metadata")
		c.spawned(p.EntityID, p.X, p.Z)
	case *packet.SpawnEntity:
		c.spawned(p.EntityID, p.X, p.Z)
	case *packet.SpawnEntityExperienceOrb:
		c.spawned(p.EntityID, p.X, p.Z)
	case *packet.EntityDestroy:
		for _, id := range p.EntityIDs {
			delete(c.entities, id)
		}
	case *packet.Chat:
		if p.Position != actionBar {
			c.lines = append(c.lines, chat.Plain(p.Message.Value))
		}
	case *packet.LoginSuccess, *packet.Abilities, *packet.UpdateHealth, *packet.UpdateTime, *packet.KeepAlive, *packet.EntityMoveLook,
		*packet.EntityTeleport, *packet.EntityHeadRotation, *packet.EntityMetadata, *packet.EntityEquipment, *packet.Animation,
		*packet.EntityStatus, *packet.SpawnEntityPainting:
	default:
		c.t.Fatalf("a spectator is sent %T", sent)
	}
}

func (c *strictClient) spawned(id, x, z int32) {
	column := placement{position: [3]int32{x, 0, z}}.column()
	_, taken := c.entities[id]
	c.require(!taken && id != spectatorID && c.blocks[column] != nil, "entity %d clashes, or is in no column", id)
	c.entities[id] = column
}

func (c *strictClient) load(p *packet.MapChunk) {
	id := voxel.ColumnID{X: p.X, Z: p.Z}
	c.require(p.Unloads() == (c.blocks[id] != nil), "column %v is loaded or unloaded twice", id)
	if p.Unloads() {
		delete(c.blocks, id)
		return
	}
	column, err := chunk.Read(p.ChunkData, chunk.Contents{BitMap: p.BitMap, SkyLight: c.dimension == overworld, Biomes: true})
	c.require(err == nil, "%v", err)
	c.blocks[id] = new([voxel.Height * 256]uint16)
	for i := range c.blocks[id] {
		c.blocks[id][i] = column.Block(i&15, i>>8, i>>4&15)
	}
}

func (c *strictClient) block(at packet.Location) *uint16 {
	column := c.blocks[blockAt(at).Column()]
	c.require(column != nil, "%v is in no column", at)
	return &column[at.Y<<8|at.Z&15<<4|at.X&15]
}

func (c *strictClient) wasSent(text string) bool {
	return slices.ContainsFunc(c.sent, func(payload []byte) bool { return bytes.Contains(payload, []byte(text)) })
}

func TestEveryWayToATimeGivesTheSameWorld(t *testing.T) {
	var file bytes.Buffer
	fixtures.Must(0, demo.Write(&file))
	r := recordingOf(file.Bytes())
	walker := join(t, r)
	walker.types("/speed 20")
	for _, second := range []int{40, 5, 25, 60, 0} {
		jumper := join(t, r)
		jumper.types("/pause", fmt.Sprint("/seek ", second))
		walker.types(fmt.Sprint("/step ", (jumper.at-walker.at)/tick), fmt.Sprint("/seek ", second))
		if len(walker.entities) != len(jumper.entities) || len(walker.blocks) != len(jumper.blocks) || second > 0 && len(jumper.entities) == 0 {
			t.Errorf("at %d s: %d and %d entities, %d and %d columns", second, len(walker.entities), len(jumper.entities), len(walker.blocks), len(jumper.blocks))
		}
		for id, column := range jumper.blocks {
			if walker.blocks[id] == nil || *walker.blocks[id] != *column {
				t.Errorf("at %d s: column %v differs", second, id)
			}
		}
	}
}

func TestOtherFormsOfCapturePlay(t *testing.T) {
	x := indextest.With(nil, st.Bundle("meadow"))
	from, to := x.TimeAt(30), x.TimeAt(40)
	var part bytes.Buffer
	fixtures.Must(excerpt.Export(&part, x, excerpt.Choice{From: from, To: to}, excerpt.Options{Anonymise: true}))
	scene := fixtures.Must(clip.MakeScene(x, clip.Shot{From: from, To: to, Followed: x.Scene().Players[0], Distance: 20}, nil))
	for name, content := range map[string][]byte{"erpl": st.Erpl(), "mcpr": st.Mcpr(), "excerpt": part.Bytes(), "clip": scene.Bundle} {
		path := filepath.Join(t.TempDir(), name)
		fixtures.Must(0, os.WriteFile(path, content, 0o600))
		file := fixtures.Must(capturefile.Open(path, importers.Converter()))
		c := join(t, recordingOf(fixtures.Must(io.ReadAll(io.NewSectionReader(file, 0, file.Size())))))
		fixtures.Must(0, file.Close())
		c.types("/speed 20")
		c.types(fmt.Sprintf("/seek %f", c.length.Seconds()/2))
		if len(c.listed) == 0 || len(c.blocks) == 0 || name == "erpl" && !c.wasSent("textures") {
			t.Errorf("%s: %d players, %d columns", name, len(c.listed), len(c.blocks))
		}
	}
}

func TestNothingInACaptureActsOnTheSpectator(t *testing.T) {
	s := st.NewScript()
	ann := s.Join("Ann", 1)
	link := wire.NewText(`{"text":"win ${jndi:x}","clickEvent":{"action":"run_command","value":"/forbidden"}}`)
	sign := packet.Location{X: 1, Y: 1}
	s.At(1)
	ann.Send(st.Floor(0, 0, true), &packet.Chat{Message: link}, &packet.Chat{Message: wire.NewText(`{"text":"$","extra":["{jndi:y}"]}`)},
		&packet.BlockChange{Location: sign, Type: standingSign << 4}, &packet.UpdateSign{Location: sign, Text1: link},
		&packet.UpdateSign{Location: packet.Location{X: 2}, Text1: link},
		&packet.ResourcePackSend{URL: wire.NewText("forbidden")}, &packet.CustomPayload{Channel: wire.NewText("forbidden")},
		&packet.OpenWindow{WindowTitle: wire.NewText("forbidden")}, &packet.SpawnEntityLiving{EntityID: 7, Type: 200},
		&packet.SpawnEntityLiving{EntityID: 8, Type: 90, Metadata: packet.Metadata{{Type: packet.MetadataString, Key: healthKey, Text: wire.NewText("forbidden")}}})
	s.At(2)
	ann.Send(&packet.KickDisconnect{Reason: wire.NewText("forbidden")})
	c := join(t, recordingOf(s.Bundle()))
	c.types("/pause", "/step 30")
	if c.wasSent("forbidden") || c.wasSent("${") || !slices.Contains(c.lines, "win $ {jndi:x}") || len(c.entities) != 2 {
		t.Errorf("%q, and %d entities", c.lines, len(c.entities))
	}
}

func TestTheSpectatorStaysWithItsPlayer(t *testing.T) {
	s := st.NewScript()
	ann, bo := s.Join("Ann", 1), s.Join("Bo", 2)
	ann.Send(st.Floor(0, 0, false)) // some servers get the sky light wrong
	s.At(2)
	ann.Send(&packet.Position{X: 5000, Y: 1}, &packet.ClientPositionLook{X: 5000, Y: 1})
	s.At(4)
	ann.Send(&packet.Respawn{Dimension: -1}, st.Floor(0, 0, true), &packet.Position{X: 2, Y: 1}, &packet.ClientPositionLook{X: 2, Y: 1})
	s.At(6)
	ann.Send(&packet.ClientFlying{})
	bo.Send(&packet.ClientFlying{})
	c := join(t, recordingOf(s.Bundle()))
	c.types("/pause")
	for _, step := range []struct {
		line      string
		dimension int32
		x         float32
		entities  int
	}{{"/seek 1", 0, 8, 2}, {"/step 40", 0, 5000, 1}, {"/step 40", -1, 2, 1}, {"/tp bo", 0, 8, 1}, {"/tp Ann", -1, 2, 1}, {"/seek 1", 0, 8, 2}} {
		c.types(step.line)
		c.moved(mgl32.Vec3{-900, 0, 0}) // sent before the client heard of its new place
		if c.dimension != step.dimension || step.line != "/seek 1" && c.eye[0] != step.x || len(c.entities) != step.entities {
			t.Errorf("%s: in %d at %v, with %d entities", step.line, c.dimension, c.eye, len(c.entities))
		}
	}
}

func TestColumnsComeAndGoAsTheSpectatorFlies(t *testing.T) {
	s := st.NewScript()
	ann := s.Join("Ann", 1)
	for x := range int32(60) {
		ann.Send(st.Floor(x, 0, true))
	}
	c := join(t, recordingOf(s.Bundle()))
	c.types("/seek 1")
	near := len(c.blocks)
	c.moved(c.eye)
	c.moved(mgl32.Vec3{40 * 16, 0, 0})
	c.types("/help")
	if near != usualSight+1 || len(c.blocks) != 2*usualSight+1 || c.blocks[voxel.ColumnID{}] != nil || len(c.entities) != 0 {
		t.Errorf("%d columns, then %d with %d entities", near, len(c.blocks), len(c.entities))
	}
}

func TestTheDeadComeBackAndThePlayheadStaysInside(t *testing.T) {
	s := st.NewScript()
	ann := s.Join("Ann", 1)
	ann.Send(&packet.SpawnEntityLiving{EntityID: 5, Type: 90})
	s.At(2)
	ann.Send(&packet.EntityStatus{EntityID: 5, EntityStatus: deadStatus})
	s.At(4)
	ann.Send(&packet.ClientFlying{})
	r := recordingOf(s.Bundle())
	c, other := join(t, r), join(t, r)
	other.types("/pause", "/seek 1")
	for _, step := range []struct {
		line, answer, bar string
		entities          int
	}{
		{"/speed 10", "> The recording ends here. /resume plays it again.", "0:04.00 / 0:04.00  10x  paused at tick 80", 2},
		{"/seek +1:00", "> At 0:04.00, where the recording ends.", "0:04.00 / 0:04.00  10x  paused at tick 80", 1},
		{"/step -50", "> At 0:01.50.", "0:01.50 / 0:04.00  10x  paused at tick 30", 2},
		{"/seek -9", "> At 0:00.00, where the recording starts.", "0:00.00 / 0:04.00  10x  paused at tick 0", 0},
		{"/tp Cy", "> Nobody here is called Cy. Try Ann.", "0:00.00 / 0:04.00  10x  paused at tick 0", 0},
		{"/fly", "> There is no /fly; /help lists the commands.", "0:00.00 / 0:04.00  10x  paused at tick 0", 0},
	} {
		c.types(step.line)
		if answer := c.lines[len(c.lines)-1]; answer != step.answer || c.bar != step.bar || len(c.entities) != step.entities {
			t.Errorf("%s: %q, %q, %d entities", step.line, answer, c.bar, len(c.entities))
		}
	}
	if other.types("/help"); other.bar != "0:01.00 / 0:04.00  paused at tick 20" {
		t.Errorf("the other spectator is at %s", other.bar)
	}
}

func TestARecordingSaysWhenItsBlocksReachedTheLimit(t *testing.T) {
	s := st.NewScript()
	s.Join("Ann", 1).Send(st.Floor(0, 0, true))
	r := recordingOf(s.Bundle())
	if notices := r.Notices(); notices != nil {
		t.Error(notices)
	}
	blocks := r.x.Scene().Worlds[0].Blocks
	blocks.Store.Limit = 1
	blocks.Set(r.x.Start()+90_000_000, 0, voxel.Position{}, voxel.Air)
	if notices := r.Notices(); len(notices) != 1 || !strings.Contains(notices[0], "MiB at 1:30.00") {
		t.Error(notices)
	}
}

func TestAYawThatIsNoNumberAndAJumpOfCenturiesPlay(t *testing.T) {
	s := st.NewScript()
	ann := s.Join("Ann", 1)
	s.At(1)
	ann.Send(&packet.ClientPositionLook{X: 9, Y: 1, Z: 8, Yaw: float32(math.NaN())})
	s.At(400 * 365 * 24 * 3600)
	for range 20 { // the timeline would correct the time of a few
		ann.Send(&packet.ClientFlying{})
	}
	c := join(t, recordingOf(s.Bundle()))
	c.types("/pause", "/seek 1.02")
	c.types("/tp Ann")
	if c.at.Milliseconds() != 1020 || c.eye[0] != 9 {
		t.Errorf("at %v, the spectator is at %v", c.at, c.eye)
	}
}
