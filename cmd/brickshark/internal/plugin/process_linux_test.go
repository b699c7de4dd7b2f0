package plugin

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"brickshark/decode/fixtures"
)

const (
	scriptVariable = "BRICKSHARK_TEST_PLUGIN"
	password       = "correct horse"
)

// TestMain can also be a host in a process of its own, which runs until its input ends.
func TestMain(m *testing.M) {
	if script := os.Getenv(scriptVariable); script != "" {
		os.Unsetenv(scriptVariable)
		host := fixtures.Must(Start(Options{Commands: []string{shell(script)}, Log: os.Stdout, Password: password}))
		_, _ = io.Copy(io.Discard, os.Stdin)
		host.grace = 0
		host.Close()
		return
	}
	os.Exit(m.Run())
}

// startHost returns once the script has logged "ready".
func startHost(t *testing.T, script string, prepare func(*exec.Cmd)) (host *exec.Cmd, input io.Closer, log *rig) {
	host, log = exec.Command("/proc/self/exe"), &rig{}
	host.Env, host.Stdout = append(os.Environ(), scriptVariable+"="+script), log
	input = fixtures.Must(host.StdinPipe())
	if prepare != nil {
		prepare(host)
	}
	fixtures.Must(0, host.Start())
	t.Cleanup(func() {
		input.Close()
		_ = host.Wait()
	})
	log.await(t, "ready")
	return host, input, log
}

func isRunning(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	for name, end := range map[string]func(host *os.Process, input io.Closer, plugin int) error{
		"closed":          func(_ *os.Process, input io.Closer, _ int) error { return input.Close() },
		"interrupted":     func(host *os.Process, _ io.Closer, _ int) error { return host.Signal(syscall.SIGTERM) },
		"killed":          func(host *os.Process, _ io.Closer, _ int) error { return host.Kill() },
		"the plugin died": func(_ *os.Process, _ io.Closer, plugin int) error { return syscall.Kill(plugin, syscall.SIGKILL) },
	} {
		t.Run(name, func(t *testing.T) {
			list := filepath.Join(t.TempDir(), "pids")
			// The plugin, its keeper, a child, and an orphan in a session of its own. None takes a hint.
			host, input, _ := startHost(t, fmt.Sprintf(`trap '' TERM INT HUP; echo $$ $PPID >%[1]s
				sleep 600 & echo $! >>%[1]s
				setsid sh -c 'sleep 600 & echo $! >>%[1]s'
				echo ready >&2; wait`, list), nil)
			pids := strings.Fields(string(fixtures.Must(os.ReadFile(list))))
			if len(pids) != 4 || !isRunning(pids[3]) {
				t.Fatalf("the processes are %v", pids)
			}
			fixtures.Must(0, end(host.Process, input, fixtures.Parse[int]([]byte(pids[0]))))
			for _, pid := range pids {
				fixtures.Await(t, "process "+pid+" ends", func() bool { return !isRunning(pid) })
			}
		})
	}
}

func openTerminal(t *testing.T) *os.File {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip("there are no terminals here:", err)
	}
	fixtures.Must(0, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0))
	number := fixtures.Must(unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN))
	terminal := fixtures.Must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0))
	t.Cleanup(func() { closeAll(terminal, master) })
	return terminal
}

func TestAPluginDoesNotFindThePassword(t *testing.T) {
	file := filepath.Join(t.TempDir(), "password")
	fixtures.Must(0, os.WriteFile(file, []byte(password), 0o600))
	leftOpen := fixtures.Must(os.Open(file))
	defer leftOpen.Close()

	// It looks only at its keeper and at the host that this test starts.
	_, _, log := startHost(t, `exec >&2; env
		host=$(cut -d' ' -f4 /proc/$PPID/stat)
		cat /proc/$PPID/environ /proc/$host/environ | tr '\0' '\n' | grep horse\$
		cat <&4; (: </dev/tty) && echo has a terminal
		echo ready; cat`,
		func(host *exec.Cmd) {
			host.Env = []string{
				host.Env[len(host.Env)-1], "PATH=" + os.Getenv("PATH"), "KEPT=yes",
				"BRICKSHARK_PASSWORD=" + password, "COPY=" + password, "LOGIN=ann:" + password,
			}
			host.Stderr, host.ExtraFiles = openTerminal(t), []*os.File{leftOpen, leftOpen}
			host.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 2}
			if os.Getuid() == 0 { // root may read any process
				const nobody = 65534
				host.Dir, host.SysProcAttr.Credential = "/", &syscall.Credential{Uid: nobody, Gid: nobody}
			}
		})
	text := log.logged()
	if strings.Contains(text, password) || strings.Contains(text, "has a terminal") || !strings.Contains(text, "KEPT=yes") ||
		!strings.Contains(text, "environ: Permission denied") {
		t.Errorf("the plugin saw\n%s", text)
	}
}
