package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/asheron/client"
	"brickshark/cmd/brickshark/internal/asheron/standin"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/recorder"
	asheronproxy "brickshark/cmd/brickshark/internal/recorder/asheron"
	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// aceRig is the recorder in front of a stand-in server.
type aceRig struct {
	*testing.T
	server  *standin.Server
	proxy   *asheronproxy.Proxy
	log     bytes.Buffer
	seed    uint64       // of the clients' losses, or 0
	handled atomic.Int64 // messages that the clients sent and took
}

func newACERig(t *testing.T, options standin.Options) *aceRig {
	r := &aceRig{T: t, server: standin.Start(t, options)}
	r.proxy = fixtures.Must(asheronproxy.Start(recorder.Config{
		Upstream: r.server.Addr(), Listen: netip.MustParseAddrPort("127.0.0.1:0"), Log: slog.New(slog.NewTextHandler(&r.log, nil)),
	}))
	t.Cleanup(func() { _ = r.proxy.Close() })
	return r
}

func (r *aceRig) arm(spec recorder.CaptureSpec) string {
	spec.Path = filepath.Join(r.TempDir(), "ace.bundle")
	fixtures.Must(r.proxy.Arm(spec))
	return spec.Path
}

func (r *aceRig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

type acePlayer struct {
	*client.Client
	rig   *aceRig
	heard chan struct{} // speech
}

func (r *aceRig) enter(account standin.Account) acePlayer {
	r.Helper()
	p := acePlayer{rig: r, heard: make(chan struct{}, 1000)}
	options := client.Options{Link: standin.Login(account), Record: func(record bundle.Record) {
		id := message.Identify(record.Data)
		if id.Family() != message.Control {
			r.handled.Add(1)
		}
		if id == message.IDHearSpeech && bytes.Contains(record.Data, []byte("from "+account.Characters[0].Name)) {
			p.heard <- struct{}{}
		}
	}}
	if r.seed != 0 {
		options.Link.Wrap = standin.Lossy(r.seed)
	}
	var err error
	p.Client, err = client.Dial(r.Context(), r.proxy.Addr(), options)
	r.ok(err)
	r.Cleanup(p.Close)
	r.ok(p.Enter(r.Context(), fixtures.Must(p.Pick(""))))
	p.settle()
	return p
}

// settle returns once the server has handled all that was sent, and its answers have come.
func (p acePlayer) settle() {
	p.rig.ok(p.Say("Hello from " + fixtures.Must(p.Pick("")).Name))
	select {
	case <-p.heard:
	case <-time.After(time.Minute):
		p.rig.Fatal("the server did not repeat the speech")
	}
}

func (p acePlayer) leave() {
	p.rig.ok(p.LogOff(p.rig.Context()))
	p.Close()
}

func (p acePlayer) send(data []byte) {
	m, _ := new(message.Decoder).Decode(data, wire.ToServer)
	p.rig.ok(p.Send(m))
}

func (p acePlayer) stepTo(at message.Position) {
	m := message.New(message.IDAutonomousPosition, wire.ToServer)
	m.Body.(*message.Move).Position = at
	p.rig.ok(p.Send(m))
}

const gameAction, actionUse = 0xF7B1, 0x36

// recordVisit has one player look at the apple, walk, change a password and leave.
func recordVisit(t *testing.T, options standin.Options, account standin.Account, seed uint64) string {
	if seed != 0 {
		options.Wrap = standin.Lossy(seed + 1)
	}
	r := newACERig(t, options)
	r.seed = seed
	path := r.arm(recorder.CaptureSpec{})
	p := r.enter(account)
	if account.Name == standin.Marlow.Name {
		p.send(pcaptest.Words(gameAction, 0, actionUse, standin.Apple))
	}
	for step := range 20 {
		p.stepTo(standin.At(84+float32(step), 108))
	}
	r.ok(p.Tell("Nobody", "Are you there?"))
	p.settle()
	p.leave()
	r.ok(r.proxy.Close())

	file, messages := fixtures.Must(os.ReadFile(path)), int64(0)
	for _, record := range bundletest.Records(file) {
		if record.IsGap() {
			t.Errorf("%d messages were lost", record.Bits)
		} else if message.Identify(record.Data).Family() != message.Control {
			messages++
		}
	}
	if messages != r.handled.Load() {
		t.Errorf("the file has %d messages, and the client had %d", messages, r.handled.Load())
	}
	if bytes.Contains(append(file, r.log.Bytes()...), []byte(account.Password)) {
		t.Error("the password was written")
	}
	if report := must(t, "check", path); !strings.Contains(report, "0 error(s)") {
		t.Error(report)
	}
	return path
}

type aceReport struct {
	replay.Outcome
	Diff diff.Report
	text string
}

func replayOnACE(t *testing.T, path string, server *standin.Server, accounts []standin.Account, more ...string) (report aceReport, err error) {
	t.Helper()
	saved := filepath.Join(t.TempDir(), "report.json")
	args := []string{"replay-target", path, "--auth-port", fmt.Sprint(server.Addr().Port()), "--" + consentFlag, "--report", saved, "--fail-on-diff", "--speed", "10"}
	for _, account := range accounts {
		args = append(args, "--username", account.Name, "--password", account.Password)
	}
	report.text, _, err = run(append(args, more...)...)
	if content, readErr := os.ReadFile(saved); readErr == nil {
		fixtures.Must(0, json.Unmarshal(content, &report))
	}
	return report, err
}

var justMarlow = []standin.Account{standin.Marlow}

func TestASessionOfAsheronsCallIsRecordedWholeAndReplaysWithNoDifference(t *testing.T) {
	for _, seed := range []uint64{0, 7} {
		for _, town := range []string{"default", "real"} {
			t.Run(fmt.Sprint(town, " town, losses ", seed), func(t *testing.T) {
				t.Parallel()
				options, account, answers := standin.Options{}, standin.Marlow, 39
				if town == "real" {
					options, account, answers = standin.RealTown(t), standin.Delta, 380
				}
				path, saved := recordVisit(t, options, account, seed), filepath.Join(t.TempDir(), "run.bundle")
				report, err := replayOnACE(t, path, standin.Start(t, options), []standin.Account{account}, "--save", saved)
				if err != nil || report.Diff.Matched < answers || report.Diff.Matched != report.Diff.Expected || report.Diff.Extra != 0 || len(report.Notes) != 0 {
					t.Fatalf("got %v\n%s", err, report.text)
				}
				must(t, "check", saved)
				must(t, "diff", path, saved, "--fail-on-diff")
			})
		}
	}
}

func TestAReplayOfAsheronsCallNamesWhatChanged(t *testing.T) {
	t.Parallel()
	setInt := func(value uint32) []byte { // a PUBLIC_UPDATE_INT
		return slices.Concat(pcaptest.Words(0x02CE), []byte{1}, pcaptest.Words(standin.Rat, 25, value))
	}
	town := standin.Town()
	path := recordVisit(t, standin.Options{World: append(standin.Town(), setInt(3))}, standin.Marlow, 0)
	well := standin.Create(0x7DA55009, "Well", 0x80, message.TraitStuck, standin.At(70, 70))
	for _, test := range []struct {
		world         [][]byte
		kind          diff.Outcome
		name, example string
	}{
		{append(standin.Town(), setInt(4)), diff.Differing, "PUBLIC_UPDATE_INT", "value[25] 3, now 4"},
		{town, diff.Missing, "PUBLIC_UPDATE_INT", "only in the recording"},
		{append(standin.Town(), setInt(3), well), diff.Extra, "CREATE_OBJECT", "only in the replay"},
	} {
		report, err := replayOnACE(t, path, standin.Start(t, standin.Options{World: test.world}), justMarlow)
		if causes := report.Diff.Causes; cli.ExitStatus(err) != cli.ExitDiffers || len(causes) != 1 ||
			causes[0].Kind != test.kind || causes[0].Name != test.name || !strings.Contains(causes[0].Example, test.example) {
			t.Errorf("got %v, want %s %s\n%s", err, test.kind, test.name, report.text)
		}
	}
}

func TestAReplayOfAsheronsCallUsesTheNewRunsIDsAndLeavesOutWhatItMust(t *testing.T) {
	t.Parallel()
	r := newACERig(t, standin.Options{})
	path := r.arm(recorder.CaptureSpec{})
	marlow, isolde := r.enter(standin.Marlow), r.enter(standin.Isolde)
	marlow.send(pcaptest.Words(gameAction, 0, actionUse, standin.Apple))
	marlow.send(pcaptest.Words(gameAction, 0, actionUse, 0x80000777))
	r.ok(marlow.Tell("Isolde", "Have an apple."))
	marlow.settle()
	isolde.leave()
	marlow.settle() // speech can overtake her deletion
	r.ok(marlow.Say("@passwd old-secret new-secret"))
	r.ok(marlow.Say("@deletecharacter Isolde"))
	marlow.settle()
	r.ok(r.proxy.Close()) // with Marlow still in the world

	const newApple = 0x80000555
	world := standin.Town()
	binary.LittleEndian.PutUint32(world[len(world)-1][4:], newApple)
	tamsin := standin.Account{Name: "other", Password: "another", Characters: []standin.Character{{ID: 0x50000042, Name: "Tamsin", Position: standin.At(92, 108)}}}
	server := standin.Start(t, standin.Options{World: world, Accounts: []standin.Account{standin.Marlow, tamsin}})
	report, _ := replayOnACE(t, path, server, []standin.Account{standin.Marlow, tamsin})
	// The stand-in knows no commands, and repeats them as speech.
	if d := report.Diff; report.StoppedAt != "" || d.Differing+d.Extra != 0 || d.Missing != 2 || d.MissingByName["HEAR_SPEECH"] != 2 || len(report.Notes) != 4 {
		t.Error(report.text)
	}
	var used []uint32
	for _, got := range server.Received() {
		if bytes.Contains(got.Data, []byte("@")) && message.Identify(got.Data) == message.IDTalk {
			t.Errorf("the server got %q", got.Data)
		}
		if message.Identify(got.Data) == message.IDOf(message.Action, actionUse) {
			used = append(used, binary.LittleEndian.Uint32(got.Data[12:]))
		}
	}
	if _, isInWorld := server.Position(standin.Marlow.Characters[0].ID); isInWorld || !slices.Equal(used, []uint32{newApple}) {
		t.Errorf("Marlow used %X; still in the world: %v", used, isInWorld)
	}
}

func TestACaptureOfAsheronsCallIsOfWhomItWasArmedForAndOpensAlone(t *testing.T) {
	t.Parallel()
	r := newACERig(t, standin.Options{})
	byAccount, byCharacter := r.arm(recorder.CaptureSpec{Account: standin.Marlow.Name}), r.arm(recorder.CaptureSpec{Character: "Marlow"})
	series := r.arm(recorder.CaptureSpec{Account: standin.Marlow.Name, Files: spool.Files{RotateEvery: 50 * time.Millisecond}})
	marlow := r.enter(standin.Marlow)
	marlow.stepTo(standin.At(90, 100))
	marlow.settle()
	time.Sleep(60 * time.Millisecond)
	marlow.settle()
	late := r.arm(recorder.CaptureSpec{Character: "Marlow"})
	other := r.arm(recorder.CaptureSpec{Account: standin.Isolde.Name})
	r.ok(r.proxy.Close())

	for _, path := range []string{byAccount, byCharacter} {
		if report, err := replayOnACE(t, path, standin.Start(t, standin.Options{}), justMarlow); err != nil || report.Diff.Matched < 18 {
			t.Errorf("got %v\n%s", err, report.text)
		}
	}
	if records := bundletest.Records(fixtures.Must(os.ReadFile(other))); len(records) != 0 {
		t.Errorf("Isolde's capture has %d records", len(records))
	}
	files := spool.Series(series)
	if len(files) < 2 {
		t.Fatal("it did not rotate: ", files)
	}
	for _, path := range []string{late, files[len(files)-1]} {
		events := must(t, "watch", path)
		if strings.Count(events, `"event":"spawned"`) != 7 || !strings.Contains(must(t, "check", path), "0 error(s), 0 note(s)") {
			t.Error(events)
		}
		if got := must(t, "positions", path); !strings.Contains(got, "41946.0,20.0,-16420.0]") { // 90 and 100 m into the landblock
			t.Errorf("Marlow is at %s", got)
		}
		if _, err := replayOnACE(t, path, standin.Start(t, standin.Options{}), justMarlow); err == nil || !strings.Contains(err.Error(), "it starts in mid-play") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAReplayOfAsheronsCallWaitsUntilAnAccountIsFreeAgain(t *testing.T) {
	t.Parallel()
	r := newACERig(t, standin.Options{Timing: standin.Timing{Linger: time.Millisecond}})
	path := r.arm(recorder.CaptureSpec{})
	for range 2 {
		r.enter(standin.Marlow).leave()
		for r.server.Sessions() > 0 {
			time.Sleep(time.Millisecond)
		}
	}
	r.ok(r.proxy.Close())
	server := standin.Start(t, standin.Options{Timing: standin.Timing{Linger: standin.ACE.Linger}})
	if report, err := replayOnACE(t, path, server, justMarlow); err != nil || report.Reached != 2 {
		t.Errorf("got %v\n%s", err, report.text)
	}
}

func TestAReplayOfAsheronsCallStopsAtAWrongPassword(t *testing.T) {
	t.Parallel()
	path := recordVisit(t, standin.Options{}, standin.Marlow, 0)
	report, err := replayOnACE(t, path, standin.Start(t, standin.Options{}), []standin.Account{{Name: standin.Marlow.Name, Password: "a wrong one"}})
	if cli.ExitStatus(err) != cli.ExitStopped || !strings.Contains(report.StoppedAt, "password") || report.LoggedIn {
		t.Errorf("got %v\n%s", err, report.text)
	}
}

func TestTheRealPcapOfAsheronsCallDoesNotDifferFromItself(t *testing.T) {
	path := fixtures.Outside(t, "asherons-call/equip-session.pcap")
	var report diff.Report
	fixtures.Must(0, json.Unmarshal([]byte(must(t, "diff", path, path, "--json", "--fail-on-diff")), &report))
	if report.Identical < 1500 || report.Identical != report.Expected || report.Extra != 0 {
		t.Errorf("%+v", report.Tally)
	}
}
