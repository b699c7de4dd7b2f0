package replay

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/fakeserver"
	"brickshark/cmd/brickshark/internal/transport/lossy"
	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d"
)

type result struct {
	Outcome
	report diff.Report
	seen   []byte
	faults []string
}

// play replays one capture against a fake server of another.
func play(recorded, served *index.Index, options fakeserver.Options, adjust func(*Target)) (r result) {
	server, script := fakeserver.Start(served, options), fixtures.Must(NewScript(recorded))
	target := Target{Auth: server.Auth}
	for k := range script.Characters {
		target.Accounts = append(target.Accounts, Account{fmt.Sprint("tester", k), fakeserver.Password})
	}
	if adjust != nil {
		adjust(&target)
	}
	var seen bytes.Buffer
	r.Outcome = fixtures.Must(Play(context.Background(), script, target, Options{Speed: 1e4, Patience: 2}, &seen))
	r.faults, r.seen = server.Close(), seen.Bytes()
	r.report = fixtures.Must(diff.Compare(recorded, indextest.Open(r.seen), nil)).Report()
	return r
}

func (r *result) mustBeClean(t *testing.T) {
	t.Helper()
	if r.StoppedAt != "" || r.Reached != r.Connections || r.report.Matched != r.report.Expected || r.report.Extra != 0 || r.faults != nil {
		t.Errorf("%+v\n%d of %d match, %d extra: %.200s\n%.500q", r.Outcome, r.report.Matched, r.report.Expected, r.report.Extra, r.report.Examples, r.faults)
	}
}

func exported(x *index.Index, choice excerpt.Choice, options excerpt.Options) *index.Index {
	var file bytes.Buffer
	fixtures.Must(excerpt.Export(&file, x, choice, options))
	return indextest.Open(file.Bytes())
}

func TestEveryRunReplaysWithOtherIDs(t *testing.T) {
	for _, run := range fixtures.Runs {
		t.Run(run, func(t *testing.T) {
			t.Parallel()
			r := play(indextest.Run(run), indextest.Run(run), fakeserver.Options{}, nil)
			r.mustBeClean(t)
			if r.Sent+r.Received != len(bundletest.Run(run)) {
				t.Errorf("%+v", r.Outcome)
			}
			if seen := bundletest.NewHaystack(r.seen); seen.Text(fakeserver.Password)+seen.Text(fakeserver.SessionKey) > 0 {
				t.Error("the saved replay holds a secret")
			}
		})
	}
}

func TestOverABadLink(t *testing.T) {
	t.Parallel()
	var seed atomic.Uint64
	spoil := func(socket net.PacketConn) net.PacketConn { return lossy.Wrap(socket, seed.Add(1), 0.1, 0.1, 0.1) }
	x := indextest.Run("lossy")
	r := play(x, x, fakeserver.Options{Socket: spoil}, func(target *Target) {
		target.Transport.ListenPacket = func() (net.PacketConn, error) {
			return spoil(fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:0"))), nil
		}
	})
	r.mustBeClean(t)
}

func TestAnAnonymisedCaptureAndItsSavedReplayReplay(t *testing.T) {
	t.Parallel()
	x := exported(indextest.Run("first-login"), excerpt.Choice{}, excerpt.Options{Anonymise: true})
	r := play(x, x, fakeserver.Options{}, nil)
	r.mustBeClean(t)
	saved := indextest.Open(r.seen)
	r = play(saved, saved, fakeserver.Options{}, nil)
	r.mustBeClean(t)
}

func TestNoOtherHostIsFollowed(t *testing.T) {
	t.Parallel()
	x := indextest.Run("first-login")
	r := play(x, x, fakeserver.Options{Host: "elsewhere.invalid"}, nil)
	r.mustBeClean(t)
	if len(r.Notes) != 1 || !strings.Contains(r.Notes[0], `"elsewhere.invalid"; the replay stayed on 127.0.0.1`) {
		t.Error(r.Notes)
	}
}

func TestARecordingThatStartsInMidPlayIsLedThere(t *testing.T) {
	t.Parallel()
	// The server gives the whole of the last connection; the replay has it from after PLAYER_LOADED.
	records := bundletest.Run("two-players")
	var last []int
	for i := range records {
		if records[i].Peer == records[4193].Peer {
			last = append(last, i)
		}
	}
	part := func(from int) *index.Index {
		var kept = records[:0:0]
		for _, i := range last {
			if i >= from {
				kept = append(kept, records[i])
			}
		}
		return indextest.Open(bundletest.File(nil, kept))
	}
	served := part(0)
	r := play(part(4226), served, fakeserver.Options{Shift: func(id int64) int64 { return id }}, nil)
	r.mustBeClean(t)
	if len(r.Notes) != 3 || r.report.Expected == 0 {
		t.Errorf("%d answers; %q", r.report.Expected, r.Notes)
	}
}

func TestASaveIsMadeToStartWhereTheRecordingDoes(t *testing.T) {
	for save, want := range map[string]string{
		`<obj><char cc="1" lzid="66536" x="2"/>`: `<obj><char cc="1" lzid="8589935742" x="2"/>`,
		`<obj><char lzid="66686"/>`:              `<obj><char lzid="66686"/>`,
		`<obj><char cc="1"><l lzid="5"/>`:        `<obj><char lzid="8589935742" cc="1"><l lzid="5"/>`,
	} {
		if got := startingIn(save, world3d.WorldID{Zone: 1150, Clone: 2}); got != want {
			t.Errorf("%s became %s", save, got)
		}
	}
}

func TestOnlyCharactersFromBeforeTheCaptureAreSetUp(t *testing.T) {
	x := indextest.Run("property")
	if script := fixtures.Must(NewScript(x)); len(script.Characters[0]) != 0 || script.GMLevels[0] != 9 || script.Notes() != nil {
		t.Errorf("%+v", script)
	}
	later := fixtures.Must(NewScript(indextest.Open(bundletest.File(nil, bundletest.Run("property")[210:]))))
	if made := later.Characters[0]; len(made) != 1 || made[0].Name != "WrenHollow" || made[0].Clone != 1 {
		t.Errorf("%+v", made)
	}
	if notes := later.Notes(); len(notes) != 2 || !strings.Contains(notes[0], "claimed property") || !strings.Contains(notes[1], "may be stale") {
		t.Errorf("the notes are %q", notes)
	}
}
