package sandbox

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"brickshark/viewer/game/lego/aftermath"
)

// Stock catches SIGSEGV, SIGFPE, SIGABRT, SIGILL and exceptions. It logs "Encountered signal", writes that and a backtrace
// to crash_<program>_<process>.log in its working directory, and exits with 1. Anything else kills it without a word.
// Master collects its dead children and tells nobody how they ended, unless it is shutting down.

// death is a process that a signal killed, and none that the supervisor sent.
type death struct {
	Process int
	Signal  string
}

// halting is how a server's programs ended.
type halting struct {
	Forced bool // some had to be killed
	Deaths []death
}

// dump is a crash file.
type dump struct {
	name, program string
	process       int
	written       time.Time
}

var dumpName = regexp.MustCompile(`^crash_([A-Za-z]+)_(\d+)\.log$`)

// firstDump is nil if there is none.
func firstDump(dir string) (first *dump) {
	entries, _ := os.ReadDir(dir) // a folder that is gone has none
	for _, entry := range entries {
		parts := dumpName.FindStringSubmatch(entry.Name())
		if parts == nil {
			continue
		}
		if info, err := entry.Info(); err == nil && (first == nil || info.ModTime().Before(first.written)) {
			process, _ := strconv.Atoi(parts[2])
			first = &dump{entry.Name(), parts[1], process, info.ModTime()}
		}
	}
	return first
}

// AwaitFailure returns why the server is of no more use, as soon as one of its programs writes a crash file or master
// ends. It returns nil once ctx is done.
func (s *Sandbox) AwaitFailure(ctx context.Context) error {
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-s.exited:
			return errors.New("the server exited")
		case <-ticker.C:
			if found := firstDump(s.Dir); found != nil {
				s.noticed.CompareAndSwap(nil, found)
				return errors.New("the server crashed")
			}
		}
	}
}

// crash is for a sandbox whose programs have ended. It is nil if none crashed.
func (s *Sandbox) crash(deaths []death) *aftermath.Crash {
	crash, process := &aftermath.Crash{Version: aftermath.CrashVersion, Backtrace: []string{}}, 0
	output := readEnd(s.Dir, masterLog, mostLogBytes)
	if found := cmp.Or(s.noticed.Load(), firstDump(s.Dir)); found != nil {
		// A file's time lags by up to a tick of the kernel's clock.
		const tick = 10 * time.Millisecond
		process, crash.Server, crash.Time = found.process, strings.ToLower(found.program), found.written.Add(tick).UnixMicro()
		crash.Signal, crash.Backtrace = parseDump(readEnd(s.Dir, found.name, 64<<10), output)
	} else if report := sanitizerReport.FindStringSubmatch(output); report != nil {
		process, _ = strconv.Atoi(report[1])
		crash.Signal, crash.Backtrace = report[2], linesOf(report[3])
	} else if len(deaths) > 0 {
		process = deaths[0].Process
	} else if crash.Server, crash.Zone = s.vanished(); crash.Server == "" {
		return nil
	}
	if at := slices.IndexFunc(deaths, func(d death) bool { return d.Process == process }); at >= 0 {
		crash.Signal = cmp.Or(crash.Signal, deaths[at].Signal)
	}
	crash.Signal = cmp.Or(crash.Signal, "a signal that its log does not name")
	for i, frame := range crash.Backtrace {
		crash.Backtrace[i] = strings.ReplaceAll(frame, s.Dir+"/", "")
	}
	s.identify(crash, process)
	return crash
}

var ownLog = regexp.MustCompile(`^logs/(World|Auth|Chat)Server_(?:(\d+)_\d+_)?\d+\.log$`)

// vanished finds a program that died without a word: master lost a connection, and it never closed its database.
func (s *Sandbox) vanished() (server string, zone *uint16) {
	logs, _ := fs.Glob(os.DirFS(s.Dir), "logs/*.log") // the pattern is well formed
	if !slices.ContainsFunc(logs, func(log string) bool {
		return strings.HasPrefix(log, "logs/"+master) && strings.Contains(readEnd(s.Dir, log, mostLogBytes), "A server has lost the connection")
	}) {
		return "", nil
	}
	for _, log := range logs {
		parts := ownLog.FindStringSubmatch(log)
		if parts == nil || strings.Contains(readEnd(s.Dir, log, 1<<20), "Destroying SQLite connection") {
			continue
		}
		if server != "" {
			return unidentified, nil
		}
		server, zone = strings.ToLower(parts[1]), zoneOf(parts[2])
	}
	return server, zone
}

func zoneOf(digits string) *uint16 {
	zone, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return nil
	}
	return new(uint16(zone))
}

const (
	mostLogBytes = 16 << 20
	unidentified = "unidentified"
)

var (
	dumpedSignal    = regexp.MustCompile(`^Error: signal (-?\d+):`)
	caughtException = regexp.MustCompile(`Caught exception: (.*)`)
	sanitizerReport = regexp.MustCompile(`==(\d+)==ERROR: (AddressSanitizer: [\w-]+).*\n(?:.*\n){0,3}?((?: +#\d+ .*\n)+)`)
	// A frame's address is another in each run.
	frameAddress = regexp.MustCompile(` \[0x[0-9a-f]+\]$| 0x[0-9a-f]+( in)?|^0x[0-9a-f]+ `)

	dumpedSignals = map[string]string{"-1": "an uncaught exception", "4": "SIGILL", "6": "SIGABRT", "8": "SIGFPE", "11": "SIGSEGV"}
)

// parseDump gives no signal for a file that the server did not finish, or wrote with libbacktrace.
func parseDump(text, output string) (signal string, backtrace []string) {
	backtrace = linesOf(text)
	if found := dumpedSignal.FindStringSubmatch(text); found != nil {
		signal, backtrace = cmp.Or(dumpedSignals[found[1]], "signal "+found[1]), backtrace[1:]
		if what := caughtException.FindStringSubmatch(output); what != nil && found[1] == "-1" {
			signal += ", " + what[1]
		}
	}
	return signal, backtrace
}

func linesOf(text string) []string {
	const mostFrames = 64
	lines := []string{}
	for line := range strings.Lines(strings.ToValidUTF8(text, "?")) {
		if line = strings.TrimSpace(line); line != "" && len(lines) < mostFrames {
			lines = append(lines, frameAddress.ReplaceAllString(line, ""))
		}
	}
	return lines
}

// identify finds a process in master's own log, which has no other program's lines between its own.
func (s *Sandbox) identify(crash *aftermath.Crash, process int) {
	started := regexp.MustCompile(`(\w+)Server PID is ` + strconv.Itoa(process) + `\r?\n(?:.*Created new instance: (\d+)/)?`)
	logs, _ := fs.Glob(os.DirFS(s.Dir), "logs/"+master+"_*.log") // the pattern is well formed
	for _, log := range logs {
		if found := started.FindStringSubmatch(readEnd(s.Dir, log, mostLogBytes)); found != nil {
			crash.Server, crash.Zone = strings.ToLower(found[1]), zoneOf(found[2])
		}
	}
	if process != 0 && process == s.supervisor.masterProcess() {
		crash.Server = "master"
	}
	crash.Server = cmp.Or(crash.Server, unidentified)
}

// KeepLogs copies the logs and crash files to a new folder beside the sandbox's, and returns its path.
func (s *Sandbox) KeepLogs() (string, error) {
	kept, err := os.MkdirTemp(filepath.Dir(s.Dir), "crash-"+time.Now().Format("20060102-150405-"))
	if err != nil {
		return "", err
	}
	for _, pattern := range []string{"logs/*", "crash_*.log"} {
		names, _ := fs.Glob(os.DirFS(s.Dir), pattern) // the patterns are well formed
		for _, name := range names {
			err = errors.Join(err, copyFile(filepath.Join(s.Dir, name), filepath.Join(kept, filepath.Base(name)), 0o600))
		}
	}
	return kept, err
}

// readEnd returns a log's last bytes, or "" if there is no such log.
func readEnd(dir, log string, most int64) string {
	file, err := openRegular(filepath.Join(dir, log))
	if err != nil {
		return ""
	}
	defer file.Close()
	_, _ = file.Seek(-most, io.SeekEnd) // fails on a shorter file, which is then read whole
	end, _ := io.ReadAll(io.LimitReader(file, most))
	return string(end)
}
