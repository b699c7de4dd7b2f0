package packet_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

func TestWhatIsNotExactSaysWhy(t *testing.T) {
	tooMany := append(binary.AppendUvarint([]byte{0x13}, wire.MaxEntries+1), make([]byte, wire.MaxEntries+1)...)
	for _, test := range []struct {
		record  []byte
		cause   wire.Cause
		problem string
	}{
		{nil, wire.Stopped, "the packet ends here"},
		{toClient(), wire.Stopped, "packetId"},
		{toClient(0x7E, 1), wire.NoLayout, "no packet with this ID"},
		{toClient(0x00), wire.Stopped, "keepAliveId"},
		{toClient(0x00, 1, 2), wire.LeftOver, "8 bits follow"},
		{toClient(0x00, 0x81, 0x00), wire.Irregular, `"keepAliveId", at bit 16`},
		{toClient(0x80, 0x00, 1), wire.Irregular, "packetId"},
		{toClient(0x16, 1, 2, 3, 4), wire.Irregular, "neither 0 nor 1"},
		{toClient(0x13, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F), wire.Stopped, "more than the packet can hold"},
		{toClient(tooMany...), wire.Stopped, "more than 262144 entries"},
		{toClient(append([]byte{0x1C, 1}, make([]byte, 2*wire.MaxEntries+2)...)...), wire.Stopped, "more than 262144 entries"},
		{[]byte{0xFB, 0x00, 1}, wire.Stopped, "form 15, which this version does not know"},
	} {
		var d packet.Decoder
		_, status := d.Decode(test.record)
		got := d.Describe(test.record)
		if status == wire.Exact || got.Status != status || got.Cause != test.cause || !strings.Contains(got.Problem, test.problem) {
			t.Errorf("%.20x is %s, and described as %s, %s: %s", test.record, status, got.Status, got.Cause, got.Problem)
		}
	}
}

func TestAnIrregularPacketStillGivesItsValues(t *testing.T) {
	p, _ := new(packet.Decoder).Decode(toClient(0x19, 0x85, 0x00, 7))
	if got := *p.Body.(*packet.EntityHeadRotation); got != (packet.EntityHeadRotation{EntityID: 5, HeadYaw: 7}) {
		t.Errorf("got %+v", got)
	}
}

func TestADecoderKeepsNothingOfThePacketBefore(t *testing.T) {
	var d packet.Decoder
	p, _ := d.Decode(recordOf(&packet.ScoreboardTeam{Prefix: text("["), Players: []wire.Text{text("Alder")}}))
	kept := *p.Body.(*packet.ScoreboardTeam)
	p, _ = d.Decode(recordOf(&packet.ScoreboardTeam{Mode: packet.ScoreboardAddPlayers, Players: []wire.Text{text("Birch")}}))
	if next := p.Body.(*packet.ScoreboardTeam); next.Prefix.Value != "" || kept.Players[0].Value != "Alder" {
		t.Errorf("first %+v, then %+v", kept, next)
	}
}

func TestReusedListsHoldNothingOfEarlierPackets(t *testing.T) {
	all, random := vectors(), rand.New(rand.NewPCG(1, 8))
	reusing := packet.Decoder{ReuseLists: true}
	for range 3000 {
		record := all[random.IntN(len(all))].record()
		if random.IntN(4) == 0 {
			record = record[:1+random.IntN(len(record))]
		}
		want, wantStatus := new(packet.Decoder).Decode(record)
		if got, status := reusing.Decode(record); status != wantStatus || !reflect.DeepEqual(got, want) {
			t.Fatalf("%.100x is %s %+v, want %s %+v", record, status, got.Body, wantStatus, want.Body)
		}
	}
}

func TestTextAndOwnListsOutliveLaterPackets(t *testing.T) {
	team := func(player string) []byte {
		return recordOf(&packet.ScoreboardTeam{Players: []wire.Text{text(player)}})
	}
	keeping, reusing := packet.Decoder{}, packet.Decoder{ReuseLists: true}
	keeping.Describe(team("Birch"))
	p, _ := keeping.Decode(team("Alder"))
	list := p.Body.(*packet.ScoreboardTeam).Players
	p, _ = reusing.Decode(team("Alder"))
	name := p.Body.(*packet.ScoreboardTeam).Players[0].Value
	for range 1000 {
		keeping.Describe(team("Birch"))
		reusing.Decode(team("Birch"))
	}
	if list[0].Value != "Alder" || name != "Alder" {
		t.Errorf("the list has %q, and the name is %q", list[0].Value, name)
	}
}

func TestTerrainIsDescribedInShort(t *testing.T) {
	description := new(packet.Decoder).Describe(recordOf(stoneColumn(16)))
	const want = `{"biomes":[{"count":256,"id":1}],"blocks":65536,"bytes":196864,` +
		`"commonest":[{"count":65535,"id":1},{"count":1,"id":3}],"sections":16,"skyLight":true,"top":255}`
	if got := description.Root.Child("chunkData").AppendJSON(nil); string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestMojangsTerrainFitsItsBitMaps(t *testing.T) {
	var d packet.Decoder
	columns := 0
	for _, v := range mojangs(t) {
		p, _ := d.Decode(v.record())
		bulk, isBulk := p.Body.(*packet.MapChunkBulk)
		if !isBulk {
			continue
		}
		all, err := bulk.Columns()
		if err != nil {
			t.Fatal(err)
		}
		for _, column := range all {
			const bedrock = 7 << 4
			for place := range 256 {
				if block := column.Block(place&15, 0, place>>4); block != bedrock {
					t.Fatalf("the floor has block %d", block)
				}
			}
			columns++
		}
		if size := len(d.Describe(v.record()).Root.AppendJSON(nil)); size > 4000 {
			t.Errorf("its JSON has %d bytes", size)
		}
	}
	if columns != 10 {
		t.Errorf("read %d columns", columns)
	}
}

func TestMovementIsDecodedWithoutAllocating(t *testing.T) {
	var d packet.Decoder
	for _, body := range []wire.Layout{new(packet.ClientPositionLook), new(packet.EntityTeleport), new(packet.BlockChange), stoneColumn(2)} {
		record := recordOf(body)
		if allocations := testing.AllocsPerRun(5, func() { d.Decode(record) }); allocations > 0 {
			t.Errorf("%T takes %v allocations", body, allocations)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, v := range append(vectors(), inventedVectors()...) {
		f.Add(v.record())
	}
	deflated, _ := packet.StoreDeflated(packet.Play, wire.ToClient, recordOf(stoneColumn(1))[1:])
	f.Add(deflated[0])
	f.Fuzz(func(t *testing.T, record []byte) {
		var d packet.Decoder
		description := d.Describe(record)
		description.Root.Walk(func(field *wire.Field) {
			if field.Start < 0 || field.Start > field.End || field.End > 8*len(record) {
				t.Fatalf("%s lies on bits %d to %d", field.Name, field.Start, field.End)
			}
		})
		if text := description.Root.AppendJSON(nil); !json.Valid(text) {
			t.Fatalf("the JSON is %s", text)
		}
		p, status := d.Decode(record)
		if status != description.Status {
			t.Fatalf("decoded as %s, but described as %s", status, description.Status)
		}
		// Looking must change nothing.
		wire.EachText(p, func(kind wire.Kind, text *wire.Text) {
			if kind == wire.Plain {
				t.Fatalf("%q has no kind", text.Value)
			}
		})
		if _, payload, err := packet.Load(record); status == wire.Exact && err == nil {
			if again, err := packet.Marshal(p.Body); !bytes.Equal(again, payload) {
				t.Fatalf("read %x\nwrote %x, %v", payload, again, err)
			}
		}
	})
}
