package markup_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/markup"
	"brickshark/decode/wire"
)

func hideTyped(value markup.Value) string {
	if value.Kind == wire.Typed {
		return strings.Repeat("x", len(value.Text))
	}
	return value.Text
}

func TestEdit(t *testing.T) {
	for document, want := range map[string]string{
		"\uFEFF<a  b='1;2'\r\n c=\"true\" />\r\n":      "<a  b='1;2'\r\n c=\"true\" />\r\n",
		`<i><x un="0:Den" ma="0:1:8129+1:8130"/></i>`:  `<i><x un="0:xxx" ma="0:1:8129+1:8130"/></i>`,
		`<p n="42" l="3" new='a "b"'></p>`:             `<p n="xx" l="3" new="xxxxx"></p>`,
		"<p n=\"Zo\xeb\"/>\x00junk":                    `<p n="xxx"/>`,
		`<!DOCTYPE me><a><![CDATA[me]]><?php me?></a>`: `<a>xx</a>`,
		`<a b="open`: "",
		`plain text`: "",
	} {
		if got, err := markup.Edit(document, hideTyped); got != want || (err != nil) != (want == "") {
			t.Errorf("%q became %q, %v", document, got, err)
		}
	}
}

func TestOtherPeoplesModelsKeepTheirBricks(t *testing.T) {
	paths := fixtures.Must(filepath.Glob(fixtures.Outside(t, "client-files/lxfml/*.lxfml")))
	if len(paths) == 0 {
		t.Fatal("there are no models")
	}
	for _, path := range paths {
		text := fixtures.Must(os.ReadFile(path))
		edited := fixtures.Must(markup.Edit(string(text), hideTyped))
		before, after := fixtures.Must(lxfml.Parse(text)), fixtures.Must(lxfml.Parse([]byte(edited)))
		if !reflect.DeepEqual(before.Parts, after.Parts) || strings.Trim(after.Name, "x") != "" {
			t.Errorf("%s: %d parts became %d, named %q", path, len(before.Parts), len(after.Parts), after.Name)
		}
	}
}
