package page_test

import (
	"strings"
	"testing"

	"brickshark/viewer/page"
)

func TestEveryOperationRefusesAnUnknownField(t *testing.T) {
	tab := twoPlayers()
	for op := range page.Operations {
		if _, err := tab.Handle(op, []byte(`{"surplus":1}`)); err == nil || !strings.Contains(err.Error(), `unknown field "surplus"`) {
			t.Errorf("%s: %v", op, err)
		}
	}
}

func TestMalformedRequestsAreErrors(t *testing.T) {
	tab := twoPlayers()
	for _, c := range []struct{ op, arguments, want string }{
		{"viewLink", `{"capture":0,"tiem":1}`, `unknown field "tiem"`},
		{"makeClip", `{"view":{"tiem":1}}`, `unknown field "tiem"`},
		{"gameData", `{"capture":0}`, `unknown field "capture"`},
		{"rows", `{"capture":7}`, "capture 7 is not open"},
		{"rows", `{"capture":"7"}`, "cannot unmarshal"},
		{"open", `{}`, "needs one file"},
		{"rowz", `{}`, `no request "rowz"`},
	} {
		if _, err := tab.Handle(c.op, []byte(c.arguments)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: %v", c.op, c.arguments, err)
		}
	}
}
