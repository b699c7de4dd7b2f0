package client

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/lego/gamedata/pack/packtest"
)

type counted struct {
	io.ReaderAt
	reads *int
}

func (c counted) ReadAt(p []byte, offset int64) (int, error) {
	*c.reads++
	return c.ReaderAt.ReadAt(p, offset)
}

func drop(texts map[string]string) (folder *Folder, reads *int) {
	reads = new(int)
	var files []File
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		files = append(files, File{name, io.NewSectionReader(counted{strings.NewReader(texts[name]), reads}, 0, int64(len(texts[name])))})
	}
	return Open(files), reads
}

func packOf(name, text string) string {
	return string(packtest.Pack(map[string]string{"client/res/" + name: text}, true))
}

func expect(t *testing.T, f *Folder, name, want string) {
	t.Helper()
	if got, err := f.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("%s is %q, %v; want %q", name, got, err, want)
	}
}

func TestWhereverTheDropStarts(t *testing.T) {
	for _, top := range []string{"", "res/", "/Client/RES/", "game/client/res/", `C:\game\client\res\`, "res/client/res/", "maps/client/res/", "copy of res/"} {
		t.Run(top, func(t *testing.T) {
			f, _ := drop(map[string]string{
				top + "Maps/A/x.luz": "loose", top + "maps/a/res/y.lvl": "deep", top + "maps/empty": "",
				top + "ui/maps/icon": "icon", top + "pack/one.pk": packOf("maps/b/z.raw", "packed"),
				top + "pack/two.pk": packOf("maps/a/x.luz", "older"),
			})
			for name, want := range map[string]string{
				"maps/a/x.luz": "loose", `MAPS\b\..\a\X.luz`: "loose", "../res/maps/a/x.luz": "loose", "/maps/a/x.luz": "loose",
				"maps/a/res/y.lvl": "deep", "maps/empty": "", "ui/maps/icon": "icon", `maps\a\..\B\z.raw`: "packed",
			} {
				expect(t, f, name, want)
			}
			for _, name := range []string{"maps/a/other", "maps/icon", "y.lvl", "maps", "", "../../../x"} {
				if _, err := f.ReadFile(name); !errors.Is(err, fs.ErrNotExist) {
					t.Errorf("%q gives %v", name, err)
				}
			}
			if notices := f.Notices(); notices != nil {
				t.Errorf("notices %q", notices)
			}
		})
	}
}

func TestFileBesideRes(t *testing.T) {
	f, _ := drop(map[string]string{"lu/res/maps/a": "", "lu/locale/locale.xml": "words"})
	expect(t, f, "../locale/locale.xml", "words")
}

func TestTwoClients(t *testing.T) {
	f, _ := drop(map[string]string{"a/res/maps/x": "part", "b/res/maps/x": "whole", "b/res/maps/y": ""})
	expect(t, f, "maps/x", "whole")
	if notices := f.Notices(); len(notices) != 1 || !strings.Contains(notices[0], "b/res") {
		t.Errorf("notices %q", notices)
	}
}

func TestReadsOnDemand(t *testing.T) {
	f, reads := drop(map[string]string{
		"client/res/pack/a.pk": packOf("maps/x", "stale"), "client/res/pack/b.pk": packOf("maps/x", "listed"),
		"client/res/pack/c.pk": packOf("maps/y", "unlisted"),
		"versions/primary.pki": string(packtest.Index(`client\res\pack\B.pk`, "client/res/maps/x")),
	})
	if *reads != 0 {
		t.Errorf("opening took %d reads", *reads)
	}
	for _, want := range []int{5, 6} { // the index, three for the table, and the file each time
		expect(t, f, "maps/x", "listed")
		if *reads != want {
			t.Errorf("%d reads, want %d", *reads, want)
		}
	}
	expect(t, f, "maps/y", "unlisted")
}

func TestDamage(t *testing.T) {
	f, _ := drop(map[string]string{"res/pack/a.pk": "junk", "res/pack/b.pk": "", "res/pack/c.pk": packOf("maps/x", "fine"), "primary.pki": "junk"})
	expect(t, f, "maps/x", "fine")
	if notices := f.Notices(); len(notices) != 2 || !strings.Contains(notices[0], "primary.pki") || !strings.HasPrefix(notices[1], "2 packs") {
		t.Errorf("notices %q", notices)
	}

	index := string(packtest.Index("a.pk", "client/res/maps/x"))
	f, _ = drop(map[string]string{"res/pack/a.pk": "junk", "primary.pki": index})
	if _, err := f.ReadFile("maps/x"); err == nil || errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file in a damaged pack gives %v", err)
	}
	f, _ = drop(map[string]string{"primary.pki": index})
	if _, err := f.ReadFile("maps/x"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "a.pk") {
		t.Errorf("a file in a missing pack gives %v", err)
	}
}

func FuzzPaths(f *testing.F) {
	f.Add("game/client/res/maps/a", `res\pack\a.pk`, "maps/../maps/A")
	f.Fuzz(func(t *testing.T, first, second, name string) {
		folder, _ := drop(map[string]string{first: "text", second: "text"})
		if got, err := folder.ReadFile(name); err == nil && string(got) != "text" || err != nil && !absent(err) {
			t.Errorf("%q, %v", got, err)
		}
	})
}
