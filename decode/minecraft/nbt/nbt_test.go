package nbt_test

import (
	"bytes"
	"strings"
	"testing"

	"brickshark/decode/minecraft/nbt"
	"brickshark/decode/wire"
)

type document struct{ root *nbt.Tag }

func (d *document) Wire(c *wire.Codec) { nbt.Field(c, "nbt", &d.root) }

func read(data string) (*document, *wire.Codec) {
	d, c := new(document), new(wire.Codec)
	c.Read([]byte(data))
	d.Wire(c)
	return d, c
}

const (
	root   = "\x0a\x00\x00"
	sample = root + "\x0a\x00\x07display\x08\x00\x04Name\x00\x03Axe\x00" + "\x09\x00\x01l\x09\x00\x00\x00\x02" +
		"\x01\x00\x00\x00\x01\xff" + "\x00\x00\x00\x00\x00" + "\x01\x00\x01n\x01\x01\x00\x01n\x02" + "\x00"
)

func TestTagsAreFoundByName(t *testing.T) {
	d, _ := read(sample)
	if d.root.Get("display", "Name").Text.Value != "Axe" || d.root.Get("n").Number != 2 ||
		d.root.Get("l").Items[0].Items[0].Number != -1 || d.root.Get("display", "Lore", "x") != nil {
		t.Errorf("got %+v", d.root)
	}
}

func TestATagLiesOnItsTypeAndName(t *testing.T) {
	var c wire.Codec
	tree := c.Describe([]byte(sample))
	new(document).Wire(&c)
	name := tree.Child("nbt").Child("display").Child("Name")
	if got := sample[name.Start/8 : name.End/8]; got != "\x08\x00\x04Name\x00\x03Axe" {
		t.Errorf("it lies on %q", got)
	}
}

func TestAnIDIsTheGamesOnlyInItsOwnCompounds(t *testing.T) {
	for compound, want := range map[string]wire.Kind{"EntityTag": wire.GameText, "soulbound": wire.Typed} {
		d, _ := read(root + "\x0a\x00\x09" + compound + "\x08\x00\x02id\x00\x06Zombie\x00\x00")
		got := wire.Plain
		wire.EachText(d, func(kind wire.Kind, text *wire.Text) {
			if text.Value == "Zombie" {
				got = kind
			}
		})
		if got != want {
			t.Errorf("in %s it is %v", compound, got)
		}
	}
}

func TestLimits(t *testing.T) {
	compounds := func(depth int) string {
		return root + strings.Repeat(root, depth) + strings.Repeat("\x00", depth+1)
	}
	for data, want := range map[string]string{
		compounds(nbt.MaxDepth):                                            "",
		compounds(nbt.MaxDepth + 1):                                        "more than 512 deep",
		"\x09\x00\x00" + strings.Repeat("\x09\x00\x00\x00\x01", 1000):      "more than 512 deep",
		"\x09\x00\x00\x01\x7f\xff\xff\xff":                                 "more than the packet can hold",
		"\x07\x00\x00\xff\xff\xff\xff":                                     "more than the packet can hold",
		"\x09\x00\x00\x01\x00\x05\x00\x00" + strings.Repeat("\x00", 5<<16): "more than 262144 entries",
		"\x09\x00\x00\x00\x00\x00\x00\x01\x00":                             "no tag has type 0",
		root + "\x0c\x00\x00":                                              "no tag has type 12",
		root:                                                               "the packet ends here",
	} {
		_, c := read(data)
		if failure := c.Failure(); (failure == nil) != (want == "") || failure != nil && !strings.Contains(failure.Reason, want) {
			t.Errorf("%.30q gives %v, want %q", data, failure, want)
		}
	}
}

func FuzzField(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("\x05\x00\x00\x7f\x80\x00\x01")) // a signalling NaN
	f.Fuzz(func(t *testing.T, data []byte) {
		d, c := read(string(data))
		if again, _, err := wire.Encode(d); c.OK() && !bytes.Equal(again, data[:c.Pos()/8]) {
			t.Fatalf("read %x\nwrote %x, %v", data, again, err)
		}
		readOK := c.OK()
		c.Describe(data)
		new(document).Wire(c)
		if c.OK() != readOK {
			t.Fatalf("describing and reading disagree: %v", c.Failure())
		}
	})
}
