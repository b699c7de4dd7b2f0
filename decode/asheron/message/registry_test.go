package message_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

const randomMessagesPerLayout = 4

func randomMessage(r message.Registration, seed uint64) []byte {
	data, _, err := wire.Encode(&message.Message{ID: r.ID, Body: fixtures.Random(seed, r.New)})
	return fixtures.Must(data, err)
}

func TestEveryLayout(t *testing.T) {
	var decoder message.Decoder
	for _, r := range message.All() {
		t.Run(fmt.Sprint(r.ID.Name(), r.Direction), func(t *testing.T) {
			names := r.FieldNames()
			for seed := range uint64(randomMessagesPerLayout) {
				fixtures.RoundTrip(t, seed, r.New)
				data := randomMessage(r, seed)
				if got := readExactly(t, &decoder, data, r.Direction).ID; got != r.ID {
					t.Fatalf("read as %s", got.Name())
				}
				root := decoder.Describe(data, r.Direction).Root
				checkNames(t, root, names)
				checkSubject(t, data, root)
				checkResized(t, data, r.Direction)
			}
		})
	}
}

func checkNames(t *testing.T, root *wire.Field, names []string) {
	root.Walk(func(parent *wire.Field) {
		for _, f := range parent.Children {
			if parent.Shape != wire.Array && !slices.Contains(names, f.Name) {
				t.Errorf("FieldNames lacks %q", f.Name)
			}
		}
	})
}

// checkSubject takes the subject to be an ID that no more than a counter and a key come before.
func checkSubject(t *testing.T, data []byte, root *wire.Field) {
	first := slices.IndexFunc(root.Children[1:], func(f *wire.Field) bool { return f.Name != "sequence" && f.Name != "key" })
	var want *wire.Field
	switch id := message.Identify(data); {
	case id.Family() == message.Event:
		want = root.Child("header").Child("orderedObjectId")
	case id == message.IDParentEvent:
		want = root.Child("childId")
	case first >= 0 && root.Children[1+first].Kind.IsID() && root.Children[1+first].Name != "value":
		want = root.Children[1+first]
	}
	if got, ok := message.Subject(data); ok != (want != nil) || ok && want.Value != int64(got) {
		t.Errorf("the subject is %d, %v; want %+v", got, ok, want)
	}
}

// checkResized gives every text each length modulo four, and demands that the message still reads with those texts.
func checkResized(t *testing.T, data []byte, direction wire.Direction) {
	var decoder message.Decoder
	for length := range 4 {
		text := strings.Repeat("é", length)
		m, _ := decoder.Decode(data, direction)
		editTexts(m, func(_ wire.Kind, v *wire.Text) { v.Overwrite(text) })
		edited, _, _ := wire.Encode(m)
		editTexts(readExactly(t, &decoder, edited, direction), func(_ wire.Kind, v *wire.Text) {
			if v.Value != text {
				t.Errorf("%q was read back as %q", text, v.Value)
			}
		})
	}
}

func TestNamesAreUnique(t *testing.T) {
	seen := map[string]message.ID{}
	for _, id := range message.Named() {
		if other, taken := seen[id.Name()]; taken {
			t.Errorf("%#x and %#x are both %s", id, other, id.Name())
		}
		seen[id.Name()] = id
	}
	type key struct {
		message.ID
		wire.Direction
	}
	listed := map[key]bool{}
	for _, r := range message.All() {
		if listed[key{r.ID, r.Direction}] {
			t.Errorf("%s has two layouts", r.ID.Name())
		}
		listed[key{r.ID, r.Direction}] = true
	}
	t.Logf("%d names, %d layouts", len(seen), len(listed))
}

func TestIdentify(t *testing.T) {
	for _, test := range []struct {
		data   []byte
		name   string
		status wire.Status
	}{
		{nil, "TRUNCATED", wire.Partial},
		{[]byte{0x45, 0xF7, 0}, "TRUNCATED", wire.Partial},
		{build(0xF745), "CREATE_OBJECT", wire.Partial},
		{build(0x1234, 1), "0x1234", wire.Unknown},
		{build(0x10000013), "OUT_OF_RANGE", wire.Unknown},
		{build(0xF7B0, 1, 2), "GAME_EVENT", wire.Partial},
		{build(0xF7B0, 1, 2, 0x13), "GAME_EVENT PLAYER_DESCRIPTION", wire.Partial},
		{build(0xF7B0, 1, 2, 0x9999), "GAME_EVENT 0x9999", wire.Unknown},
		{build(0xF7B0, 1, 2, -1), "GAME_EVENT OUT_OF_RANGE", wire.Unknown},
		{build(0xF7B1, 1, 0xF61C), "GAME_ACTION MOVE_TO_STATE", wire.Partial},
		{build(0, 0x8000), "CONTROL DISCONNECT", wire.Exact},
	} {
		var decoder message.Decoder
		if m, status := decoder.Decode(test.data, wire.ToClient); m.ID.Name() != test.name || status != test.status {
			t.Errorf("%x is %s and %v, want %s and %v", test.data, m.ID.Name(), status, test.name, test.status)
		}
	}
}

func TestIdentifyAndSubjectDoNotAllocate(t *testing.T) {
	data := build(0x02CE, uint8(1), 0x50000001, 5, 6)
	if n := testing.AllocsPerRun(10, func() { message.Identify(data); message.Subject(data) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestCauses(t *testing.T) {
	for cause, data := range map[wire.Cause][]byte{
		wire.NoLayout: build(0x1234),
		wire.LeftOver: build(0xF746, 1, uint8(0)),
		wire.Stopped:  build(0xF7B0, 1, 2, 0x02C8, 0x7FFFFFFF, 1),
	} {
		var decoder message.Decoder
		if got := decoder.Describe(data, wire.ToClient); got.Cause != cause || got.Problem == "" {
			t.Errorf("%x: %q, %q; want %q", data, got.Cause, got.Problem, cause)
		}
	}
}

func FuzzMessage(f *testing.F) {
	for _, r := range message.All() {
		f.Add(randomMessage(r, 0), r.Direction == wire.ToServer)
	}
	f.Add(build(-1), false)
	var decoder message.Decoder
	f.Fuzz(func(t *testing.T, data []byte, toServer bool) {
		direction := map[bool]wire.Direction{true: wire.ToServer, false: wire.ToClient}[toServer]
		message.Subject(data)
		description := decoder.Describe(data, direction)
		description.Root.AppendJSON(nil)
		m, status := decoder.Decode(data, direction)
		failed := decoder.Failure() != nil
		if status != description.Status || failed != (description.Failure != nil) {
			t.Fatalf("read as %v, described as %+v", status, description)
		}
		editTexts(m, func(wire.Kind, *wire.Text) {})
		if again, _, err := wire.Encode(m); !failed && !bytes.Equal(again, data) {
			t.Fatalf("written back as %x, %v", again, err)
		}
	})
}
