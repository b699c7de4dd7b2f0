package gamemsg_test

import (
	"testing"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/wire"
)

func TestNameValueTextIsEditedByEntry(t *testing.T) {
	editor := &wire.Editor{
		Integer: func(_ wire.Kind, value *uint64) { *value = 7 },
		Bytes:   func(wire.Kind, *[]byte) {},
		Text: func(kind wire.Kind, text *wire.Text) {
			if kind == wire.Typed {
				text.Value = "x"
			}
		},
	}
	for sent, want := range map[string]string{
		"":                        "",
		"scale=3:1.5\nowner=9:12": "scale=3:1.5\nowner=9:7",
		"userModelDesc=0:call,me=1:555,name=1:5,userModelID=9:12,on=7:1": "userModelDesc=0:x,userModelID=9:7,on=7:1",
		"userModelName=0:call\nme at=1:555,blueprintid=9:12":             "x,blueprintid=9:7",
		"no entries":                              "x",
		"note=0:two\nlines\non=7:1":               "x\non=7:1",
		"id=9:12,title=0:Tom, Ann,on=7:true":      "id=9:7,title=0:x,on=7:true",
		"assemblyPartLOTs=0:1:4713+1:4714,1:4715": "assemblyPartLOTs=0:1:4713+1:4714,1:4715",
	} {
		m := gamemsg.ScriptNetworkVarUpdate{Variables: gamemsg.NameValueText{Text: wire.NewText(sent)}}
		wire.Edit(&m, editor)
		if m.Variables.Text.Value != want {
			t.Errorf("%q became %q, want %q", sent, m.Variables.Text.Value, want)
		}
	}
}
