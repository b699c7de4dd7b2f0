// Package playback is a Minecraft 1.8 server whose world is a capture, and whose players are spectators.
//
// No recorded packet is passed on. In each tick, a spectator is sent what differs between the scene at its playhead and
// what its client holds, so seeking either way is the same work as playing.
package playback

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

const (
	mostSpectators  = 16
	mostConnections = 64
)

// Server shows one recording.
type Server struct {
	Recording *Recording
	// Log is told who comes and goes, from any goroutine. Its lines hold what clients sent.
	Log func(line string)
	// Patience is how long a client may take to log in, stay silent, or leave its data unread. 0 is the game's 30 seconds.
	Patience time.Duration

	spectators atomic.Int32
}

// Serve closes the listener, and says goodbye to all spectators, once ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	var connections sync.WaitGroup
	defer connections.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { listener.Close() })
	places := make(chan struct{}, mostConnections)
	for {
		socket, err := listener.Accept()
		if ctx.Err() != nil && err != nil {
			return nil
		} else if err != nil {
			return err
		}
		select {
		case places <- struct{}{}:
			connections.Go(func() {
				s.serve(ctx, socket)
				<-places
			})
		default:
			socket.Close()
		}
	}
}

func (s *Server) serve(ctx context.Context, socket net.Conn) {
	c := newConnection(socket, s.Patience)
	defer c.close()
	const timeForGoodbye = time.Second
	defer context.AfterFunc(ctx, func() { time.AfterFunc(timeForGoodbye, func() { socket.Close() }) })()
	hello, err := expect[*packet.SetProtocol](c, packet.Handshaking)
	switch {
	case err != nil:
	case hello.NextState == int32(packet.Status):
		s.answerPing(c)
	case hello.NextState == int32(packet.Login):
		s.logIn(ctx, c, hello.ProtocolVersion)
	}
}

func (s *Server) answerPing(c *connection) {
	type object = map[string]any
	status, _ := json.Marshal(object{ // plain values cannot fail
		"version":     object{"name": "Brickshark 1.8", "protocol": packet.Protocol},
		"players":     object{"max": mostSpectators, "online": s.spectators.Load()},
		"description": object{"text": "Brickshark: a recording of " + clock(s.Recording.duration())},
	})
	if _, err := expect[*packet.StatusPingStart](c, packet.Status); err != nil {
		return
	}
	c.send(&packet.StatusServerInfo{Response: wire.NewText(string(status))})
	if c.flush() != nil {
		return
	}
	if ping, err := expect[*packet.StatusClientPing](c, packet.Status); err == nil {
		c.send(&packet.StatusPing{Time: ping.Time})
	}
}

func (s *Server) logIn(ctx context.Context, c *connection, protocol int32) {
	refuse := func(why string) {
		s.Log(fmt.Sprintf("Refused %s: %s", c.socket.RemoteAddr(), why))
		c.send(&packet.LoginDisconnect{Reason: component(why, "")})
	}
	if protocol != packet.Protocol {
		refuse(fmt.Sprintf("This recording needs Minecraft 1.8 to 1.8.9, and your game speaks %s.", stream.VersionName(protocol)))
		return
	}
	start, err := expect[*packet.LoginStart](c, packet.Login)
	if err != nil {
		return
	}
	defer s.spectators.Add(-1)
	if s.spectators.Add(1) > mostSpectators {
		refuse(fmt.Sprintf("This recording already has %d spectators.", mostSpectators))
		return
	}
	name := playerName(start.Username.Value)
	s.Log(fmt.Sprintf("%s joined from %s.", name, c.socket.RemoteAddr()))
	switch err := watch(ctx, s.Recording, c, name); {
	case errors.Is(err, errLeft):
		s.Log(name + " left.")
	case ctx.Err() != nil:
		c.send(&packet.KickDisconnect{Reason: component("Brickshark was stopped.", "")})
	default:
		s.Log(fmt.Sprintf("%s was dropped: %v.", name, err))
		c.send(&packet.KickDisconnect{Reason: component("You were dropped: "+err.Error()+".", "")})
	}
}
