package viewer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"brickshark/decode/wire"
	"brickshark/world3d"
)

// Visit is a character's arrival on a world server. Zone 0 is character selection.
type Visit struct {
	Character int64   `json:"character,string"` // 0 for a player that the capture never identifies
	Clone     uint32  `json:"clone"`
	Instance  uint16  `json:"instance"`
	Name      string  `json:"name"`
	Seconds   float64 `json:"t"` // since the first record, rounded to 32 bits
	Zone      uint16  `json:"zone"`
	ZoneName  string  `json:"zoneName"`
	World     string  `json:"world,omitempty"` // the name of a world of its own within the zone, such as a dungeon
}

// Visits lists where each captured character went, in time order. Where headers name no character, as in a capture
// of everything, the packets on each connection do.
func (c *Capture) Visits() []Visit {
	visits := []Visit{}
	byTime := func(a, b world3d.Visit) int { return cmp.Compare(a.Time, b.Time) }
	for _, visit := range slices.SortedStableFunc(slices.Values(c.index.Scene().Visits), byTime) {
		zone := c.index.ServerOf(visit.World).Zone
		listed := Visit{
			Character: visit.Player.Character, Name: visit.Player.Label(),
			Seconds: float64(float32(c.index.Seconds(visit.Time))),
			Zone:    zone, Instance: visit.World.Instance, Clone: visit.World.Clone,
			ZoneName: cmp.Or(visit.Place, c.index.ZoneName(zone)),
		}
		if zone != visit.World.Zone {
			listed.World = c.index.ZoneName(visit.World.Zone)
		}
		visits = append(visits, listed)
	}
	return visits
}

// Track is the positions that one character claimed in one instance of a zone.
type Track struct {
	Character int64    `json:"character,string"`
	ID        string   `json:"id"` // "character:instance"; for character 0 a connection number follows
	Instances []uint16 `json:"instances"`
	Name      string   `json:"name"`
	Samples   Samples  `json:"samples"`
	Zone      uint16   `json:"zone"`
}

// Samples is seconds, x, y and z, over and over.
type Samples []float32

// MarshalJSON widens each number to 64 bits, and writes null for those that are not finite.
func (s Samples) MarshalJSON() ([]byte, error) { return wire.AppendFloats(nil, s), nil }

// Positions is the movement in one zone or in all.
type Positions struct {
	From   int64    `json:"from"` // Unix seconds
	To     int64    `json:"to"`
	Tracks []Track  `json:"players"`
	Visits []Visit  `json:"worlds"`
	Zone   *uint16  `json:"zone"`  // nil for AllZones
	Zones  []uint16 `json:"zones"` // all with movement

	// DarkflameServer's page reads these; they are always 1, 3, 1 and false.
	Bucket      int  `json:"bucket"`
	IdleSeconds int  `json:"idleSeconds"`
	Interval    int  `json:"interval"`
	Truncated   bool `json:"truncated"`
}

// Choices for Positions, beside a zone's ID.
const (
	AllZones   = -1
	LowestZone = -2 // the lowest ID with movement
)

// Positions returns every position update that clients sent in a zone.
func (c *Capture) Positions(zone int) Positions {
	positions := Positions{
		From: c.index.Start() / 1e6, To: c.index.End()/1e6 + 1, Tracks: []Track{}, Visits: c.Visits(),
		Zones: []uint16{}, Bucket: 1, IdleSeconds: 3, Interval: 1,
	}
	walkers, zones := c.index.Scene().Walkers, map[uint16]bool{}
	for _, actor := range walkers {
		zones[c.index.ServerOf(actor.World.ID).Zone] = true
	}
	positions.Zones = append(positions.Zones, slices.Sorted(maps.Keys(zones))...)
	if zone != AllZones {
		positions.Zone = new(uint16(max(zone, 0)))
	}
	if zone == LowestZone && len(zones) > 0 {
		*positions.Zone = positions.Zones[0]
	}

	// Clones of one instance share a track, as do the worlds within a zone.
	type key struct {
		player         *world3d.Player
		zone, instance uint16
	}
	var order []key
	claims := map[key][]world3d.Sample{}
	for _, actor := range walkers {
		k := key{actor.Player, c.index.ServerOf(actor.World.ID).Zone, actor.World.ID.Instance}
		if positions.Zone != nil && k.zone != *positions.Zone {
			continue
		}
		if claims[k] == nil {
			order = append(order, k)
		}
		for _, sample := range actor.Track {
			if sample.Claimed {
				claims[k] = append(claims[k], sample)
			}
		}
	}
	for _, k := range order {
		positions.Tracks = append(positions.Tracks, c.track(k.player, k.zone, k.instance, claims[k]))
	}
	return positions
}

func (c *Capture) track(player *world3d.Player, zone, instance uint16, claims []world3d.Sample) Track {
	track := Track{
		Character: player.Character, ID: fmt.Sprintf("%d:%d", player.Character, instance),
		Instances: []uint16{instance}, Name: player.Label(), Zone: zone,
	}
	if player.Character == 0 {
		track.ID += fmt.Sprintf(":%d", player.Connection)
	}
	slices.SortStableFunc(claims, func(a, b world3d.Sample) int { return cmp.Compare(a.Time, b.Time) })
	for _, claim := range claims {
		track.Samples = append(append(track.Samples, float32(c.index.Seconds(claim.Time))), claim.Position[:]...)
	}
	return track
}
