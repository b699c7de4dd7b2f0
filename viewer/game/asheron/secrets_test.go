package asheron_test

import (
	"bytes"
	"slices"
	"testing"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
	"brickshark/viewer/export/excerpt"
	ac "brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/onepacket"
	"brickshark/viewer/recordjson"
)

var words, text = pcaptest.Words, pcaptest.Text

func TestCredentialsOutsideAGoodLoginAreHiddenToo(t *testing.T) {
	const event, appraisal, inscription, scribeAccount = 0xF7B0, 0xC9, 0xC3, 23
	cases := map[string]func(*pcaptest.Capture, *pcaptest.Session){
		"typed": func(_ *pcaptest.Capture, s *pcaptest.Session) {
			for _, command := range []string{"@passwd ", " /PASSWD ", "@accountcreate " + ac.Account + " ", "@set-accountpassword x "} {
				whole := ac.Chat(message.IDTalk, 0, "", command+ac.Password+" new password")
				s.FromClient(whole, whole[:len(whole)-5])
			}
		},
		"appraised": func(_ *pcaptest.Capture, s *pcaptest.Session) {
			s.FromServer(slices.Concat(words(event, ac.Marlow, 1, appraisal, ac.Sword, 8, 1, 0x80001, scribeAccount), text(ac.Account)))
		},
		"inscribed": func(_ *pcaptest.Capture, s *pcaptest.Session) {
			s.FromServer(slices.Concat(words(event, ac.Marlow, 1, inscription, ac.Sword), text("hi"), words(ac.Marlow), text("Fenn"), text(ac.Account)))
		},
		"miscounted": func(_ *pcaptest.Capture, s *pcaptest.Session) {
			for count := range byte(6) {
				list := ac.List()
				list[8] = 3 + count
				s.FromServer(list)
			}
		},
	}
	for name, flag := range map[string]transport.Flags{"as a referral": transport.Referral, "as an address": transport.LogonServerAddr} {
		cases[name] = func(capture *pcaptest.Capture, _ *pcaptest.Session) {
			capture.Datagrams[0].Payload[5] |= byte(flag >> 8)
		}
	}
	for name, play := range cases {
		capture := pcaptest.New()
		s := capture.Session()
		s.Login(ac.Account, ac.Password)
		play(capture, s)
		x := open(capture)
		shown := export(x, excerpt.Choice{}, false)
		for i := range x.Len() {
			record := fixtures.Must(x.At(i))
			shown = append(recordjson.Append(shown, x, i, &record, nil), fixtures.Must(onepacket.Take(x, i)).Data...)
		}
		for _, start := range []string{ac.Account[:5], ac.Password[:5]} {
			if bytes.Contains(shown, []byte(start)) {
				t.Errorf("%s: %q is shown", name, start)
			}
		}
	}
}
