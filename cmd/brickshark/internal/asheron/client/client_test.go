package client_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/asheron/client"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/asheron/standin"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
	"brickshark/viewer"
	"brickshark/viewer/game/all"
	"brickshark/viewer/watch"
)

// player is a client in the world, with all that it recorded and announced.
type player struct {
	*client.Client
	id uint32

	mutex   sync.Mutex
	records []bundle.Record
	events  []watch.Event
}

func enter(t *testing.T, server *standin.Server, login link.Options) *player {
	t.Helper()
	p := &player{}
	live := fixtures.Must(watch.NewLive(pcapimport.LiveMetadata("test"), all.Games, func(e watch.Event) { p.events = append(p.events, e) }))
	var err error
	p.Client, err = client.Dial(t.Context(), server.Addr(), client.Options{Link: login, Patience: fixtures.Patience, Record: func(record bundle.Record) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.records = append(p.records, record)
		must(t, live.Add(record))
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	character := fixtures.Must(p.Pick(""))
	p.id = character.ID
	if err := p.Enter(t.Context(), character); err != nil {
		t.Fatal(err)
	}
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func (p *player) eventsOf(kind string) []watch.Event {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(p.events), func(e watch.Event) bool { return e.Type != kind })
}

func (p *player) count(id message.ID) (n int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, record := range p.records {
		if message.Identify(record.Data) == id {
			n++
		}
	}
	return n
}

func awaitPlace(t *testing.T, server *standin.Server, id, cell uint32, origin wire.Vec3) (at message.Position) {
	t.Helper()
	fixtures.Await(t, fmt.Sprintf("the server has the character at %08X %v", cell, origin), func() bool {
		at, _ = server.Position(id)
		return at.Cell == cell && math.Hypot(float64(at.Origin[0]-origin[0]), float64(at.Origin[1]-origin[1])) < 0.01
	})
	return at
}

func TestAVisitToTheRealTownOverABadNetwork(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			options, login := standin.RealTown(t), standin.Login(standin.Delta)
			options.Wrap, login.Wrap = standin.Lossy(seed), standin.Lossy(seed+100)
			server := standin.Start(t, options)
			p := enter(t, server, login)

			sent := map[int64]bool{}
			for _, data := range options.World {
				if id, _ := message.Subject(data); message.Identify(data) == message.IDCreateObject {
					sent[int64(id)] = true
				}
			}
			fixtures.Await(t, "all 95 objects are announced", func() bool {
				announced := map[int64]bool{}
				for _, e := range p.eventsOf(watch.Spawned) {
					announced[e.Object.ID] = sent[e.Object.ID]
				}
				return len(sent) == 95 && fmt.Sprint(announced) == fmt.Sprint(sent)
			})

			start, _ := server.Position(p.id)
			must(t, p.WalkBy(mgl64.Vec3{1.5, 2, 0}))
			awaitPlace(t, server, p.id, start.Cell, wire.Vec3{start.Origin[0] + 1.5, start.Origin[1] + 2})
			must(t, p.Say("hello, Shoushi"))
			fixtures.Await(t, "the line is heard", func() bool {
				return slices.ContainsFunc(p.eventsOf(watch.Chat), func(e watch.Event) bool { return e.Text == "hello, Shoushi" })
			})
			must(t, p.LogOff(t.Context()))
			if _, isThere := server.Position(p.id); isThere {
				t.Error("the character is still in the world")
			}
			p.Close()

			file := bundletest.File(pcapimport.LiveMetadata("test"), p.records)
			if bytes.Contains(file, []byte(standin.Delta.Password)) {
				t.Error("the bundle holds the password")
			}
			capture := fixtures.Must(viewer.Open(t.Context(), bytes.NewReader(file), int64(len(file)), viewer.Options{}))
			if report := fixtures.Must(capture.Check(nil)); report.Errors() > 0 || capture.Len() < len(options.World) {
				t.Errorf("of %d records, check says %+v", capture.Len(), report)
			}
		})
	}
}

func TestAWalkCrossesIntoTheNextLandblockFacingItsWay(t *testing.T) {
	t.Parallel()
	account := standin.Account{Name: "edge", Password: "edge's own", Characters: []standin.Character{{ID: 0x50000009, Name: "Edge", Position: standin.At(191, 25)}}}
	server := standin.Start(t, standin.Options{Accounts: []standin.Account{account}})
	p := enter(t, server, standin.Login(account))
	must(t, p.WalkBy(mgl64.Vec3{2.5, 0, 0}))
	at := awaitPlace(t, server, p.id, 0xDB550002, wire.Vec3{1.5, 25})
	if east := (wire.Quat{0, 0, -math.Sqrt2 / 2, math.Sqrt2 / 2}); at.Rotation != east {
		t.Errorf("it is turned by %v, want %v", at.Rotation, east)
	}
	fixtures.Await(t, "it has set off and stopped", func() bool { return p.count(message.IDMoveToState) == 2 })
	if steps := p.count(message.IDAutonomousPosition); steps != 3 {
		t.Errorf("2.5 m took %d steps, want 3", steps)
	}
}

func toClient[Body wire.Layout](id message.ID, fill func(Body)) []byte {
	m := message.New(id, wire.ToClient)
	fill(m.Body.(Body))
	data, _, err := wire.Encode(m)
	return fixtures.Must(data, err)
}

func TestATeleportIsAnsweredAndIndoorsThereIsNoWalking(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{})
	p := enter(t, server, standin.Login(standin.Marlow))
	server.Send(standin.Marlow.Name, toClient(message.IDPlayerTeleport, func(m *message.PlayerTeleport) { m.TeleportSequence = 1 }))
	fixtures.Await(t, "the teleport has begun", func() bool { return p.count(message.IDPlayerTeleport) == 1 })
	if err := p.Say("anyone?"); fmt.Sprint(err) != "the character is in portal space" {
		t.Errorf("speaking on the way gave %v", err)
	}
	server.Send(standin.Marlow.Name, toClient(message.IDUpdatePosition, func(m *message.UpdatePosition) {
		m.ObjectID, m.TeleportSequence, m.Position = p.id, 1, message.Position{Cell: 0x01D90108, Rotation: wire.Identity}
	}))
	fixtures.Await(t, "the client has left portal space", func() bool { return p.count(message.IDLoginComplete) == 2 })
	if err := p.WalkBy(mgl64.Vec3{1, 0, 0}); fmt.Sprint(err) != "the character is indoors, where walking needs the game's data files" {
		t.Errorf("walking gave %v", err)
	}
}

func TestACorrectionEndsAWalkWhereTheServerSays(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{})
	p := enter(t, server, standin.Login(standin.Marlow))
	must(t, p.WalkBy(mgl64.Vec3{0, -100, 0}))
	wall := standin.At(80, 107)
	server.Send(standin.Marlow.Name, toClient(message.IDUpdatePosition, func(m *message.UpdatePosition) {
		m.ObjectID, m.ForcePositionSequence, m.Position = p.id, 1, wall
	}))
	awaitPlace(t, server, p.id, wall.Cell, wall.Origin)
	must(t, p.WalkBy(mgl64.Vec3{0, 0.5, 0}))
	awaitPlace(t, server, p.id, wall.Cell, wire.Vec3{80, 107.5})
}

func TestATellArrivesAndOnlyASCIIIsSent(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{})
	marlow, isolde := enter(t, server, standin.Login(standin.Marlow)), enter(t, server, standin.Login(standin.Isolde))
	if marlow.Say("grüß dich") == nil || marlow.Tell("Isolde", "two\nlines") == nil {
		t.Error("text that ACE would misread was sent")
	}
	must(t, marlow.Tell("Isolde", "psst"))
	fixtures.Await(t, "the tell is heard", func() bool {
		heard := isolde.eventsOf(watch.Chat)
		return len(heard) == 1 && heard[0].Text == "psst" && heard[0].Object.Name == "Marlow"
	})
}

func TestBeingBootedEndsTheSessionWithTheReason(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{})
	p := enter(t, server, standin.Login(standin.Marlow))
	server.Boot(standin.Marlow.Name, " because of maintenance")
	<-p.Done()
	if refusal, is := errors.AsType[*link.Refusal](p.Err()); !is || refusal.Text != "because of maintenance" {
		t.Errorf("it ended with %v", p.Err())
	}
}
