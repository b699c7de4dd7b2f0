package sd0_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/sd0"
)

func TestModelsThatTheGameClientSaved(t *testing.T) {
	paths := fixtures.Must(filepath.Glob(fixtures.Outside(t, "client-files/sd0/*.sd0")))
	for _, path := range paths {
		if text, err := sd0.Inflate(fixtures.Must(os.ReadFile(path)), sd0.MaxModelSize); !bytes.Contains(text, []byte("</LXFML>")) || err != nil {
			t.Errorf("%s: %.100s, %v", path, text, err)
		}
	}
	if len(paths) == 0 {
		t.Error("there are no files")
	}
}

func segmented(parts ...string) []byte {
	file := []byte(sd0.Magic)
	for _, part := range parts {
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(bundletest.Deflate(part)))), bundletest.Deflate(part)...)
	}
	return file
}

func TestChunksBareZlibAndDamage(t *testing.T) {
	two := segmented("first ", "second")
	for _, file := range [][]byte{two, bundletest.Deflate("first second")} {
		if text, err := sd0.Inflate(file, 12); string(text) != "first second" || err != nil {
			t.Errorf("got %q, %v", text, err)
		}
	}
	if _, err := sd0.Inflate(two, 11); !errors.Is(err, sd0.ErrTooLarge) {
		t.Errorf("over the limit: %v", err)
	}
	if text, err := sd0.Inflate(two[:len(two)-1], 12); string(text) != "first " || err == nil || !strings.Contains(err.Error(), "chunk 2") {
		t.Errorf("cut short: %q, %v", text, err)
	}
}

func FuzzSD0(f *testing.F) {
	f.Add(segmented("first ", "second"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _ := sd0.Inflate(data, 1000); len(text) > 1000 {
			t.Fatalf("%d bytes", len(text))
		}
	})
}
