package replay

import (
	"testing"

	"brickshark/world3d"
)

func TestASaveGetsTheDefaultsThatItOmits(t *testing.T) {
	for save, want := range map[string]string{
		`<in t="2"><i l="7" id="1" s="3"/></in>`:                  `<in t="2"><i l="7" id="1" s="3" c="1" b="0" eq="0"/></in>`,
		"<i l='7'\n s = '3' c='5' eq='1' ><x un=' b=\"1\"'/></i>": "<i l='7'\n s = '3' c='5' eq='1' b=\"0\" ><x un=' b=\"1\"'/></i>",
		`<i s="0" c="4" b="false" eq="true"/><inv/><items/>`:      `<i s="0" c="4" b="false" eq="true"/><inv/><items/>`,
		"<p n=\"Caf\xe9 m='1'\"/><lvl l=\"3\"/><in>":              "<p n=\"Caf\xe9 m='1'\" m=\"0\"/><lvl l=\"3\" cv=\"0\"/><in t=\"0\">",
	} {
		if got := withDefaults(save); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASaveOfStockStartsInTheCapturesFirstWorld(t *testing.T) {
	got := startingIn(`<char lzid="66636" lnzid="0" lwid="1100"/>`, world3d.WorldID{Zone: 1150, Clone: 1})
	if want := `<char lzid="4294968446" lnzid="0" lwid="1150"/>`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
