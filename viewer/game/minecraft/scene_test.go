package minecraft_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/objects"
	"brickshark/viewer/summary"
	"brickshark/world3d"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestALaggingViewerNeitherJittersATrackNorEndsIt(t *testing.T) {
	s := newScript()
	ann, bob := s.join("Ann", 1, 0), s.join("Bob", 2, 0)
	ann.send(mob(9, pig, 10))
	bob.send(mob(9, pig, 10))
	ann.at(1, stepEast(9), stepEast(9), stepEast(9))
	bob.at(2.5, stepEast(9))
	ann.at(2.6, destroy(9))
	bob.at(2.7, stepEast(9), stepEast(9), stepEast(9))
	bob.at(4, destroy(9))
	ann.at(6, mob(9, pig, 20))
	actor := onlyActor(t, s.open(), "Pig")
	same(t, "way", way(actor), "10 11 12 13 14 !20")
	same(t, "presence", presence(actor), "[0-4][6-]")
}

func TestAPlayersOwnWordWinsUntilItFallsSilent(t *testing.T) {
	s := newScript()
	ann, bob := s.join("Ann", 1, 0), s.join("Bob", 2, 5)
	bob.meet("Ann", 1, 0)
	ann.at(0.5, &packet.ClientPosition{X: 0.75, Y: 64})
	bob.at(0.6, stepEast(1))
	bob.at(4, stepEast(1))
	same(t, "way", way(onlyActor(t, s.open(), "Ann")), "0 0.75 2")
}

func TestATeleportIsOneJumpThoughClaimsWereUnderWay(t *testing.T) {
	s := newScript()
	ann := s.join("Ann", 1, 10)
	ann.at(0.1, &packet.Position{X: 5, Flags: 0x1F}, &packet.ClientPosition{X: 10.25, Y: 64})
	ann.at(0.2, &packet.ClientPositionLook{X: 15.25, Y: 64}, &packet.ClientPosition{X: 15.5, Y: 64})
	same(t, "way", way(onlyActor(t, s.open(), "Ann")), "10 10.25 !15.25 15.5")

	toClient := onlyWhere(s.records, func(r bundle.Record) bool { return !r.FromClient() })
	actor := onlyActor(t, indexOf(toClient), "Ann")
	same(t, "without the client's packets", actor.Track[len(actor.Track)-1].Position, mgl32.Vec3{15, 64, 0})
}

func TestMovesAfterAGapWaitForAPlace(t *testing.T) {
	s := newScript()
	ann := s.join("Ann", 1, 0)
	ann.send(mob(9, pig, 10), stepEast(9))
	ann.Gap(wire.ToServer, timeAt(0))
	ann.at(1, stepEast(9))
	ann.Gap(wire.ToClient, timeAt(1))
	ann.at(2, stepEast(9), stepEast(9))
	ann.at(3, &packet.EntityTeleport{EntityID: 9, X: 17 * 32, Y: 64 * 32}, stepEast(9))
	same(t, "way", way(onlyActor(t, s.open(), "Pig")), "10 11 12 !17 18")
}

func TestAPlayerKeepsItsActorUnderANewID(t *testing.T) {
	s := newScript()
	ann, bob := s.join("Ann", 1, 0), s.join("Bob", 2, 5)
	bob.meet("Ann", 1, 0)
	ann.at(2, &packet.ClientFlying{})
	bob.send(destroy(1), &packet.PlayerInfo{Action: packet.RemovePlayer, Data: []packet.PlayerInfoEntry{{UUID: uuidOf("Ann")}}})
	bob.at(5, &packet.KeepAlive{})
	s.join("Ann", 7, 3)
	bob.meet("Ann", 7, 3)
	x := s.open()
	actor := onlyActor(t, x, "Ann")
	same(t, "presence", presence(actor), "[0-2.05][5-]")
	same(t, "absence", []world3d.Absence{actor.Player.AbsenceAt(timeAt(3)), actor.Player.AbsenceAt(timeAt(5))}, []world3d.Absence{world3d.Gone, 0})
	if objects.Find(x, 7, x.End()) != actor || objects.Find(x, 1, x.End()) != actor || len(x.Scene().Players) != 2 {
		t.Error("Ann does not go by both IDs")
	}
}

func TestAConnectionEndsWithAKickOrSilence(t *testing.T) {
	s := newScript()
	ann, bob, cat := s.join("Ann", 1, 0), s.join("Bob", 2, 0), s.join("Cat", 3, 0)
	ann.send(mob(8, pig, 0))
	bob.send(mob(9, zombie, 0))
	ann.at(1, &packet.KickDisconnect{}, &packet.ClientPosition{X: 1})
	cat.at(40, &packet.KeepAlive{})
	bob.at(50, stepEast(9))
	x := s.open()
	for name, want := range map[string]string{"Ann": "[0-1]", "Pig": "[0-1]", "Bob": "[0-0.05][50-]", "Zombie": "[0-0.05][50-]"} {
		same(t, name, presence(onlyActor(t, x, name)), want)
	}
}

func TestAChangeOfDimensionLeavesAllBehind(t *testing.T) {
	s := newScript()
	ann := s.join("Ann", 1, 80)
	ann.send(mob(9, pig, 0), &packet.SetSlot{Slot: 36, Item: stack(276, 0)})
	ann.at(1, &packet.Respawn{Dimension: -1}, &packet.ClientPosition{X: 80.5, Y: 64}, &packet.Position{X: 10, Y: 64})
	ann.at(1.1, &packet.ClientPosition{X: 8.5, Y: 65, Z: 8.5}, &packet.ClientPositionLook{X: 10, Y: 64}, &packet.ClientPosition{X: 10.5, Y: 64})
	x := s.open()
	var got []string
	for _, actor := range x.Scene().Actors {
		got = append(got, x.ActorName(actor)+" "+x.ZoneName(actor.World.ID.Zone)+" "+presence(actor)+" "+way(actor))
	}
	same(t, "actors", got, []string{"Ann Overworld [0-1] 80", "Pig Overworld [0-1] 0", "Ann Nether [1-] 10 10.5"})
	same(t, "in the hand", x.Scene().Actors[2].FormAt(x.End()).Gear[world3d.InHand].ID, 276)
	same(t, "connection", x.Connection(x.Len()-1), 0)
}

func TestAnIDThatIsUsedAgainIsAnotherObject(t *testing.T) {
	s := newScript()
	ann := s.join("Ann", 1, 0)
	ann.at(1, mob(9, pig, 1), &packet.EntityStatus{EntityID: 9, EntityStatus: 3})
	ann.at(2, destroy(9))
	ann.at(4, mob(9, pig, 2))
	ann.at(5, destroy(9), mob(9, zombie, 3))
	x := s.open()
	for seconds, want := range map[float64]string{1.5: "Pig 1", 4.5: "Pig 2", 5: "Zombie 3"} {
		actor := objects.Find(x, 9, timeAt(seconds))
		same(t, "object", x.ActorName(actor)+" "+way(actor), want)
	}
	same(t, "the zombie's packets", len(fixtures.Must(objects.Read(x, onlyActor(t, x, "Zombie"))).Packets), 1)
}

func TestACaptureThatStartsMidway(t *testing.T) {
	s := newScript()
	ann, bob := s.midway(), s.midway()
	ann.Enter(0, session.Overworld)
	bob.Enter(0, session.Overworld)
	ann.send(&packet.ClientPosition{X: 3, Y: 64}, stepEast(9))
	bob.send(&packet.EntityTeleport{EntityID: 5, X: 3 * 32, Y: 64 * 32})
	ann.at(1, &packet.EntityTeleport{EntityID: 9, X: 32, Y: 64 * 32}, stepEast(9), &packet.ClientEntityAction{EntityID: 5})
	bob.meet("Ann", 5, 3)
	x := s.open()
	var got []string
	for _, actor := range x.Scene().Actors {
		got = append(got, x.ActorName(actor)+" at "+way(actor))
	}
	same(t, "actors", got, []string{"Ann at 3", "Entity 9 at 1 2", "Connection 1 at "})
}

func TestWhatSeveralAreToldHappensOnce(t *testing.T) {
	s := newScript()
	ann, bob, cat := s.join("Ann", 1, 0), s.join("Bob", 2, 0), s.join("Cat", 3, 0)
	flags := func(bits int32) wire.Layout {
		return &packet.EntityMetadata{EntityID: 4, Metadata: packet.Metadata{{Int: bits}}}
	}
	said := func(text string) wire.Layout { return &packet.Chat{Message: wire.NewText(chat.Of(text))} }
	ann.send(&packet.ClientChat{Message: wire.NewText("/home")})
	ann.at(0.5, &packet.ClientChat{Message: wire.NewText("hi  all")})
	for i, viewer := range []line{ann, bob, cat} {
		viewer.meet("Dan", 4, 1)
		viewer.at(0.6+float64(i)/10, said("<Ann> hi all"), said("Ann: not her"))
	}
	for i, viewer := range []line{ann, bob, cat} {
		viewer.at(1+float64(i)/10, flags(2), flags(8), &packet.Animation{EntityID: 4}, &packet.Animation{EntityID: 4},
			&packet.EntityStatus{EntityID: 4, EntityStatus: 2}, said("<Dan> ow"))
	}
	ann.at(9, said("<Dan> ow"))
	x := s.open()
	dan := onlyActor(t, x, "Dan")
	same(t, "chat", spoken(x), []string{"Ann: hi all", "Dan: ow", "Dan: ow"})
	same(t, "swings", dan.GesturesBetween(world3d.Swing, 0, x.End()), []int64{timeAt(1), timeAt(1)})
	same(t, "hurts", dan.GesturesBetween(world3d.Flinch, 0, x.End()), []int64{timeAt(1)})
	for time, stance := range dan.StancesBetween(timeAt(1), x.End()) {
		if time != timeAt(1) || stance != world3d.Sprinting {
			t.Errorf("Dan's stance is %v at %v", stance, x.Seconds(time))
		}
	}
}

func TestHeadsAndBodiesFaceAsInTheGame(t *testing.T) {
	s := newScript()
	ann := s.join("Ann", 1, 0)
	ann.send(mob(9, pig, 0))
	ann.at(1, &packet.EntityLook{EntityID: 9, Yaw: 64, Pitch: 32}, &packet.EntityHeadRotation{EntityID: 9, HeadYaw: -64})
	actor := onlyActor(t, s.open(), "Pig")
	pose, _ := actor.PoseAt(timeAt(1))
	gaze, _ := actor.GazeAt(timeAt(1))
	if front := pose.Rotation.Rotate(mgl32.Vec3{0, 0, 1}); front[0] > -0.999 || gaze != (world3d.Gaze{Yaw: math.Pi / 2, Pitch: -math.Pi / 4}) {
		t.Errorf("the body faces %v, want west; the head %v, want east and down", front, gaze)
	}
}

func TestAPlayersOwnGearFollowsItsInventory(t *testing.T) {
	const sword, helmet, wool = 276, 310, 35
	s := newScript()
	ann := s.join("Ann", 1, 0)
	chest := slices.Repeat([]packet.Slot{{BlockID: packet.NoItem}}, 27+36)
	chest[27+27+2], chest[27] = stack(wool, 14), stack(helmet, 0)
	ann.at(1, &packet.SetSlot{Slot: 36, Item: stack(sword, 120)})
	ann.at(2, &packet.WindowItems{WindowID: 3, Items: chest}, &packet.ClientHeldItemSlot{SlotID: 2})
	ann.at(3, &packet.ClientWindowClick{Slot: 9, Item: stack(helmet, 0)}, &packet.ClientWindowClick{Slot: 5, Item: packet.Slot{BlockID: packet.NoItem}})
	actor := onlyActor(t, s.open(), "Ann")
	same(t, "at first", actor.FormAt(timeAt(1)).Gear, [5]world3d.Item{{ID: sword}})
	same(t, "at last", actor.FormAt(timeAt(3)).Gear, [5]world3d.Item{world3d.InHand: {ID: wool, Variant: 14}, world3d.OnHead: {ID: helmet}})
}

func TestARiderGoesWithItsMountAndDiesAndRespawns(t *testing.T) {
	s := newScript()
	ann := s.join("Ann", 1, 0)
	ann.send(mob(9, zombie, 0), &packet.SpawnEntity{EntityID: 8, Type: 10, X: 32, Y: 64 * 32})
	ann.at(1, &packet.AttachEntity{EntityID: 1, VehicleID: 8}, &packet.AttachEntity{EntityID: 9, VehicleID: 1, Leash: true})
	ann.at(2, stepEast(8), &packet.ClientPositionLook{X: 0.1, Y: -999})
	ann.at(3, destroy(8), &packet.CombatEvent{Event: packet.EntityDead, PlayerID: 1, EntityID: 9}, &packet.UpdateHealth{})
	ann.at(4, &packet.Respawn{}, &packet.Position{X: 7, Y: 64}, &packet.UpdateHealth{Health: 20})
	x := s.open()
	actor, killer := onlyActor(t, x, "Ann"), onlyActor(t, x, "Zombie")
	same(t, "way", way(actor), "0 2 !7")
	if actor.MountAt(timeAt(2)) != onlyActor(t, x, "Minecart") || actor.MountAt(timeAt(3)) != nil || killer.MountAt(timeAt(2)) != nil {
		t.Error("Ann alone should ride, until the cart is gone")
	}
	if deeds := actor.DeedsUntil(x.End()); len(deeds) != 2 || deeds[0].Other != killer || !actor.DeadAt(timeAt(3)) || actor.DeadAt(timeAt(4)) {
		t.Errorf("Ann's deeds are %v", deeds)
	}
}

func TestThingsGoByWhatTheyAre(t *testing.T) {
	s := newScript()
	ann := s.join("Ann", 1, 0)
	ann.send(
		&packet.SpawnEntity{EntityID: 2, Type: 2},
		&packet.EntityMetadata{EntityID: 2, Metadata: packet.Metadata{{Key: 10, Type: packet.MetadataSlot, Item: stack(35, 14)}}},
		&packet.SpawnEntity{EntityID: 3, Type: 70, ObjectData: 12 | 1<<12}, &packet.SpawnEntityExperienceOrb{EntityID: 4},
		&packet.SpawnEntityPainting{EntityID: 5, Title: wire.NewText("Kebab")}, &packet.SpawnEntityWeather{EntityID: 6},
		mob(7, pig, 0, packet.MetadataEntry{Key: 2, Type: packet.MetadataString, Text: wire.NewText("§cRasher")}),
	)
	ann.at(1, &packet.Collect{CollectedEntityID: 2, CollectorEntityID: 1})
	x := s.open()
	var got []string
	for _, actor := range x.Scene().Actors[1:] {
		got = append(got, x.ActorName(actor)+", "+x.ClassOf(actor.Template)+" "+presence(actor))
	}
	same(t, "things", got, []string{
		"Red Wool, item 35:14 [0-1]", "Red Sand, item 12:1 [0-]", "Experience orb, experience orb [0-]", "Painting (Kebab), painting [0-]",
		"Lightning, lightning [0-0.5]", "Rasher, mob 90 [0-]",
	})
}

// The packets are the sessions', at random times and connections and for few entities, so that they meet in every order.
func TestNoOrderOfPacketsBreaksTheScene(t *testing.T) {
	pool := onlyWhere(sessiontest.Records("meadow"), func(r bundle.Record) bool { return len(r.Data) < 500 })
	random, kinds := rand.New(rand.NewPCG(1, 2)), map[packet.Type][]bundle.Record{}
	for _, record := range pool {
		kinds[packet.Identify(record.Data)] = append(kinds[packet.Identify(record.Data)], record)
	}
	var records []bundle.Record
	for now := timeAt(0); len(records) < 20_000; now += []int64{0, 1000, 400_000, 9_000_000}[random.IntN(4)*random.IntN(4)/3] {
		kind := packet.All()[random.IntN(len(packet.All()))]
		record := bundle.Record{Source: bundle.SourceWorld, Direction: bundle.Sent}
		id, other := random.Int32N(5), random.Int32N(5)
		extras := []wire.Layout{
			kind.New(), &packet.AttachEntity{EntityID: id, VehicleID: other}, &packet.PlayLogin{EntityID: id}, destroy(id), mob(id, pig, other),
			&packet.Collect{CollectedEntityID: id}, &packet.SpawnEntityWeather{EntityID: id}, &packet.EntityTeleport{EntityID: id, X: other},
		}
		if real := kinds[kind]; real != nil {
			record = real[random.IntN(len(real))]
		} else if stored, err := packet.Records(extras[random.IntN(len(extras))]); err == nil {
			record.Data = stored[0]
		}
		record.Time, record.Account, record.Instance, record.Zone = now, random.Uint32N(6), 1, uint16(1+random.IntN(40)/39)
		record.Bits = uint32(8 * len(record.Data))
		records = append(records, record)
	}
	x := indexOf(records)
	for _, actor := range x.Scene().Actors {
		last := int64(0)
		for _, span := range actor.Spans {
			if span.From < last || span.To < span.From {
				t.Fatalf("the spans of actor %d are %s", actor.Number, presence(actor))
			}
			last = span.To
		}
		if !slices.IsSortedFunc(actor.Track, func(a, b world3d.Sample) int { return int(a.Time - b.Time) }) {
			t.Fatalf("the track of actor %d is out of order", actor.Number)
		}
	}
	for _, actor := range x.Scene().Actors[:10] {
		fixtures.Must(objects.Read(x, actor))
	}
	words := summary.New(x)
	fixtures.Must(0, x.Each(0, x.Len(), func(i int, record *bundle.Record) error {
		words.Summary(summary.Packet{Index: i, Record: record, Description: x.Describe(i, record)})
		return nil
	}))
}
