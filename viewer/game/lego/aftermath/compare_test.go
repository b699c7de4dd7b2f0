package aftermath

import (
	"slices"
	"strings"
	"testing"

	"brickshark/decode/lego/serverdb"
)

const (
	save = `<obj v="1"><char cc="100" llog="5" lzid="66636" stt="3;0;9"/><dest hc="4"/><flag><f id="1" v="5"/></flag>` +
		`<inv><items><in t="0"><i l="30" id="1152921504606847001" s="0" c="2" eq="false"/><i l="31" id="1152921504606847002" s="1" c="1"/></in></items></inv>` +
		`<mis><done><m id="7" cct="1" cts="99"/></done><cur><m id="8" state="2"><sv v="3"/></m><m id="9" state="2"/></cur></mis></obj>`
	missions = `<m id="8" state="2"><sv v="3"/></m><m id="9" state="2"/>`
)

// run is the state of one character with a property, after pairs of old and new text were replaced in each value.
func run(changes ...string) facts {
	const wren, garden, bricks = "1152921504606846978", "1152921504606847100", "1152921504606847102"
	rows := serverdb.Rows{
		serverdb.Characters:   {{"id": wren, "name": "Wren", "prop_clone_id": "1"}},
		serverdb.Saves:        {{"id": wren, "xml_data": save}},
		"properties":          {{"id": garden, "owner_id": wren, "zone_id": "1150", "name": "Garden", "last_updated": "1798"}},
		"properties_contents": {{"id": "1152921504606847101", "property_id": garden, "lot": "14", "ugc_id": bricks, "x": "-12.5"}},
		"ugc":                 {{"id": bricks, "character_id": wren, serverdb.Bricks: "c2Qw"}},
	}
	for _, table := range rows {
		for column, value := range table[0] {
			table[0][column] = strings.NewReplacer(changes...).Replace(value)
		}
	}
	return NewState(rows).facts()
}

func TestStatesCompareByMeaningAndExcuseOnlyWhatVaries(t *testing.T) {
	const loot = `<i l="40" id="1152921504606847003" s="2" c="1"/></in>`
	steady := []facts{run(), run()}
	noisy := []facts{run(), run(`cc="100"`, `cc="110"`, `</in>`, loot, `<sv v="3"/>`, `<sv v="4"/>`)}
	for name, c := range map[string]struct {
		before []facts
		now    facts
		want   []string
	}{
		"other IDs, clocks and instances": {steady, run("115292150460684", "115292150460699", `llog="5"`, `llog="6"`, `"99"`, `"1"`, "1798", "1799", "66636", "132172"), nil},
		"other order and spelling":        {steady, run(missions, `<m id="9" state="2"/><m state="2" id="8"><sv v="3"/></m>`, ` eq="false"`, ""), nil},
		"lost missions": {noisy, run(missions, ""), []string{
			"saved missions, Wren: mis.cur.m[8] is lost", "saved missions, Wren: mis.cur.m[9] is lost",
		}},
		"a count":      {noisy, run(`c="2"`, `c="3"`), []string{"saved items, Wren: inv.items.in[0].i[30].c 2, now 3"}},
		"a flag":       {steady, run(`v="5"`, `v="1"`), []string{"saved flags, Wren: flag.f[66] is lost"}},
		"a statistic":  {steady, run("3;0;9", "3;1;9"), []string{"saved characters, Wren: char.stt[1] 0, now 1"}},
		"another zone": {steady, run("66636", "1000"), []string{"saved characters, Wren: char.lzid zone 1100, clone 0, now zone 1000, clone 0"}},
		"a model":      {steady, run("-12.5", "3"), []string{"saved models, Wren's property in zone 1150: properties_contents[14].x -12.5, now 3"}},
		"a property":   {steady, run("Garden", "Yard"), []string{"saved properties, Wren: properties[1150].name Garden, now Yard"}},

		"coins within the margin":  {noisy, run(`cc="100"`, `cc="120"`), nil},
		"coins beyond it":          {noisy, run(`cc="100"`, `cc="121"`), []string{"saved characters, Wren: char.cc 100 to 110, now 121"}},
		"loot where loot varies":   {noisy, run(`</in>`, strings.Replace(loot, "40", "41", 1)), nil},
		"loot where there is none": {steady, run(`</in>`, loot), []string{"saved items, Wren: inv.items.in[0].i[40] is new"}},
	} {
		var got []string
		for _, finding := range compare(c.before, c.now, false) {
			got = append(got, finding.Name+", "+finding.Text)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	for health, want := range map[string]int{`hc="9"`: 0, `hc="10"`: 1} {
		if findings := compare(steady, run(`hc="4"`, health), true); len(findings) != want {
			t.Errorf("%s after fights by chance: %v", health, findings)
		}
	}
	if findings := compare(steady, run(`cc="100"`, `cc="101"`), true); len(findings) != 1 {
		t.Errorf("a coin more after fights by chance: %v", findings)
	}
	if findings := compare(steady, run("c2Qw", "c2Qx"), false); len(findings) != 2 || findings[0].Name != "saved brick models" {
		t.Errorf("other bricks: %v", findings)
	}
}
