package world3d

import "sort"

// Absence is why a player is not in the world of its latest stay.
type Absence uint8

// The absences.
const (
	NotAbsent Absence = iota
	Selecting         // it is at character selection
	Gone              // it logged out, lost its connection, or is on its way to another world
)

type departure struct {
	time  int64
	stays int // how many came before it
	why   Absence
}

// Depart begins an absence, which lasts until the next stay.
func (p *Player) Depart(time int64, why Absence) {
	if p.AbsenceAt(Forever) == why {
		return
	}
	if n := len(p.departures); n > 0 {
		time = max(time, p.departures[n-1].time)
	}
	p.departures = append(p.departures, departure{time, len(p.Stays), why})
	p.Touch()
}

// AbsenceAt is NotAbsent also for a player that has not appeared yet.
func (p *Player) AbsenceAt(time int64) Absence {
	after := sort.Search(len(p.departures), func(i int) bool { return p.departures[i].time > time })
	if after == 0 {
		return NotAbsent
	}
	latest := p.departures[after-1]
	if latest.stays < len(p.Stays) && p.Stays[latest.stays].Time <= time {
		return NotAbsent
	}
	return latest.why
}
