package sandbox

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"brickshark/decode/fixtures"
)

func TestAServerThatShutsDownLeavesItsStateWithoutAccounts(t *testing.T) {
	options := standIn(t, "")
	options.Accounts = []Account{{Name: "replay", Password: "secret", Characters: []Character{{Name: "Wren", XML: `<obj><char acct="7" cc="5"/></obj>`}}}}
	left := start(t, options).End()
	if left.Crash != nil || left.Notes != nil || left.State.Tables["charxml"][0]["xml_data"] != `<obj><char cc="5"/></obj>` || left.State.Tables["accounts"] != nil {
		t.Errorf("%v %v %v", left.Crash, left.Notes, left.State)
	}
}

func TestAChildOfMasterThatDiesWithoutAWordHasCrashed(t *testing.T) {
	s := start(t, standIn(t, ""))
	eventually(t, "auth is dead", func() bool { return answers(s, []byte("die")) != nil && exists(s.Dir, "logs", "dying") })
	if crash := s.End().Crash; crash == nil || crash.String() != "the auth server crashed with SIGKILL" {
		t.Errorf("got %v", crash)
	}
}

func TestCrashesAreReadFromWhatTheServerLeft(t *testing.T) {
	const started = "[12:00 Start.cpp:147] WorldServer PID is 27\n[12:00 InstanceManager.cpp:64] Created new instance: 1100/2/0 with min/max 8/12\n"
	for _, c := range []struct {
		file, text, output, want string
		backtrace                []string
	}{
		{
			"crash_World_27.log", "Error: signal 11:\n[00] Buy(int)(+0x1d) [0x55869c44ecf7]\n[01] %s/WorldServer(+0x78) [0x55869c44e000]\n", "",
			"the world server of zone 1100 crashed with SIGSEGV",
			[]string{"[00] Buy(int)(+0x1d)", "[01] WorldServer(+0x78)"},
		},
		{"crash_Chat_13.log", "Error: signal -1:\n%.0s", "] Caught exception: 'stoi'\n", "the chat server crashed with an uncaught exception, 'stoi'", nil},
		{"crash_World_2.log", "%.0s", "", "the world server crashed with a signal that its log does not name", nil},
		{
			"other.log", "%s", "==27==ERROR: AddressSanitizer: heap-use-after-free on address 0x60\nREAD of size 4 at 0x60 thread T0\n    #0 0x55d0 in Buy(int) Vendor.cpp:9\n\n",
			"the world server of zone 1100 crashed with AddressSanitizer: heap-use-after-free",
			[]string{"#0 Buy(int) Vendor.cpp:9"},
		},
	} {
		s := &Sandbox{Dir: filepath.Join(t.TempDir(), "odd [name"), supervisor: &supervisor{}}
		write(t, s.Dir, c.file, fmt.Sprintf(c.text, s.Dir))
		write(t, s.Dir, masterLog, c.output)
		write(t, s.Dir, "logs/MasterServer_1.log", started)
		if crash := s.crash(nil); crash == nil || crash.String() != c.want || !slices.Equal(crash.Backtrace, c.backtrace) {
			t.Errorf("got %#v, want %s", crash, c.want)
		}
		if kept := fixtures.Must(s.KeepLogs()); read(kept, "MasterServer_1.log") != started {
			t.Error("the log is not kept")
		}
	}
}

func TestAWorldThatMasterLostHasCrashedUnlessItShutDown(t *testing.T) {
	s := &Sandbox{Dir: t.TempDir(), supervisor: &supervisor{}}
	write(t, s.Dir, "logs/ChatServer_17.log", "Destroying SQLite connection from ChatServer!\n")
	write(t, s.Dir, "logs/WorldServer_1000_1_17.log", "Destroying SQLite connection from WorldServer!\n")
	write(t, s.Dir, "logs/MasterServer_17.log", "A server has lost the connection\n")
	if crash := s.crash(nil); crash != nil {
		t.Errorf("all shut down, and yet %v", crash)
	}
	write(t, s.Dir, "logs/WorldServer_1100_2_17.log", "Loading\n")
	if crash := s.crash(nil); crash == nil || crash.String() != "the world server of zone 1100 crashed with a signal that its log does not name" {
		t.Errorf("got %v", crash)
	}
	write(t, s.Dir, "logs/MasterServer_17.log", "")
	if crash := s.crash(nil); crash != nil {
		t.Errorf("master lost nobody, and yet %v", crash)
	}
}
