package audit_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/audit"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

func reportOf(x *index.Index) audit.Report { return fixtures.Must(audit.Run(x, nil)) }

func exported(x *index.Index, choice excerpt.Choice, anonymise bool) []byte {
	var file bytes.Buffer
	fixtures.Must(excerpt.Export(&file, x, choice, excerpt.Options{Anonymise: anonymise}))
	return file.Bytes()
}

var unexplained = []struct {
	name, rule string
	who        int64
	seconds    float64
	says       string
	edit       func(*run)
}{
	{"running for 20 s", "speed", orrin, 40, "top speed was 16.1", func(r *run) { r.drift(orrin, 40, 60, 40) }},
	{"a sprint", "speed", bexley, 30, "Bexley moved", func(r *run) { r.drift(bexley, 30, 38, 70) }},
	{"a larger figure of eight", "speed", orrin, 26, "on the ground", func(r *run) {
		centre := r.packet(r.updates(orrin, 26, 27)[0]).Body.(*packet.PositionUpdate).Position
		var offset wire.Vec3
		r.each(orrin, 26, theEnd, func(now float64, update *packet.PositionUpdate) {
			for axis := 0; axis < 3 && now < 80; axis += 2 {
				offset[axis] = 7 * (update.Position[axis] - centre[axis])
			}
			update.Position[0] += offset[0]
			update.Position[2] += offset[2]
		})
	}},
	{"flying", "speed", orrin, 40, "in the air", func(r *run) {
		r.drift(orrin, 40, 60, 120)
		r.each(orrin, 39, 62, func(_ float64, update *packet.PositionUpdate) { update.OnGround = false })
	}},
	{"beyond a GM's boost", "speed", orrin, 40, "top speed was 32.2", func(r *run) {
		r.drift(orrin, 40, 60, 80)
		r.command(orrin, 35, "/speedboost 2")
	}},
	{"after a GM's boost ended", "speed", orrin, 40, "", func(r *run) {
		r.drift(orrin, 40, 60, 40)
		r.command(orrin, 28, "/speedboost 5")
		r.command(orrin, 31, "/speedboost 1")
	}},
	{"a shift", "jump", orrin, 50, "OrrinVale moved 50", func(r *run) { r.shift(orrin, 50, 500) }},
	{"a small shift", "jump", bexley, 45, "", func(r *run) { r.shift(bexley, 45, -80) }},
	{"there and back", "jump", orrin, 33, "1 more jump", func(r *run) {
		edit(r, r.updates(orrin, 33, 34)[0], func(update *packet.PositionUpdate) { update.Position[2] += 900 })
	}},
	{"beside a command that moves nobody", "jump", orrin, 50, "", func(r *run) {
		r.shift(orrin, 50, 500)
		r.command(orrin, 49.5, "/setcurrency 9")
	}},
	{"long after a teleport", "jump", orrin, 50, "", func(r *run) {
		r.shift(orrin, 50, 500)
		r.command(orrin, 40, "/teleport 1 2 3")
		r.send(orrin, 40, wire.ToClient, 19, &gamemsg.Teleport{Position: wire.Vec3{-900, 0, 0}})
	}},
	{"beside the other's teleport", "jump", orrin, 50, "", func(r *run) {
		r.shift(orrin, 50, 500)
		r.send(bexley, 49.5, wire.ToClient, 19, &gamemsg.Teleport{})
	}},
	{"with a command but no rank", "jump", orrin, 50, "", func(r *run) {
		r.shift(orrin, 50, 500)
		r.send(orrin, 45, wire.ToClient, 193, &gamemsg.SetGMLevel{})
		r.command(orrin, 49.5, "/tp 1 2 3")
	}},
	{"more coins", "coins", orrin, 98, "3000 coins with 3 on the ground", func(r *run) {
		edit(r, firstCoins, func(m *gamemsg.PickupCurrency) { m.Currency = 3000 })
	}},
	{"one coin more", "coins", orrin, 121.6, "set their coins to 456", func(r *run) {
		edit(r, secondCoins, func(m *gamemsg.PickupCurrency) { m.Currency++ })
	}},
	{"the coins again", "coins", orrin, 99, "with 0 on the ground", func(r *run) { r.copyOf(firstCoins, 99) }},
	{"no coins dropped", "coins", orrin, 121.6, "", func(r *run) { r.remove(secondCoinDrop) }},
	{"the other's coins", "coins", bexley, 97.5, "", func(r *run) { r.send(bexley, 97.5, wire.ToServer, 137, &gamemsg.PickupCurrency{Currency: 3}) }},
	{"coins of the world before", "coins", orrin, 137, "", func(r *run) {
		last := r.records[r.updates(orrin, 135, theEnd)[0]]
		last.Data, last.Bits = r.records[secondCoins].Data, r.records[secondCoins].Bits
		r.records[secondCoins] = last
		r.copyOf(secondCoins, 137)
		r.remove(secondCoins)
	}},
	{"coins after another world's gap", "coins", orrin, 99, "", func(r *run) {
		r.copyOf(firstCoins, 99)
		r.gap(90, 1000)
	}},
	{"another ID", "loot", orrin, 97.7, "never dropped", func(r *run) { edit(r, firstItem, func(m *gamemsg.LootPickup) { m.LootID += 77 }) }},
	{"no item dropped", "loot", orrin, 121.3, "never dropped", func(r *run) { r.remove(secondItemDrop) }},
	{"the item again", "loot", orrin, 110, "taking it in record 3224", func(r *run) { r.copyOf(firstItem, 110) }},
	{"the item again, after a gap", "loot", orrin, 110, "again", func(r *run) {
		r.copyOf(firstItem, 110)
		r.gap(105, 1100)
	}},
	{"the other's item", "loot", bexley, 97.3, "Record 3128 dropped it", func(r *run) {
		r.send(bexley, 97.3, wire.ToServer, 139, r.packet(firstItem).Body)
	}},
	{"a teammate's item", "loot", orrin, 97.7, "was for Bexley", func(r *run) {
		edit(r, firstItemDrop, func(m *gamemsg.DropClientLoot) { m.OwnerID = bexley })
	}},
}

func TestEachEditIsFoundOnceUnderItsRule(t *testing.T) {
	for _, c := range unexplained {
		r := twoPlayers()
		c.edit(r)
		for _, tables := range []*gamedata.Tables{indextest.Tables(), nil} {
			x := indextest.With(tables, r.file())
			found := reportOf(x).Findings
			if len(found) != 1 {
				t.Errorf("%s, database %v: %+v", c.name, tables != nil, found)
				continue
			}
			f := found[0]
			if f.Rule != c.rule || f.Character != c.who || math.Abs(f.T/1000-c.seconds) > 3 || f.T != float64(x.Time(f.Index)-x.Start())/1000 ||
				!strings.Contains(f.Message, c.says) || !strings.HasPrefix(f.Message, "Unexplained") || len(f.Evidence) < 2 {
				t.Errorf("%s, database %v: %+v", c.name, tables != nil, f)
			}
		}
	}
}

func TestWhatIsExplainedIsNotFound(t *testing.T) {
	jumpAfter := func(direction wire.Direction, message uint16, body wire.Layout) func(*run) {
		return func(r *run) {
			r.shift(orrin, 50, 500)
			r.send(orrin, 49.5, direction, message, body)
		}
	}
	runWith := func(cause func(*run)) func(*run) {
		return func(r *run) {
			r.drift(orrin, 40, 60, 40)
			cause(r)
		}
	}
	for name, change := range map[string]func(*run){
		"nothing":      func(*run) {},
		"a teleport":   jumpAfter(wire.ToClient, 19, &gamemsg.Teleport{}),
		"a respawn":    jumpAfter(wire.ToClient, 160, &gamemsg.Resurrect{}),
		"a knockback":  jumpAfter(wire.ToClient, 202, &gamemsg.Knockback{}),
		"a GM's /tele": jumpAfter(wire.ToServer, 850, &gamemsg.ParseChatMessage{Command: wire.Text{Value: "/Tele 1 2"}}),
		"a teleport obeyed late": func(r *run) {
			r.shift(orrin, 50, 500)
			landing := r.packet(r.updates(orrin, 50, 51)[0]).Body.(*packet.PositionUpdate).Position
			r.send(orrin, 42, wire.ToClient, 19, &gamemsg.Teleport{Position: landing})
		},
		"a GM's boost": runWith(func(r *run) { r.command(orrin, 30, "/speedboost 3") }),
		"the server's boost": runWith(func(r *run) {
			r.describe(39, func(p *replica.Packet) { p.Controllable.HasCheats, p.Controllable.Speed = true, 2.5 })
		}),
		"a jetpack": runWith(func(r *run) {
			r.send(orrin, 39, wire.ToClient, 561, &gamemsg.SetJetPackMode{Use: true, MaxAirspeed: wire.Some[float32](40)})
		}),
		"a mount": runWith(func(r *run) {
			r.describe(39, func(p *replica.Packet) {
				p.Possessor = replica.PossessorData{Changed: true, Mount: wire.Some[int64](7)}
			})
		}),
		"a rail": runWith(func(r *run) {
			r.each(orrin, 40, 60, func(_ float64, update *packet.PositionUpdate) { update.OnRail = true })
			r.send(orrin, 39, wire.ToClient, 1472, &gamemsg.StartRailMovement{})
		}),
		"lunges": runWith(func(r *run) {
			for seconds := 40.0; seconds < 60; seconds += 2 {
				r.send(orrin, seconds, wire.ToServer, 119, &gamemsg.StartSkill{})
			}
		}),
		"a platform": func(r *run) {
			r.each(orrin, 38, 62, func(_ float64, u *packet.PositionUpdate) {
				u.OnPlatform, u.Platform, u.PlatformPosition = true, 7, u.Position
			})
			r.drift(orrin, 40, 60, 40)
		},
		"a fall": func(r *run) {
			r.each(orrin, 50, theEnd, func(_ float64, u *packet.PositionUpdate) { u.Position[1] -= 900 })
		},
		"a stall and a burst": func(r *run) {
			r.drift(orrin, 30, 70, 14)
			for n, i := range r.updates(orrin, 40, 49) {
				r.records[i].Time = r.records[0].Time + 48_990_000 + int64(n)
			}
		},
		"coins taken in two parts": func(r *run) {
			edit(r, firstCoins, func(m *gamemsg.PickupCurrency) { m.Currency = 1 })
			edit(r, secondCoins, func(m *gamemsg.PickupCurrency) { m.Currency = 5 })
		},
		"a power-up for both": func(r *run) {
			edit(r, firstItemDrop, func(m *gamemsg.DropClientLoot) { m.OwnerID = 0 })
			drop, pickup := r.packet(firstItemDrop).Body, r.packet(firstItem).Body
			r.send(bexley, 97, wire.ToClient, 30, drop)
			r.send(bexley, 98, wire.ToServer, 139, pickup)
		},
	} {
		r := twoPlayers()
		change(r)
		if found := reportOf(indextest.Open(r.file())).Findings; len(found) > 0 {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

func TestAClientsClaimOfARideExcusesNothing(t *testing.T) {
	r := twoPlayers()
	r.drift(orrin, 40, 60, 40)
	r.each(orrin, 39, 61, func(_ float64, update *packet.PositionUpdate) { update.Driving = true })
	if found := reportOf(indextest.Open(r.file())).Findings; len(found) != 1 {
		t.Errorf("%+v", found)
	}
}

func TestWhatCannotBeJudgedIsSaidAndNotFound(t *testing.T) {
	withoutDrops := func(r *run) {
		r.remove(firstCoinDrop)
		r.remove(firstItemDrop)
	}
	for _, c := range []struct {
		says string
		make func(*run) []byte
	}{
		{"invented or estimated", func(r *run) []byte {
			r.metadata = bundle.Metadata{"origin": bundle.OriginLive}
			r.shift(orrin, 70, 500)
			r.drift(orrin, 40, 60, 40)
			return r.file()
		}},
		{"a clip", func(r *run) []byte {
			r.metadata = bundle.Metadata{game.ClipKey: map[string]any{}}
			r.shift(orrin, 70, 500)
			withoutDrops(r)
			return r.file()
		}},
		{"2 pickups, because the drop may be in a gap", func(r *run) []byte {
			r.gap(98.9, 1100) // heard of only after the pickups
			withoutDrops(r)
			return r.file()
		}},
		{"packets are missing close by", func(r *run) []byte {
			r.shift(orrin, 50, 500)
			r.gap(49.9, 1100)
			return r.file()
		}},
		{"in damage", func(r *run) []byte {
			file := r.file()
			from, to := len(bundletest.File(nil, r.records[:firstItemDrop])), len(bundletest.File(nil, r.records[:firstCoinDrop+1]))
			copy(file[from:to], bytes.Repeat([]byte{0xFF}, to-from))
			return file
		}},
		{"packet that does not read", func(r *run) []byte {
			r.records[firstItemDrop].Data, r.records[firstItemDrop].Bits = r.records[firstItemDrop].Data[:22], 0
			return r.file()
		}},
		{"2 pickups, because the drop may have come before", func(r *run) []byte {
			return bundletest.File(nil, r.records[firstCoinDrop+1:])
		}},
		{"2 pickups, because the drop may have come before", func(r *run) []byte {
			return exported(indextest.Open(r.file()), excerpt.Choice{From: r.records[firstItem].Time}, false)
		}},
		{"4 pickups, because a clip or a filtered export", func(r *run) []byte {
			var picked []int
			for i := range r.records {
				if r.records[i].FromClient() {
					picked = append(picked, i)
				}
			}
			return exported(indextest.Open(r.file()), excerpt.Choice{Records: picked}, false)
		}},
		{"1 position update, because the recorded time", func(r *run) []byte {
			i := r.updates(orrin, 50, 51)[0]
			edit(r, i, func(update *packet.PositionUpdate) { update.Position[0] += 500 })
			r.records[i].Time += 1 << 40
			return r.file()
		}},
		{"the recorded time", func(r *run) []byte { // too little off to be seen as stray
			r.drift(orrin, 26, 80, 12)
			early, late := r.updates(orrin, 60, 61)[0], r.updates(orrin, 45, 46)[0]
			r.records[early].Time -= 25e6
			r.records[late].Time += 25e6
			return r.file()
		}},
	} {
		report := reportOf(indextest.Open(c.make(twoPlayers())))
		if len(report.Findings) > 0 || !strings.Contains(fmt.Sprint(report.Unjudged), c.says) {
			t.Errorf("%s: %+v", c.says, report)
		}
	}
}

func TestAnAnonymisedExportHasTheSameFindings(t *testing.T) {
	r := twoPlayers()
	r.copyOf(firstItem, 110)
	r.copyOf(firstCoins, 111)
	r.drift(orrin, 40, 60, 40)
	r.shift(orrin, 70, 500)
	var rules []string
	for _, f := range reportOf(indextest.Open(exported(indextest.Open(r.file()), excerpt.Choice{}, true))).Findings {
		rules = append(rules, f.Rule)
	}
	if !slices.Equal(rules, []string{"speed", "jump", "loot", "coins"}) {
		t.Error(rules)
	}
}

func TestOurRecordingsAreJudgedWholeAndClean(t *testing.T) {
	for _, name := range fixtures.Runs {
		if report := reportOf(indextest.Run(name)); len(report.Findings)+len(report.Unjudged) > 0 {
			t.Errorf("%s: %+v", name, report)
		}
	}
}

func TestNothingIsFoundInLiveCapturesOrTheRealGame(t *testing.T) {
	files := map[string][]byte{}
	for _, path := range fixtures.Must(filepath.Glob(fixtures.Outside(t, "real-game/recordings/*.bundle"))) {
		files[path] = fixtures.Must(os.ReadFile(path))
		files[path+", anonymised"] = exported(indextest.With(nil, files[path]), excerpt.Choice{}, true)
	}
	for _, scenario := range fixtures.Must(liveimport.Find(fixtures.Outside(t, "live-2014"), func(err error) { t.Error(err) })) {
		var zips []format.TrafficZip
		for _, path := range scenario.Paths {
			content := fixtures.Must(os.ReadFile(path))
			zips = append(zips, format.TrafficZip{Name: filepath.Base(path), File: bytes.NewReader(content), Size: int64(len(content))})
		}
		var file bytes.Buffer
		fixtures.Must(liveimport.Import(&file, "", zips))
		files[scenario.Paths[0]] = file.Bytes()
	}
	if len(files) != 12 {
		t.Fatalf("%d captures", len(files))
	}
	for _, tables := range []*gamedata.Tables{fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite"))), nil} {
		for name, file := range files {
			if found := reportOf(indextest.With(tables, file)).Findings; len(found) > 0 {
				t.Errorf("%s, database %v: %+v", name, tables != nil, found)
			}
		}
	}
}
