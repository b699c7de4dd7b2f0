package playback

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// The action bar fades, and a client that hears nothing leaves, so both are renewed this often, in ticks.
const renewal = 20

// spectator is a client's playhead, and what it does with the client's packets.
type spectator struct {
	*view
	playhead
	jumped bool // since the last tick
	bar    string
}

// watch plays the recording to a client until that or ctx ends.
func watch(ctx context.Context, r *Recording, c *connection, name string) error {
	r.mutex.Lock()
	s := &spectator{view: enter(r, c.send, name), playhead: playhead{length: r.duration(), speed: 1}}
	s.say("This is a recording of %s. /help lists the commands.", clock(s.length))
	for _, notice := range r.Notices() {
		s.complain(notice)
	}
	r.mutex.Unlock()

	left := make(chan error, 1)
	done := make(chan struct{})
	defer close(done)
	arrived := make(chan func())
	go func() { left <- s.listen(c, arrived, done) }()
	ticks := time.NewTicker(tick)
	defer ticks.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err = <-left:
			return err
		case handle := <-arrived:
			r.mutex.Lock()
			handle()
			r.mutex.Unlock()
		case <-ticks.C:
			r.mutex.Lock()
			err = s.tick()
			r.mutex.Unlock()
		}
		if err == nil {
			err = c.flush()
		}
		if err != nil {
			return err
		}
	}
}

// listen hands the spectator's goroutine what to do about each packet.
func (s *spectator) listen(c *connection, arrived chan<- func(), done <-chan struct{}) error {
	for {
		c.renewPatience()
		body, err := c.receive(packet.Play)
		if err != nil {
			return err
		}
		if handle := s.handlerOf(body); handle != nil {
			select {
			case arrived <- handle:
			case <-done:
				return nil
			}
		}
	}
}

// handlerOf keeps nothing of the packet, which the next one overwrites.
func (s *spectator) handlerOf(body wire.Layout) func() {
	switch body := body.(type) {
	case *packet.ClientPosition:
		to := mgl32.Vec3{float32(body.X), float32(body.Y), float32(body.Z)}
		return func() { s.moved(to) }
	case *packet.ClientPositionLook:
		return s.handlerOf(&packet.ClientPosition{X: body.X, Y: body.Y, Z: body.Z})
	case *packet.ClientSettings:
		sight := min(max(int32(body.ViewDistance), nearestSight), farthestSight)
		return func() { s.sight = sight }
	case *packet.ClientChat:
		line := body.Message.Value
		return func() { s.obey(line) }
	case *packet.ClientTabComplete:
		line := body.Text.Value
		return func() { s.complete(line) }
	case *packet.ClientSpectate: // the game's own menu for spectators
		target := body.Target
		return func() {
			for actor, g := range s.ghosts {
				if g.profile == target && actor.Player != nil {
					s.follow(actor.Player)
					return
				}
			}
		}
	}
	return nil
}

func (s *spectator) tick() error {
	how, ended := played, false
	switch {
	case s.jumped:
		how, s.jumped = sought, false
	case s.speed < 1 && !s.paused:
		how, ended = slowed, s.advance()
	default:
		ended = s.advance()
	}
	loading, err := s.show(s.x.Start()+s.at.Microseconds(), how)
	if ended {
		s.say("The recording ends here. /resume plays it again.")
	}
	bar := s.String()
	if loading {
		bar += "  loading"
	}
	if bar != s.bar || s.frame%renewal == 0 {
		s.bar = bar
		s.send(&packet.Chat{Message: component(bar, ""), Position: actionBar})
	}
	if s.frame%renewal == 0 {
		s.send(&packet.KeepAlive{KeepAliveID: int32(s.frame)})
	}
	return err
}

func (s *spectator) obey(line string) {
	s.bar = ""
	c, err := parseCommand(line)
	if err != nil {
		s.complain(index.Sentence(err.Error()))
		return
	}
	switch {
	case c.verb == "pause" && !s.paused:
		s.paused = true
		s.say("Paused at %s.", clock(s.at))
	case c.verb == "pause" || c.verb == "resume":
		if s.at == s.length {
			s.at, s.jumped = 0, true
		}
		s.paused = false
		s.say("Playing from %s.", clock(s.at))
	case c.verb == "speed":
		s.speed = c.speed
		s.say("The speed is %s.", times(s.speed))
	case c.verb == "seek" || c.verb == "step":
		s.move(c)
	case c.verb == "tp":
		s.teleport(c.player)
	default:
		for _, v := range verbs {
			s.say("%s.", v)
		}
	}
}

func (s *spectator) move(c command) {
	if c.relative {
		c.time += s.at
	}
	s.seek(c.time)
	s.paused = s.paused || c.verb == "step"
	s.jumped = s.jumped || c.verb == "seek"
	switch {
	case c.time > s.at:
		s.say("At %s, where the recording ends.", clock(s.at))
	case c.time < s.at:
		s.say("At %s, where the recording starts.", clock(s.at))
	default:
		s.say("At %s.", clock(s.at))
	}
}

func (s *spectator) teleport(name string) {
	const mostNamed = 20
	names := s.names()
	n := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	if n < 0 {
		s.complain(fmt.Sprintf("Nobody here is called %s. Try %s.", name, strings.Join(names[:min(len(names), mostNamed)], ", ")))
		return
	}
	s.follow(s.players[n])
	if _, there := s.figure.PoseAt(s.time); there {
		s.say("You are with %s.", names[n])
	} else {
		s.say("%s is not in the recording at this time. You are where they are last or first seen.", names[n])
	}
}

func (s *spectator) complete(line string) {
	const mostMatches = 100
	var answer packet.TabComplete
	matches := complete(line, s.names())
	for _, match := range matches[:min(len(matches), mostMatches)] {
		answer.Matches = append(answer.Matches, wire.NewText(match))
	}
	s.send(&answer)
}

// say sets our own lines off from the recorded ones.
func (s *spectator) say(format string, values ...any) {
	s.send(&packet.Chat{Message: component("> "+fmt.Sprintf(format, values...), "aqua"), Position: systemLine})
}

func (s *spectator) complain(text string) {
	s.send(&packet.Chat{Message: component("> "+text, "red"), Position: systemLine})
}
