package format

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const someKey = "f62fa0b44cf300a1af79394c9a636f88"

func TestKeysReadHoweverTheyAreWritten(t *testing.T) {
	want := [16]byte{0xf6, 0x2f, 0xa0, 0xb4, 0x4c, 0xf3, 0x00, 0xa1, 0xaf, 0x79, 0x39, 0x4c, 0x9a, 0x63, 0x6f, 0x88}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("#\r\n" + someKey + "\r\n")
	for _, text := range []string{
		"\n" + someKey, "\uFEFF# auth\r\n" + strings.ToUpper(someKey) + "\r\n\r\n", "\r\t0x" + someKey + " // world\r", wide,
		"\nf6:2f:a0:b4:4c:f3:00:a1:af:79:39:4c:9a:63:6f:88", "\n\"f62fa0b4-4cf3-00a1-af79-394c9a636f88\",", "\nf62fa0b4 4cf300a1\u00a0af79394c 9a636f88;",
	} {
		keys, err := ReadKeys(strings.NewReader(text))
		if err != nil || len(keys) != 1 || keys[0] != (Key{2, want}) || !IsKeys([]byte(text)) {
			t.Errorf("%q gives %v, %v", text, keys, err)
		}
	}
}

func TestAWrongLineIsNamedAndNotQuoted(t *testing.T) {
	for text, want := range map[string]string{
		someKey + "\n" + someKey[1:]: "line 2 is not a key: it has 31 hex digits",
		"20401 " + someKey:           "line 1 is not a key: it has 37 hex digits",
		"\n\nauth=" + someKey:        "line 3 is not a key: it has characters",
		"# " + someKey:               "holds no key",
		"\xd4\xc3\xb2\xa1":           "is a capture",
	} {
		_, err := ReadKeys(strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), someKey[4:12]) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
