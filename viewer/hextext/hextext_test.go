package hextext

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

// Each file is what the tool in its name printed for these bytes, whose text column looks like code and like hex.
var dumped = "S\x04\x00\x13 {a}|\"/*\\\xff'\n" + strings.Repeat("\x00", 64) + "de ad be ef 012312 34 ab"

func TestWhatToolsPrint(t *testing.T) {
	files := fixtures.Must(filepath.Glob("testdata/*.txt"))
	if len(files) < 10 {
		t.Fatal(files)
	}
	for _, file := range files {
		text := string(fixtures.Must(os.ReadFile(file)))
		for how, saved := range map[string]string{
			"as it is": text, "on Windows": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
			"indented": "  " + strings.ReplaceAll(text, "\n", "\n\t"), "in a chat": "```text\n" + text + "```",
		} {
			if data, err := Parse(saved); string(data) != dumped {
				t.Errorf("%s %s: %q, %v", file, how, data, err)
			}
		}
	}
}

func TestWhatPeopleType(t *testing.T) {
	for _, text := range []string{
		"5304006162", "53 04 00 61 62", "5304 0061 62", "53040061 62", "0x53,0X4, 0x0, 0x61,0x62,", "0x5304006162", "[53-04-00-61-62]",
		`\x53\x04\x00\x61\x62`, "\"\\x53\\x04\" \\\n\"\\x00\\x61\\x62\"", "53\u00a004\n00\t61;62", "[]byte{0x53, 0x04, // {id}\n 0x00, 0x61, 0x62}",
		"char peer0_0[] = { /* Packet 12 */\n0x53, 0x04, 0x00, 0x61, 0x62 };",
		"0000   53 04 00 61 62                                    S..ab", "0000  53 04 00  S..\n0003  61 62     ab",
		"0000 53 04 00 61 62 S..ab", "\t0x0010:  5304 0061 62     S..ab",
		`"\x53\x04\0\x61\x62"`, `"S\4\00a\142"`,
	} {
		if data, err := Parse(text); string(data) != "S\x04\x00ab" {
			t.Errorf("%q: % x, %v", text, data, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		" \n": "no bytes", "53 0": "after 1 bytes, a hex digit lacks", "53 04 hunter": "after 2 bytes comes", "5\x003\x00": "UTF-16",
		"{0x1} {0x2}": "several arrays", "0000000 0453 1300\n0000004": "swapped", `"\x5"`: "after 0 bytes",
		"0000  53 04\n0010  00 01": "line 2 of the dump should have the offset 0x2", "0000  53 04\nhunter": "line 2",
		"000000 0453 1300\n000004": "swapped", "0000000 53 04\n0000020 00": "should have the offset 02;", `"\x53\400"`: "after 1 bytes",
		"0000  53 0g 00 01": "line 1", "0000  00\n*\n7fffffffffffffff": "limits", strings.Repeat("00", 256<<10+1): "limits",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%.40q: %v", text, err)
		}
	}
}

func TestAnyBytesSurviveADump(t *testing.T) {
	const tricky = "03a |.\x00\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		data := make([]byte, 1+random.IntN(50))
		for i := range data {
			data[i] = tricky[random.IntN(len(tricky))]
		}
		for _, text := range []string{hex.Dump(data), CArray("a b", data)} {
			if read, err := Parse(text); !bytes.Equal(read, data) {
				t.Fatalf("%s: % x, %v", text, read, err)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{hex.Dump([]byte(dumped)), "0000  00\n*\n0004", `b'\x00a'`, "{0x1,}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if data, err := Parse(text); (err == nil) == (len(data) == 0) {
			t.Fatalf("% x, %v", data, err)
		}
	})
}
