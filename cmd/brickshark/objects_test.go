package main

import (
	"strings"
	"testing"
)

func TestObjectsAndStats(t *testing.T) {
	const enemy = "288300748454049508"
	for _, c := range []struct{ args, want string }{
		{"objects --search Enemy", enemy + " 30003 enemy Grumble Bot Thimble Meadow 1100:2 20.563-120.213"},
		{"objects --search enemy --json", `"lifetime": [ { "from": 20.563`},
		{"objects --id " + enemy + " --at 0:30", "20.563 DESTROYABLE.health 3 "},
		{"objects --json --id " + enemy, `"present": false`},
		{"objects --json --id 1152921504606846978 --at 10", `"zone": 1000`},
		{"objects --json --id 1152921504606846978 --at 60", `"claimed": [ { "group": "Claimed", "name": "position"`},
		{"objects --id 5", "no object of this capture has the ID 5"},
		{"objects --id Bexley", "--search finds one by name"},
		{"objects --at 5", "--at needs --id"},
		{"stats --by Name", "PACKETS BYTES NAME 3034 "},
		{"stats --json --by direction --filter toServer", `"name": "client → auth"`},
		{"stats --by colour", "--by takes name, direction, object, connection"},
	} {
		stdout, _, err := run(append(strings.Fields(c.args), twoPlayers, "--cdserver", database)...)
		if err != nil {
			stdout = err.Error()
		}
		if !strings.Contains(strings.Join(strings.Fields(stdout), " "), c.want) {
			t.Errorf("%s lacks %q:\n%s", c.args, c.want, stdout)
		}
	}
}
