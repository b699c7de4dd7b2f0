package shortcut

import (
	"bytes"
	"testing"
)

// The browser tests run what Apply makes of the real engine.

func TestOnlyForwardJumpsBecomeDirect(t *testing.T) {
	jump := func(to, loop byte) []byte { return []byte{opI32Const, to, opLocalSet, 0, opBr, loop} }
	body := func(locals, forward []byte) []byte {
		return bytes.Join([][]byte{
			locals,
			{opLoop, noResult, opBlock, noResult, opBlock, noResult, opBlock, noResult, opLocalGet, 0, opBrTable, 2, 0, 1, 2, opEnd},
			{opI32Const, 1, opIf, noResult}, forward, {opEnd, opEnd},
			jump(0, 1), {opEnd},
			{opEnd, opEnd},
		}, nil)
	}
	got, err := function(body([]byte{0}, jump(2, 3)), 1)
	if want := body([]byte{1, 2, typeI32}, []byte{opBr, 2}); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x (%v)", got, want, err)
	}
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	for _, module := range []string{"", preamble + "\x0a\x09\x01", preamble + "\x0a\x05\x01\x03\x00\xfe\x0b"} {
		if _, err := Apply([]byte(module)); err == nil {
			t.Errorf("%x was taken", module)
		}
	}
}
