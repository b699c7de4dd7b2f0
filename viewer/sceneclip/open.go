package sceneclip

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle"
	"brickshark/decode/names"
	"brickshark/world3d"
)

// Opened is a clip as a scene. No actor has an ID or a name of its own, and no player a character.
type Opened struct {
	*Clip
	Scene   world3d.Scene
	Names   names.Names
	Clothes map[int32][4]float32
}

// In opens the clip that a bundle's metadata holds, or gives nil if it holds none.
func In(metadata bundle.Metadata) (*Opened, error) {
	if metadata[MetadataKey] == nil {
		return nil, nil
	}
	var packed []byte
	if err := metadata.Decode(MetadataKey, &packed); err != nil {
		return nil, err
	}
	clip, err := Unpack(packed)
	if err != nil {
		return nil, fmt.Errorf("the scene clip does not open: %w", err)
	}
	return clip.Open(), nil
}

func timeAt(tick int) int64 { return Epoch + int64(tick)*Tick }

// End is the time of the clip's last tick.
func (clip *Clip) End() int64 { return timeAt(clip.Ticks) }

// Extent says how far the clip reaches from where someone looks, and how exact it is.
func (clip *Clip) Extent(looks string) string {
	units := "units"
	if clip.Terrain != nil {
		units = "blocks"
	}
	return fmt.Sprintf("within %d %s of where %s, with places to %g %s", clip.Reach, units, looks, float64(clip.Tolerance)/100, units)
}

// About says what the clip is.
func (clip *Clip) About() string {
	about := "This is a scene clip, which has no packets. It shows what came " + clip.Extent("the sender looked") + "."
	if clip.Terrain != nil {
		about += " " + clip.Terrain.Lacks()
	}
	return about
}

// Lacks says what is missing even from that.
func (clip *Clip) Lacks() (sentences []string) {
	if clip.Omitted > 0 {
		sentences = append(sentences, fmt.Sprintf("Nearby objects that were left out to shorten the link: %d.", clip.Omitted))
	}
	if clip.NoDatabase {
		sentences = append(sentences, "The clip was made without the game's database, so objects, their movement and hits may be missing.")
	}
	if clip.Lossy {
		sentences = append(sentences, "Packets were lost during the clip, so movement and hits may be missing.")
	}
	return sentences
}

// Open makes a scene that starts at Epoch.
func (clip *Clip) Open() *Opened {
	o := &Opened{Clip: clip, Names: names.Names{Templates: map[int32]string{}, Worlds: map[int32]string{}}, Clothes: map[int32][4]float32{}}
	for _, w := range clip.worlds {
		o.Scene.Worlds = append(o.Scene.Worlds, &world3d.World{ID: world3d.WorldID{Zone: w.zone, Instance: w.instance}})
		name(o.Names.Worlds, int32(w.zone), w.name)
	}
	for i := range clip.players {
		o.addPlayer(&clip.players[i])
	}
	for i := range clip.actors {
		o.addActor(&clip.actors[i])
	}
	for i := range clip.actors {
		o.addLife(o.Scene.Actors[i], &clip.actors[i])
	}
	for _, e := range clip.effects {
		actor := o.actor(e.actor)
		actor.World.Effects = append(actor.World.Effects, world3d.Effect{
			Time: timeAt(e.time), Kind: e.kind, Actor: actor, Other: o.actor(e.other), Amount: e.amount, Name: e.name,
		})
	}
	for i := range clip.drops {
		o.addDrop(&clip.drops[i])
	}
	if clip.Terrain != nil {
		clip.Terrain.Lay(&o.Scene)
	}
	return o
}

// name leaves a gap for the reader's own game data to fill.
func name(names map[int32]string, number int32, name string) {
	if name != "" {
		names[number] = name
	}
}

func (o *Opened) actor(r ref) *world3d.Actor { return o.Scene.Actor(int(r) - 1) }

func (o *Opened) span(s span) world3d.Span {
	if s.to > o.Ticks {
		return world3d.Span{From: timeAt(s.from), To: world3d.Forever}
	}
	return world3d.Span{From: timeAt(s.from), To: timeAt(s.to)}
}

func (o *Opened) addPlayer(p *player) {
	number := len(o.Scene.Players)
	made := &world3d.Player{Number: number, Name: fmt.Sprint("Player ", number+1), Captured: p.captured}
	for _, m := range p.moves {
		if m.absence != world3d.NotAbsent {
			made.Depart(timeAt(m.time), m.absence)
			continue
		}
		made.Stays = append(made.Stays, world3d.Stay{Time: timeAt(m.time), World: o.Scene.Worlds[m.world], Place: m.place})
	}
	o.Scene.Players = append(o.Scene.Players, made)
}

func (o *Opened) addActor(a *actor) {
	made := &world3d.Actor{
		Number: int32(len(o.Scene.Actors)), Template: a.template, Kind: a.kind, Scale: float32(a.scale) / 100,
		Player: o.Scene.Player(a.player - 1), World: o.Scene.Worlds[a.world],
	}
	name(o.Names.Templates, a.template, a.name)
	if a.built {
		made.Blueprint = 1
	}
	if len(a.dress) == 2 {
		made.Dress = &world3d.Dress{Shirt: a.dress[0].id, Trousers: a.dress[1].id}
	}
	for _, g := range a.dress {
		if g.hasColor {
			o.Clothes[int32(g.id)] = [4]float32{float32(g.color[0]) / 255, float32(g.color[1]) / 255, float32(g.color[2]) / 255, 1}
		}
	}
	for _, s := range a.spans {
		made.Spans = append(made.Spans, o.span(s))
	}
	for _, s := range a.steps {
		made.Track = append(made.Track, s.sample(o.Grain, partsOfTurn(a.kind)))
	}
	o.Scene.Actors, made.World.Actors = append(o.Scene.Actors, made), append(made.World.Actors, made)
}

func (o *Opened) addLife(made *world3d.Actor, a *actor) {
	for _, v := range a.vitals {
		made.SetVitals(timeAt(v.time), world3d.Vitals{
			Health: v.values[0], MaxHealth: v.values[1], Armor: v.values[2], MaxArmor: v.values[3], Imagination: v.values[4], MaxImagination: v.values[5],
		})
	}
	if a.deadFor > 0 {
		made.Do(world3d.Deed{Time: timeAt(-a.deadFor), Kind: world3d.Died})
	}
	for _, d := range a.deeds {
		made.Do(world3d.Deed{Time: timeAt(d.time), Kind: d.kind, Emote: d.emote, Other: o.actor(d.other)})
	}
	for _, r := range a.rides {
		made.Ride(timeAt(r.time), o.actor(r.mount))
	}
	a.giveTo(made)
}

// ageOfEarlierLoot is long enough for it to have landed, and leaves it most of world3d.LootTime.
const ageOfEarlierLoot = 2_000_000

func (o *Opened) addDrop(d *drop) {
	made := world3d.Drop{Span: o.span(d.span), Position: position(d.place, o.Grain), Template: d.template, Coins: d.coins, Taker: o.actor(d.taker)}
	made.Source = made.Position // the clip does not say where it fell from
	if d.lay && d.from == 0 {
		made.From = Epoch - ageOfEarlierLoot
	}
	name(o.Names.Templates, d.template, d.name)
	world := o.Scene.Worlds[d.world]
	world.Drops = append(world.Drops, made)
}

func position(place [3]int32, grain int) (at mgl32.Vec3) {
	for axis := range at {
		at[axis] = float32(float64(place[axis]) * float64(grain) / 100)
	}
	return at
}

func (s step) sample(grain int, parts int32) world3d.Sample {
	about := func(angle int32, axis mgl32.Vec3) mgl32.Quat {
		return mgl32.QuatRotate(float32(angle)*2*math.Pi/float32(parts), axis)
	}
	q := about(s.angles[0], mgl32.Vec3{0, 1, 0}).Mul(about(s.angles[1], mgl32.Vec3{1, 0, 0})).Mul(about(s.angles[2], mgl32.Vec3{0, 0, 1}))
	return world3d.Sample{
		Time: timeAt(s.time), Position: position(s.place, grain), Rotation: [4]float32{q.V[0], q.V[1], q.V[2], q.W},
		Jump: s.jump, Steady: true, Footing: s.footing,
	}
}
