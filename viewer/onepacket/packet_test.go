package onepacket_test

import (
	"bytes"
	"encoding/hex"
	"io"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game/all"
	"brickshark/viewer/hextext"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/onepacket"
)

func paste(data []byte, way onepacket.Way) *onepacket.Packet {
	return fixtures.Must(onepacket.TakePasted(fixtures.Must(onepacket.Paste(all.Games, hex.Dump(data), way, func(file io.ReaderAt, size int64) (*index.Index, error) {
		x := fixtures.Must(index.Open(file, size, all.Games, indextest.Tables()))
		return x, x.Finish()
	}))))
}

func TestPastedBytesReadAsTheyDoInTheirCapture(t *testing.T) {
	x := indextest.Run("first-login")
	for i := range x.Len() {
		record, own := fixtures.Must(x.At(i)), fixtures.Must(onepacket.Take(x, i))
		pasted := paste(record.Data, onepacket.Guess)
		// Chat reads either way.
		if own.Name == "GENERAL_CHAT_MESSAGE" && !own.ToServer {
			pasted = paste(record.Data, onepacket.ToClient)
		}
		if replica.Is(record.Data) && record.Data[0] != byte(replica.Construction) {
			continue
		}
		if found := onepacket.Compare(own, pasted); pasted.Status != wire.Exact || !found.Equal() && !replica.Is(record.Data) {
			t.Errorf("%d %s is %s: %v", i, own.Name, pasted.Status, found.Fields)
		}
	}
}

func TestNoCopyHoldsASecret(t *testing.T) {
	x, masked := indextest.Run("first-login"), 0
	for i := range 30 {
		data := fixtures.Must(x.At(i)).Data
		for _, s := range []*onepacket.Packet{fixtures.Must(onepacket.Take(x, i)), paste(data[:min(len(data), 100)], onepacket.Guess)} {
			if s.Masked {
				masked++
			}
			paths := [][]onepacket.Step{nil}
			for _, field := range s.Root.Children {
				paths = append(paths, []onepacket.Step{{Name: field.Name}})
			}
			for _, path := range paths {
				for _, format := range []string{"hex", "json", "c"} {
					text, _ := s.Copy(format, path)
					raw, _ := hextext.Parse(text)
					for _, secret := range []string{"plum-Kettle", "not-the-Pass", "e66d7f6b"} {
						if strings.Contains(text, secret) || bytes.Contains(raw, bundletest.Wide(secret)) {
							t.Errorf("%s %v as %s holds %s", s.Name, path, format, secret)
						}
					}
				}
			}
		}
	}
	if login := fixtures.Must(x.At(6)).Data; masked < 6 || !bytes.Contains(login, bundletest.Wide("plum-Kettle")) {
		t.Errorf("%d were masked, or the recording has no password", masked)
	}
}

func TestCopyingAndComparing(t *testing.T) {
	loaded := func(zone string) *onepacket.Packet {
		return paste(fixtures.Must(hex.DecodeString("5304001300000000"+zone+"010000000000")), onepacket.Guess)
	}
	a := loaded("e803")
	for format, want := range map[string]string{"hex": "e8 03", "json": "1000", "c": "const unsigned char bytes_mapID[2] = {\n    0xe8, 0x03,\n};\n"} {
		if text, err := a.Copy(format, []onepacket.Step{{Name: "mapID"}}); text != want {
			t.Errorf("%s: %q, %v", format, text, err)
		}
	}
	if _, err := a.Copy("hex", []onepacket.Step{{Name: "mapID", Nth: 1}}); err == nil {
		t.Error("a second mapID was found")
	}
	if got := onepacket.BitsOf([]byte{0b1_0100101, 0b1_11_00000}, 1, 11); !bytes.Equal(got, []byte{0b01001011, 0b11000000}) {
		t.Errorf("%08b", got)
	}
	found := onepacket.Compare(a, loaded("4c04"))
	if len(found.Fields) != 1 || found.Fields[0].Recorded != "1000" || found.Fields[0].Replayed != "1100" || found.Same != 2 {
		t.Errorf("%+v", found)
	}
	if found := onepacket.Compare(paste([]byte{0xf0, 1, 2}, onepacket.Guess), paste([]byte{0xf0, 1, 3}, onepacket.Guess)); found.Equal() || found.FirstByte != 2 {
		t.Errorf("unknown packets: %+v", found)
	}
}

func TestADifferenceInWhatIsHiddenIsToldButNotShown(t *testing.T) {
	x := indextest.Run("first-login")
	refused, accepted := fixtures.Must(onepacket.Take(x, 2)), fixtures.Must(onepacket.Take(x, 6))
	login := fixtures.Must(x.At(6)).Data
	padded, renamed := bytes.Clone(login), bytes.Clone(login)
	padded[bytes.Index(login, bundletest.Wide("plum-Kettle"))+78] = 'x' // after the password's end
	renamed[8]++
	for want, pair := range map[string][2]*onepacket.Packet{
		"The packets differ only in a hidden secret: password.":                    {refused, accepted},
		"The packets are the same.":                                                {accepted, paste(login, onepacket.Guess)},
		"No known field differs, but bytes that are hidden do.":                    {accepted, paste(padded, onepacket.Guess)},
		"Fields: 1 differing, 13 the same. A hidden secret differs too: password.": {refused, paste(renamed, onepacket.Guess)},
	} {
		found := onepacket.Compare(pair[0], pair[1])
		if found.String() != want || found.Equal() != strings.HasSuffix(want, "are the same.") {
			t.Errorf("got %q, want %q", found, want)
		}
	}
}
