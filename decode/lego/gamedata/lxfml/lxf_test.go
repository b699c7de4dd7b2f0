package lxfml_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/sd0"
)

// lxfStating is an .lxf whose directory has another number at an offset in the model's entry.
func lxfStating(offset int, value uint32) []byte {
	data := bundletest.Zip("IMAGE100.LXFML", bricks)
	binary.LittleEndian.PutUint32(data[bytes.LastIndex(data, []byte("PK\x01\x02"))+offset:], value)
	return data
}

func TestLXF(t *testing.T) {
	const checksumAt, sizeAt = 16, 24
	for name, c := range map[string]struct {
		data  []byte
		isLXF bool
		want  string
	}{
		"as saved":        {bundletest.Zip("IMAGE100.PNG", "", "IMAGE100.LXFML", bricks), true, "2 parts []"},
		"zipped on macOS": {bundletest.Zip("a/", "", "__MACOSX/a/._b.lxfml", "", "a/b.lxfml", scene), true, "2 parts []"},
		"wrong checksum":  {lxfStating(checksumAt, 1), true, "2 parts [The file is damaged"},
		"too large":       {lxfStating(sizeAt, sd0.MaxModelSize+1), true, "limit of 32 MiB"},
		"understated":     {lxfStating(sizeAt, 10), true, "cannot be unpacked"},
		"other text":      {bundletest.Zip("IMAGE100.LXFML", "<html/>"), true, "starts with <html>"},
		"with a capture":  {bundletest.Zip("a.lxfml", bricks, "a.bundle", ""), false, `also holds "a.bundle"`},
		"two models":      {bundletest.Zip("a.lxfml", bricks, "b.lxfml", bricks), false, `also holds "b.lxfml"`},
		"only a picture":  {bundletest.Zip("IMAGE100.PNG", ""), false, "no .lxfml"},
		"no zip":          {[]byte(bricks), false, "not an LXF model"},
	} {
		model, err := lxfml.ParseLXF(c.data)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(len(model.Parts), " parts ", model.Notices)
		}
		if !strings.Contains(got, c.want) || lxfml.IsLXF(bytes.NewReader(c.data), int64(len(c.data))) != c.isLXF {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func FuzzLXF(f *testing.F) {
	f.Add(bundletest.Zip("IMAGE100.PNG", "", "IMAGE100.LXFML", pivots))
	f.Fuzz(func(t *testing.T, data []byte) {
		if model, err := lxfml.ParseLXF(data); err == nil && len(model.Parts)+len(model.Notices) == 0 {
			t.Fatal("no parts, and no notice")
		}
	})
}
