package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/objects"
	"brickshark/viewer/watch"
)

func TestWatchLeavesTheObjectsThatAreInView(t *testing.T) {
	args := []string{fixtures.Path("two-players.bundle"), "--cdserver", fixtures.Path("cdclient.fdb")}
	type identity struct {
		zone     uint16
		id       int64
		name     string
		kind     string
		template int32
	}
	existing := map[int]identity{}
	for line := range strings.Lines(must(t, append([]string{"watch"}, args...)...)) {
		switch e := fixtures.Parse[watch.Event]([]byte(line)); e.Type {
		case "spawned", "updated":
			existing[e.Object.Number] = identity{e.World.Zone, e.Object.ID, e.Object.Name, e.Object.Kind, e.Object.Template}
		case "despawned":
			delete(existing, e.Object.Number)
		}
	}
	balance := map[identity]int{}
	for _, object := range existing {
		balance[object]++
	}
	listed := must(t, append([]string{"objects", "--json"}, args...)...)
	for _, o := range fixtures.Parse[struct{ Objects []objects.Object }]([]byte(listed)).Objects {
		if o.Lifetime[len(o.Lifetime)-1].To == nil {
			balance[identity{o.Zone, o.ID, o.Name, o.Kind, o.Template}]--
		}
	}
	for object, surplus := range balance {
		if surplus != 0 {
			t.Errorf("watch has %+d of %+v", surplus, object)
		}
	}
}

func TestWatchFollowsAGrowingFileAndItsRotation(t *testing.T) {
	records := inTimeOrder("first-login")
	whole, half := bundletest.File(nil, records), len(bundletest.File(nil, records[:60]))+55
	path := write(t, "all-20260101-000000.000000.bundle", whole[:half])
	first, all := must(t, "watch", path), must(t, "watch", write(t, "whole.bundle", whole))
	if first == "" || first == all {
		t.Fatal("the events are not in both halves")
	}
	f := startFollowingWith(t, "watch", path)
	defer f.interrupt()
	f.expect(t, first)
	appendTo(path, whole[half:])
	f.expect(t, all[len(first):])

	fixtures.Must(0, os.Rename(write(t, "second", whole), filepath.Join(filepath.Dir(path), "all-20260102-000000.000000.bundle")))
	lines, left := bufio.NewReader(f.out), strings.Count(all, `"spawned"`)-strings.Count(all, `"despawned"`)
	for n := range left + strings.Count(all, "\n") {
		line := fixtures.Must(lines.ReadString('\n'))
		if n < left && !strings.Contains(line, `"despawned"`) || n >= left && strings.Contains(line, `"number":1,`) {
			t.Fatalf("line %d after the rotation is %s", n, line)
		}
	}
	f.interrupt()
	if rest, _ := io.ReadAll(lines); <-f.ended != nil || len(rest) > 0 {
		t.Errorf("then came %s", rest)
	}
}

func TestAWarningOfWatchHasALineOfItsOwn(t *testing.T) {
	records := bundletest.Run("two-players")
	for i := range records {
		records[i].Peer, records[i].Account, records[i].Character = 0, 0, 0
	}
	var terminal strings.Builder
	command := rootCommand()
	command.SetArgs([]string{"watch", write(t, "mixed.bundle", bundletest.File(nil, records)), "--cdserver", database})
	command.SetOut(&terminal)
	command.SetErr(&terminal)
	fixtures.Must(0, command.Execute())
	warnings := 0
	for line := range strings.Lines(terminal.String()) {
		if strings.HasPrefix(line, "brickshark: ") && strings.Contains(line, "name no peer") {
			warnings++
		} else if !json.Valid([]byte(line)) {
			t.Errorf("a line is %s", line)
		}
	}
	if warnings != 1 {
		t.Errorf("%d warnings, want 1", warnings)
	}
}
