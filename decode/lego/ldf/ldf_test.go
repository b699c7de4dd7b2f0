package ldf_test

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

type sized struct{ ldf.Sized }

func (s *sized) Wire(c *wire.Codec) { s.Sized.Wire(c, "list") }

type lines struct{ ldf.Lines }

func (l *lines) Wire(c *wire.Codec) { l.Lines.Wire(c, "list") }

func read(data []byte, layout wire.Layout) (json string, c wire.Codec) {
	root := c.Describe(data)
	layout.Wire(&c)
	return string(root.AppendJSON(nil)), c
}

// The body of a real CREATE_CHARACTER, compressed by the server's zlib.
func realList() []byte { return bundletest.Run("two-players")[24].Data[8:] }

func TestACompressedListKeepsItsBlockUntilAnEntryChanges(t *testing.T) {
	var list sized
	json, c := read(realList(), &list)
	if !c.OK() || !strings.Contains(json, `"name=0:OrrinVale"`) || !strings.Contains(json, `"compressedSize":539`) {
		t.Fatalf("got %s, %v", json, c.Failure())
	}
	if again, _, _ := wire.Encode(&list); !bytes.Equal(again, realList()) {
		t.Error("an unchanged list was compressed again")
	}
	list.Entries.Find("name").Text.Value = "Someone"
	changed, _, _ := wire.Encode(&list)
	json, _ = read(changed, &sized{})
	if !strings.Contains(json, `"name=0:Someone"`) || int(binary.LittleEndian.Uint32(changed)) != len(changed)-4 {
		t.Errorf("after a change: %s", json)
	}
}

func TestAFalseInflatedSizeFails(t *testing.T) {
	for _, size := range []uint32{10, 5000, 1 << 31} {
		data := realList()
		binary.LittleEndian.PutUint32(data[5:], size)
		if _, c := read(data, &sized{}); c.OK() {
			t.Errorf("size %d was believed", size)
		}
	}
}

func TestPlainBinaryForm(t *testing.T) {
	data := []byte("\x12\x00\x00\x00\x00\x02\x00\x00\x00" + "\x02b\x00\x03\x00\x00\xc0\x3f" + "\x02a\x00\x07\x02")
	var list sized
	if json, c := read(data, &list); json != `{"list":["b=3:1.500000","a=7:1"]}` {
		t.Errorf("got %s, %v", json, c.Failure())
	}
	if again, _, _ := wire.Encode(&list); !bytes.Equal(again, data) {
		t.Errorf("written back as %x", again)
	}
}

func TestTextForm(t *testing.T) {
	entries, err := ldf.Parse("z=0:a=b:c\r\nempty=13:\nflag=7:true\nid=9:18446744073709551615\nf=3:2\n")
	if got := entries.Format(); got != "z=0:a=b:c\nempty=13:\nflag=7:1\nid=9:-1\nf=3:2.000000" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range []string{"a", "a=1", "a=1:", "a=2:1", "a=x:1", "a=3:many"} {
		if _, err := ldf.Parse(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestLinesAreShownSortedAndWrittenAsTheyCame(t *testing.T) {
	data := []byte("\x0b\x00\x00\x00b\x00=\x003\x00:\x001\x00\n\x00a\x00=\x001\x00:\x002\x00\x00\x00")
	var list lines
	if json, c := read(data, &list); json != `{"list":["a=1:2","b=3:1.000000"]}` || c.Left() != 0 {
		t.Errorf("got %s, %v", json, c.Failure())
	}
	if again, _, _ := wire.Encode(&list); !bytes.Equal(again, data) {
		t.Errorf("written back as %q", again)
	}
}

func FuzzLDF(f *testing.F) {
	f.Add(realList())
	f.Add([]byte("\x0d\x00\x00\x00\x00\x01\x00\x00\x00\x02b\x00\x03\x00\x00\xc0\x3f"))
	f.Add([]byte("\x05\x00\x00\x00b\x00=\x003\x00:\x001\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, list := range []wire.Layout{&sized{}, &lines{}} {
			if _, c := read(data, list); c.OK() {
				if again, _, err := wire.Encode(list); !bytes.Equal(again, data[:c.Pos()/8]) {
					t.Fatalf("%T is written back as %x, %v", list, again, err)
				}
			}
		}
	})
}

func TestTheListsOfOnePacketShareALimit(t *testing.T) {
	one, _, _ := wire.Encode(&sized{ldf.Sized{Compressed: 1, Entries: make(ldf.Entries, ldf.MaxEntries)}})
	var c wire.Codec
	c.Read(bytes.Repeat(one, 100))
	lists := 0
	for ; c.OK(); lists++ {
		new(sized).Wire(&c)
	}
	if lists > 5 || !strings.Contains(c.Failure().Reason, "48 MiB") {
		t.Errorf("%d lists were read: %v", lists, c.Failure())
	}
}
