package pack_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/pack"
	"brickshark/decode/lego/gamedata/pack/packtest"
)

func open(data []byte) (*pack.Pack, error) {
	return pack.Open(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
}

func TestOutsideFiles(t *testing.T) {
	type row struct {
		File     string
		Expected struct {
			Packs   []string
			Entries []struct {
				Path, Text, Pack string
				CRC              pack.Key
			}
		}
	}
	checked := 0
	for _, want := range fixtures.Lines[row](fixtures.Outside(t, "client-files/manifest.jsonl")) {
		if path.Dir(want.File) != "pack" {
			continue
		}
		checked++
		data, entries := fixtures.Must(os.ReadFile(fixtures.Outside(t, "client-files/"+want.File))), want.Expected.Entries
		for _, e := range entries {
			if got := pack.KeyOf(e.Path); got != e.CRC {
				t.Errorf("the key of %s is %d, want %d", e.Path, got, e.CRC)
			}
		}
		if path.Ext(want.File) == ".pki" {
			index := fixtures.Must(pack.ParseIndex(data))
			if !slices.Equal(index.Packs, want.Expected.Packs) {
				t.Errorf("%s lists %q", want.File, index.Packs)
			}
			for _, e := range entries {
				if got, _ := index.Find(e.CRC); got != e.Pack {
					t.Errorf("%s puts %s in %q, want %q", want.File, e.Path, got, e.Pack)
				}
			}
			continue
		}
		p := fixtures.Must(open(data))
		if p.Len() != len(entries) {
			t.Errorf("%s has %d files, want %d", want.File, p.Len(), len(entries))
		}
		for _, e := range entries {
			if got, err := p.Read(e.CRC); err != nil || string(got) != e.Text {
				t.Errorf("%s in %s is %q, %v", e.Path, want.File, got, err)
			}
		}
	}
	if checked == 0 {
		t.Error("the manifest lists no packs")
	}
}

func TestKeyIgnoresCaseAndSlash(t *testing.T) {
	for _, name := range []string{"files/raw1", `Files\RAW1`} {
		if got := pack.KeyOf(name); got != 243660666 {
			t.Errorf("the key of %s is %d", name, got)
		}
	}
}

func TestRead(t *testing.T) {
	texts := map[string]string{"empty": "", "short": "brick", "several chunks": strings.Repeat("brick", 150_000)}
	for _, compressed := range []bool{false, true} {
		p := fixtures.Must(open(packtest.Pack(texts, compressed)))
		for name, want := range texts {
			if got, err := p.Read(pack.KeyOf(name)); err != nil || string(got) != want {
				t.Errorf("%s, compressed %t: %d bytes, %v", name, compressed, len(got), err)
			}
		}
		if _, err := p.Read(pack.KeyOf("other")); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("an absent file gives %v", err)
		}
	}
}

func TestDamagedPack(t *testing.T) {
	good := packtest.Pack(map[string]string{"a": "brick"}, true)
	entry := len(good) - 108
	for _, c := range []struct {
		at    int
		value uint32
		want  string
	}{
		{0, 0, "not a pack"},
		{len(good) - 8, 1 << 31, "outside the file"},
		{entry - 4, 2, "lists 2 files"},
		{entry + 12, 1 << 31, "larger than"},
		{entry + 12, 4, "more than the limit"},
		{entry + 12, 6, "5 bytes instead of 6"},
		{entry + 92, 1<<32 - 1, "cut short"},
	} {
		data := slices.Clone(good)
		binary.LittleEndian.PutUint32(data[c.at:], c.value)
		p, err := open(data)
		if err == nil {
			_, err = p.Read(pack.KeyOf("a"))
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%d at byte %d gives %v, want %q", c.value, c.at, err, c.want)
		}
	}
}

func TestDamagedIndex(t *testing.T) {
	data := packtest.Index("a.pk", "a")
	for size := range len(data) {
		if _, err := pack.ParseIndex(data[:size]); err == nil {
			t.Errorf("the first %d bytes were accepted", size)
		}
	}
	data[len(data)-8] = 1
	if _, err := pack.ParseIndex(data); err == nil {
		t.Error("an entry for an unlisted pack was accepted")
	}
}

func FuzzPackAndIndex(f *testing.F) {
	f.Add(packtest.Pack(map[string]string{"a": "brick", "b": ""}, true))
	f.Add(packtest.Pack(map[string]string{"a": "brick"}, false))
	f.Add(packtest.Index("a.pk", "a", "b"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := open(data); err == nil {
			if file, err := p.Read(pack.KeyOf("a")); err != nil && file != nil {
				t.Errorf("content came with the error %v", err)
			}
		}
		if index, err := pack.ParseIndex(data); err == nil {
			if name, ok := index.Find(pack.KeyOf("a")); ok && !slices.Contains(index.Packs, name) {
				t.Errorf("the pack %q is not listed", name)
			}
		}
	})
}
