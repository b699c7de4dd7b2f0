package standin

import (
	"bytes"
	"context"
	"slices"
	"testing"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

// visitor is a client that follows a test's script.
type visitor struct {
	*link.Conn
	t   *testing.T
	got [][]byte
}

func dial(t *testing.T, server *Server, options link.Options) *visitor {
	t.Helper()
	conn, err := link.Dial(t.Context(), server.Addr(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return &visitor{Conn: conn, t: t}
}

func (v *visitor) send(parts ...[]byte) {
	v.t.Helper()
	if err := v.Send(slices.Concat(parts...)); err != nil {
		v.t.Fatal(err)
	}
}

func action(id message.ID) []byte { return words(0xF7B1, 0, id.Number()) }

// await reads up to a message, and demands that each fits its layout.
func (v *visitor) await(id message.ID) []byte {
	v.t.Helper()
	ctx, cancel := context.WithTimeout(v.t.Context(), fixtures.Patience)
	defer cancel()
	for {
		data, err := v.Receive(ctx)
		if err != nil {
			v.t.Fatalf("awaiting %s: %v", id.Name(), err)
		}
		if _, status := new(message.Decoder).Decode(data, wire.ToClient); status != wire.Exact {
			v.t.Errorf("%s does not fit its layout: %x", message.Identify(data).Name(), data)
		}
		v.got = append(v.got, data)
		if message.Identify(data) == id {
			return data
		}
	}
}

func awaitBody[Body wire.Layout](v *visitor, id message.ID) Body {
	v.t.Helper()
	body, _ := decode[Body](v.await(id), wire.ToClient)
	return body
}

// enter ends when all of the world has come.
func (v *visitor) enter(account Account) *visitor {
	v.t.Helper()
	v.await(message.IDServerName)
	v.send(words(uint32(message.IDDDDInterrogationResponse), 1, 0, 0, 0))
	v.await(message.IDDDDEnd)
	v.send(words(uint32(message.IDEnterWorldRequest)))
	v.await(message.IDEnterWorldReady)
	v.send(words(uint32(message.IDEnterWorld), account.Characters[0].ID), pcaptest.Text(account.Name))
	v.await(message.IDPlayerCreate)
	v.send(action(message.IDLoginComplete))
	v.send(action(message.IDOf(message.Action, 0x01E9)))
	v.await(message.IDOf(message.Event, 0x01EA))
	return v
}

func (v *visitor) move(to message.Position) {
	v.send(encode(message.IDAutonomousPosition, func(m *message.Move) { m.Position, m.Contact = to, 1 }))
}

func TestRealTownCrossesABadNetwork(t *testing.T) {
	options, login := RealTown(t), Login(Delta)
	options.Wrap, login.Wrap = Lossy(1), Lossy(2)
	v := dial(t, Start(t, options), login).enter(Delta)

	withoutAddress := func(data []byte) string {
		if message.Identify(data).Family() == message.Event {
			return string(data[12:])
		}
		return string(data)
	}
	counts, objects := map[string]int{}, 0
	for _, data := range v.got {
		counts[withoutAddress(data)]++
		if message.Identify(data) == message.IDCreateObject {
			objects++
		}
	}
	for i, data := range options.World {
		counts[withoutAddress(data)]--
		if counts[withoutAddress(data)] < 0 {
			t.Errorf("message %d, %s, did not come", i, message.Identify(data).Name())
		}
	}
	if objects != 95 {
		t.Errorf("%d objects came, want 95", objects)
	}
}

func TestPlayersSeeAndHearEachOther(t *testing.T) {
	server := Start(t, Options{})
	marlow := dial(t, server, Login(Marlow)).enter(Marlow)
	isolde := dial(t, server, Login(Isolde)).enter(Isolde)
	marlowID := Marlow.Characters[0].ID
	if came := awaitBody[*message.Object](marlow, message.IDCreateObject); came.Weenie.Name.Value != "Isolde" {
		t.Errorf("Marlow saw %q come", came.Weenie.Name.Value)
	}

	marlow.move(At(97, 110))
	if moved := awaitBody[*message.UpdatePosition](isolde, message.IDUpdatePosition); moved.ObjectID != marlowID || moved.Position != At(97, 110) {
		t.Errorf("Isolde saw %+v", moved)
	}
	marlow.send(action(message.IDTalk), pcaptest.Text("hello"))
	for _, hearer := range []*visitor{marlow, isolde} {
		if heard := awaitBody[*message.Chat](hearer, message.IDHearSpeech); heard.Text.Value != "hello" || heard.SenderID != marlowID {
			t.Errorf("heard %+v", heard)
		}
	}
	isolde.send(action(message.IDTell), pcaptest.Text("psst"), pcaptest.Text("marlow"))
	if told := awaitBody[*message.Chat](marlow, message.IDHearTell); told.Text.Value != "psst" || told.SenderName.Value != "Isolde" {
		t.Errorf("Marlow was told %+v", told)
	}
	isolde.send(action(message.IDTell), pcaptest.Text("psst"), pcaptest.Text("Nobody"))
	isolde.await(message.IDOf(message.Event, 0x028A))

	marlow.send(words(uint32(message.IDLogOff)))
	marlow.await(message.IDLogOff)
	marlow.await(message.IDCharacterList)
	if gone := awaitBody[*message.DeleteObject](isolde, message.IDDeleteObject); gone.ObjectID != marlowID {
		t.Errorf("Isolde saw %08X go", gone.ObjectID)
	}
}

func TestChangesReachThosePresentAndThoseWhoComeLater(t *testing.T) {
	server := Start(t, Options{})
	present := dial(t, server, Login(Marlow)).enter(Marlow)
	var changes [][]byte
	server.Move(Rat, At(50, 50))
	changes = append(changes, present.await(message.IDUpdatePosition))
	server.SetInt(Baker, 25, 7)
	changes = append(changes, present.await(0x02CE))
	server.Delete(Apple)
	changes = append(changes, present.await(message.IDDeleteObject))

	later := dial(t, server, Login(Isolde)).enter(Isolde)
	for _, change := range changes {
		if !slices.ContainsFunc(later.got, func(data []byte) bool { return bytes.Equal(data, change) }) {
			t.Errorf("the newcomer did not get %s", message.Identify(change).Name())
		}
	}
	if at, _ := server.Position(Rat); at != At(50, 50) {
		t.Errorf("the rat is at %v", at)
	}
	if _, found := server.Position(Apple); found {
		t.Error("the apple is still there")
	}
}
