package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

const (
	// EffectTime is how far back a View needs effects.
	EffectTime = 700_000
	// DeathTime is how far back it needs deaths, whose places stay marked.
	DeathTime = 5_000_000
	// LootFallTime is how long loot takes to reach the ground, and to fly to whoever picks it up.
	LootFallTime = 600_000

	streakTime = 400_000
	burstTime  = 1_300_000
	// The most effects, deaths and drops in one picture, each. The latest are kept.
	mostEffects = 200

	hitColor  Color = 0xffb020
	healColor Color = 0x3ddc84
	coinColor Color = 0xffc933
	itemColor Color = 0x4fd6ff
	markColor Color = 0xe5484d
)

func latest[T any](list []T) []T { return list[max(len(list)-mostEffects, 0):] }

func (r *Renderer) addEffects(view *View) {
	for _, effect := range latest(view.Effects) {
		r.addEffect(view, &effect)
	}
	for _, death := range latest(view.Deaths) {
		r.addDeath(view, &death)
	}
	for _, drop := range latest(view.Drops) {
		r.addDrop(&drop, view.Time)
	}
}

// footOf is where an actor stands, or if it has gone, where it was at the earlier time.
func footOf(actor *world3d.Actor, earlier, now int64) (foot mgl32.Vec3, known bool) {
	if actor == nil {
		return foot, false
	}
	pose, known := actor.PoseAt(now)
	if !known {
		pose, known = actor.Track.At(earlier)
	}
	return pose.Position, known
}

func sizeOfLook(actor *world3d.Actor) (height, radius float32) {
	look, scale := &looks[actor.Kind], drawnScale(actor)
	return look.height * scale, look.radius * scale
}

// Project gives the place of a point of the world in the last picture, from 0 to 1 with y down, and how much of the
// picture's height one unit takes up there.
func (r *Renderer) Project(point mgl32.Vec3) (x, y, unit float32, inPicture bool) {
	x, y, depth := r.lens.project(point.Sub(r.origin))
	return x, y, 0.5 / (depth * r.lens.up.Len()), depth > 0 && x >= 0 && x <= 1 && y >= 0 && y <= 1
}

func above(foot mgl32.Vec3, height float32) mgl32.Vec3 {
	return mgl32.Vec3{foot[0], foot[1] + height, foot[2]}
}

func (r *Renderer) addEffect(view *View, effect *world3d.Effect) {
	now := view.Time
	share, underWay := progress(now, effect.Time, EffectTime)
	foot, height, radius, known := view.Extent(effect.Actor, effect.Time)
	if !underWay || !known {
		return
	}
	otherFoot, otherHeight, _, hasOther := view.Extent(effect.Other, effect.Time)
	foot, otherFoot = foot.Sub(r.origin), otherFoot.Sub(r.origin)
	chest, fading := above(foot, 0.6*height), 1-share*share
	switch effect.Kind {
	case world3d.Cast:
		color := ColorOf(effect.Actor).with(fading)
		r.addFlat(halo, foot, radius*(3.6+3*share), color)
		r.addFlat(shadow, foot, radius*(4.5+3*share), color)
		if hasOther {
			color[3] *= 0.6
			strip((*placing)(r.instance(ribbon, &color)[:]), &foot, &otherFoot, 0.3*r.scale)
		}
		return
	case world3d.Hit, world3d.Hurt:
		r.addSparks(chest, radius, share, effect.Time, hitColor)
	case world3d.Blocked, world3d.Immune:
		color, size := shell.with(0.3*fading), height*(1.15+0.15*share)
		*(*placing)(r.instance(bubble, &color)[:]) = placing{size, 0, 0, foot[0], 0, size, 0, foot[1] + height/2, 0, 0, size, foot[2]}
	case world3d.Healed:
		r.addFlat(halo, above(foot, height*share), radius*3, healColor.with(fading))
	}
	if share, streaking := progress(now, effect.Time, streakTime); streaking && hasOther {
		from, color := above(otherFoot, 0.6*otherHeight), ColorOf(effect.Other).with(1)
		if way := chest.Sub(from); way.Len() > 0.1 {
			rod((*placing)(r.instance(spike, &color)[:]), chest, from.Add(way.Mul(share*share)), (0.55*(1-share)+0.1)*r.scale)
		}
	}
}

// scatter spreads numbered things evenly around, differently for each seed. The share is from 0 to 1.
func scatter(n int, seed int64) (x, z, share float32) {
	const goldenAngle, goldenRatio = 2.39996, 0.618034
	turn := float64(n) + float64(seed%97)
	sin, cos := math.Sincos(turn * goldenAngle)
	_, fraction := math.Modf(turn * turn * goldenRatio)
	return float32(sin), float32(cos), float32(fraction)
}

func (r *Renderer) addSparks(center mgl32.Vec3, radius, share float32, seed int64, color Color) {
	const sparks = 9
	paint, out, left := color.with(1), radius*(0.8+1.4*share*(2-share)), (1-share)*r.scale
	for n := range sparks {
		x, z, rise := scatter(n, seed)
		way := mgl32.Vec3{x, 1.8*rise - 0.6, z}.Normalize()
		rod((*placing)(r.instance(gem, &paint)[:]), center.Add(way.Mul(out)), center.Add(way.Mul(out+1.5*left)), 0.36*left)
	}
}

// addDeath throws bricks about, and crosses the place.
func (r *Renderer) addDeath(view *View, death *world3d.Death) {
	foot, color := death.Position.Sub(r.origin), ColorOf(death.Actor).with(1)
	now, look, scale := view.Time, &looks[death.Actor.Kind], drawnScale(death.Actor)
	_, radius := view.sizeOf(death.Actor)
	if share, marked := progress(now, death.Time, DeathTime); marked && death.Actor.Kind <= world3d.KindPet {
		paint, reach := markColor.with(0.9*(1-ramp(share, 0.6, 1))), radius*1.3
		for _, side := range [...]float32{-reach, reach} {
			from, to := foot.Add(v{-reach, 0, side}), foot.Add(v{reach, 0, -side})
			strip((*placing)(r.instance(ribbon, &paint)[:]), &from, &to, 0.55*r.scale)
		}
	}
	share, bursting := progress(now, death.Time, burstTime)
	if !bursting || view.Bodies != nil { // a body just falls over
		return
	}
	const bricks = 14
	flight, size := ramp(share, 0, 0.7), 0.8*scale*(1-ramp(share, 0.8, 1))
	for n := range bricks {
		x, z, vigor := scatter(n, death.Time)
		out := scale * (look.radius*0.6 + flight*(1.5+3.5*vigor))
		height := scale * (0.3 + (1-flight)*(look.height*float32(n)/bricks+flight*(14-8*vigor)))
		pose := world3d.Pose{
			Position: foot.Add(v{x * out, height, z * out}), Rotation: mgl32.QuatRotate((1-flight)*(3+6*vigor), v{z, 0, -x}),
		}
		paint := color
		if n%3 == 0 {
			paint = steel.with(1)
		}
		place := placingOf(&pose, size)
		place.put(r.instance(crate, &paint), &v{}, &v{1.3, 0.6, 0.7})
	}
}

// LootAt is where a drop is: on its way down, on the ground, or on its way to whoever picked it up.
func LootAt(drop *world3d.Drop, now int64) (at mgl32.Vec3, size float32) {
	from, to := drop.Source, drop.Position
	share, _ := progress(now, drop.From, LootFallTime)
	size = 1
	if now >= drop.To {
		foot, known := footOf(drop.Taker, drop.To, now)
		if !known {
			return drop.Position, 0
		}
		height, _ := sizeOfLook(drop.Taker)
		from, to = drop.Position, above(foot, height/3)
		share, _ = progress(now, drop.To, LootFallTime)
		size = 1 - share*share
	}
	return above(from.Add(to.Sub(from).Mul(share)), 12*share*(1-share)), size
}

func (r *Renderer) addDrop(drop *world3d.Drop, now int64) {
	at, size := LootAt(drop, now)
	if _, _, _, inPicture := r.Project(at); size == 0 || !inPicture {
		return
	}
	const turnTime = 2_400_000
	x, _, _ := scatter(0, int64(drop.Position[0]*1000))
	turn := 2*math.Pi*float32(now%turnTime)/turnTime + 3*x
	pose := world3d.Pose{Position: at.Sub(r.origin), Rotation: mgl32.QuatRotate(turn, v{0, 1, 0})}
	place, paint := placingOf(&pose, size), itemColor.with(1)
	if drop.Template != 0 {
		place.put(r.instance(gem, &paint), &v{0, 0.95, 0}, &v{1.15, 1.5, 0.9})
	} else {
		paint = coinColor.with(1)
		place.put(r.instance(ball, &paint), &v{0, 0.8, 0}, &v{1.2, 1.2, 0.3})
	}
	if now < drop.To {
		paint[3] = 0.55
		r.addFlat(shadow, drop.Position.Sub(r.origin), 2.6, paint)
	}
}

// rod stretches a shape's upright axis from one point to another.
func rod(p *placing, from, to mgl32.Vec3, width float32) {
	along := to.Sub(from)
	across := along.Cross(mgl32.Vec3{0.01, 0.6, 0.8}) // any direction that is unlikely to be its own
	through := across.Cross(along)
	across, through = across.Mul(width/(across.Len()+1e-9)), through.Mul(width/(through.Len()+1e-9))
	for axis := range along {
		row := p[4*axis:]
		row[0], row[1], row[2], row[3] = across[axis], along[axis], through[axis], from[axis]+along[axis]/2
	}
}
