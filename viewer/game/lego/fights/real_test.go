package fights_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/lego/fights"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

var (
	loadReal sync.Once
	realData *gamedata.Tables
)

// realTables have been through JSON, as in the page.
func realTables(t *testing.T) *gamedata.Tables {
	path := fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")
	loadReal.Do(func() {
		realData = fixtures.Must(gamedata.Parse(fixtures.Must(json.Marshal(fixtures.Must(load.Path(path))))))
	})
	return realData
}

// uses reads every skill, from the last to the first, so that none can rest on an earlier question.
func uses(x *index.Index) (all []*fights.Use) {
	reader := fights.NewReader(x)
	for i := x.Len() - 1; i >= 0; i-- {
		record := fixtures.Must(x.At(i))
		if use := reader.Read(i, &record); use != nil {
			all = append(all, use)
		}
	}
	slices.Reverse(all)
	return all
}

// liveSession has the packets as they were before any import, numbered as their lines.
func liveSession(t *testing.T, name string) *index.Index {
	var records []bundle.Record
	for n, line := range fixtures.Lines[struct{ Server, Direction, Hex string }](fixtures.Outside(t, "live-2014/"+name+"/packets.jsonl")) {
		data := fixtures.Must(hex.DecodeString(line.Hex))
		record := bundle.Record{Time: int64(n+1) * 1000, Source: bundle.SourceWorld, Direction: bundle.Sent, Account: 1, Bits: uint32(8 * len(data)), Data: data}
		if line.Direction == "to_server" {
			record.Direction = bundle.Received
		}
		records = append(records, record)
	}
	return indextest.With(realTables(t), bundletest.File(bundle.Metadata{"origin": bundle.OriginLive}, records))
}

func TestAllLiveStreamsReadWithTheirAttacks(t *testing.T) {
	type attack struct {
		Target                    int64 `json:",string"`
		ArmorDamage, HealthDamage uint32
		Died                      bool
	}
	lines := fixtures.Lines[struct {
		Session     string
		Index       int
		Attacks     []attack
		Handles     []uint32
		Projectiles []string
	}](fixtures.Outside(t, "live-2014/skill-streams.jsonl"))
	sessions, attacks := map[string][]*fights.Use{}, 0
	var ambiguous []string
	for _, want := range lines {
		if sessions[want.Session] == nil {
			sessions[want.Session] = uses(liveSession(t, want.Session))
		}
		at, place := slices.IndexFunc(sessions[want.Session], func(u *fights.Use) bool { return u.Index == want.Index }), fmt.Sprint(want.Session, " ", want.Index)
		if at < 0 {
			t.Fatalf("%s is no skill", place)
		}
		use, got := sessions[want.Session][at], want
		got.Attacks, got.Handles, got.Projectiles = nil, nil, nil
		for _, a := range use.Attacks {
			got.Attacks = append(got.Attacks, attack{a.Target, a.Armor, a.Health, a.Died})
		}
		for _, pending := range use.Pending {
			if pending.Projectile != 0 {
				got.Projectiles = append(got.Projectiles, fmt.Sprint(pending.Projectile))
			} else {
				got.Handles = append(got.Handles, pending.Handle)
			}
		}
		if !use.Exact() || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%v (%v), want %v", got, use.Failure, want)
		}
		if use.Ambiguous {
			ambiguous = append(ambiguous, place)
		}
		attacks += len(use.Attacks)
	}
	if len(lines) != 154 || attacks != 20 || !slices.Equal(ambiguous, []string{"1300-gnarled-forest 571"}) {
		t.Errorf("%d streams with %d attacks, and these ambiguous: %q", len(lines), attacks, ambiguous)
	}
}

func TestAllOfStocksStreamsRead(t *testing.T) {
	exact := 0
	for _, path := range fixtures.Must(filepath.Glob(fixtures.Outside(t, "real-game/recordings/*.bundle"))) {
		for _, use := range uses(indextest.With(realTables(t), fixtures.Must(os.ReadFile(path)))) {
			if !use.Exact() || use.Ambiguous {
				t.Errorf("%s, record %d: %v", filepath.Base(path), use.Index, use.Failure)
			}
			exact++
		}
	}
	if exact != 45 {
		t.Errorf("%d streams, want 45", exact)
	}
}

func exported(x *index.Index, choice excerpt.Choice, options excerpt.Options) []byte {
	var out bytes.Buffer
	fixtures.Must(excerpt.Export(&out, x, choice, options))
	return out.Bytes()
}

func TestRealSyncsAndImpactsReadAloneInAnAnonymisedExport(t *testing.T) {
	stock := indextest.With(realTables(t), fixtures.Must(os.ReadFile(fixtures.Outside(t, "real-game/recordings/1100-avant-gardens.bundle"))))
	for _, x := range []*index.Index{stock, liveSession(t, "1300-gnarled-forest")} {
		for _, use := range uses(x) {
			if use.Stage == fights.Cast || use.Stream == "" || x == stock && use.Index > 5200 {
				continue
			}
			file := exported(x, excerpt.Choice{Records: []int{use.Index}}, excerpt.Options{Anonymise: true, WithGameData: true})
			again := uses(indextest.With(nil, file))
			if last := again[len(again)-1]; !last.Exact() || len(last.Attacks) != len(use.Attacks) || last.Skill != use.Skill {
				t.Errorf("record %d alone: skill %d, %v, %v", use.Index, last.Skill, last.Attacks, last.Failure)
			}
		}
	}
}
