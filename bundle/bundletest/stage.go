package bundletest

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// Stage makes up what one connection is sent in zone 1150, for scenes that no recording has.
type Stage struct {
	Records   []bundle.Record
	Time      int64
	ModelName string // of the models that are placed from now on
}

func (s *Stage) send(layout wire.Layout) {
	data, bits, err := wire.Encode(layout)
	s.Records = append(s.Records, bundle.Record{
		Time: s.Time, Source: bundle.SourceWorld, Direction: bundle.Sent, Zone: 1150, Bits: uint32(bits), Data: fixtures.Must(data, err),
	})
}

// Place constructs or moves a player or a brick-built model. Its number is also its blueprint's.
func (s *Stage) Place(op replica.Op, number int, lot int32, at wire.Vec3) {
	p := &replica.Packet{Op: op, NetworkID: uint16(number), Header: replica.Header{ID: int64(number), LOT: lot}}
	if lot == replica.BrickModelLOT {
		p.Header.Config = wire.Some(ldf.Sized{Entries: ldf.Entries{ldf.Int("blueprintid", ldf.ID, int64(number))}})
		p.Header.Name = wire.NewText(s.ModelName)
	} else {
		p.Header.Name = wire.NewText(fmt.Sprint("Figure", number))
	}
	p.Layout = replica.Registry(nil).UsualLayout(&p.Header, replica.Dialect{Stock: true})
	p.Simple.Place = replica.Place{Sent: true, Position: at, Rotation: wire.Identity}
	p.Controllable.Frame.Place = p.Simple.Place
	s.send(p)
}

// Blueprint sends a model's compressed data.
func (s *Stage) Blueprint(number int, data []byte) {
	s.send(&packet.Packet{ID: packet.IDOf(packet.Client, 21), Body: &packet.BlueprintSaveResponse{
		Models: []packet.Blueprint{{ID: int64(number), Data: data}},
	}})
}

// Deflate compresses text as old servers store models.
func Deflate(text string) []byte {
	var out bytes.Buffer
	compressor := zlib.NewWriter(&out)
	fixtures.Must(compressor.Write([]byte(text)))
	return fixtures.Must(&out, compressor.Close()).Bytes()
}

// LXFML is a model of count bricks.
func LXFML(count int, brick func(i int) (design, material int, at wire.Vec3)) string {
	var text strings.Builder
	for i := range count {
		design, material, at := brick(i)
		fmt.Fprintf(&text, `<Brick><Part designID="%d" materials="%d"><Bone transformation="1,0,0,0,1,0,0,0,1,%g,%g,%g"/></Part></Brick>`,
			design, material, at[0], at[1], at[2])
	}
	return `<?xml version="1.0"?><LXFML versionMajor="5"><Bricks>` + text.String() + `</Bricks></LXFML>`
}
