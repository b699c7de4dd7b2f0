package world3d

// Touch tells whoever watches the actor's world to look at it again. A game calls it when it changes an actor's spans or
// track; the actor's own setters call it themselves.
func (a *Actor) Touch() {
	if a.World != nil && a.World.OnTouch != nil {
		a.World.OnTouch(a)
	}
}

// Touch tells whoever watches the player to look at it again.
func (p *Player) Touch() {
	if p.OnTouch != nil {
		p.OnTouch(p)
	}
}

// Rename gives the player a name.
func (p *Player) Rename(name string) {
	p.Name = name
	p.Touch()
}
