package sandbox

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"brickshark/decode/fixtures"
)

func TestStartAndStop(t *testing.T) {
	eachIsolation(t, func(t *testing.T, namespaces isolation) {
		options := standIn(t, "")
		options.isolations = []isolation{namespaces}
		var warnings string
		options.Warn = func(text string) { warnings += text }
		s := start(t, options)

		isolated := namespaces != notIsolated
		if s.Isolated != isolated || strings.Contains(warnings, "every interface") == isolated {
			t.Errorf("Isolated is %v, with warnings %q", s.Isolated, warnings)
		}
		pids := processesIn(s.Dir)
		if len(pids) != 3 {
			t.Errorf("processes %v, want the supervisor, master and auth", pids)
		}
		for _, pid := range pids {
			if own := fixtures.Must(os.Readlink(fmt.Sprintf("/proc/%d/ns/net", pid))) != fixtures.Must(os.Readlink("/proc/self/ns/net")); own != isolated {
				t.Errorf("process %d has its own network: %v", pid, own)
			}
		}
		select {
		case <-s.Exited():
			t.Error("Exited is closed while master runs")
		default:
		}

		if err := errors.Join(s.Stop(false), s.Stop(true)); err != nil {
			t.Error(err)
		}
		wantLeft(t, options.Root, 0)
		<-s.Exited()
		_, err := s.ListenPacket()
		wantError(t, err, "has ended")
	})
}

func TestKeptSandboxHasItsLogs(t *testing.T) {
	options := standIn(t, "")
	s := start(t, options)
	if err := s.Stop(true); err != nil {
		t.Fatal(err)
	}
	wantLeft(t, options.Root, 1)
	if log := read(s.Dir, "logs/master.out"); !strings.Contains(log, "saved and shut down") {
		t.Errorf("the log is %q", log)
	}
}

func TestProgramsThatIgnoreSIGTERM(t *testing.T) {
	eachIsolation(t, func(t *testing.T, namespaces isolation) {
		options := standIn(t, "stubborn")
		options.isolations, options.grace = []isolation{namespaces}, 50*time.Millisecond
		if err := start(t, options).Stop(true); err != nil {
			t.Error(err)
		}
		wantLeft(t, options.Root, 1)
	})
}

func TestFailedStart(t *testing.T) {
	for fault, want := range map[string][]string{
		"crash":       {"MasterServer ended (exit status 7)", "logs/master.out", "the zone table is empty"},
		"no database": {"did not build its databases", "logs/setup.out", "not a client folder"},
	} {
		t.Run(fault, func(t *testing.T) {
			eachIsolation(t, func(t *testing.T, namespaces isolation) {
				options := standIn(t, fault)
				options.isolations = []isolation{namespaces}
				s, err := Start(context.Background(), options)
				wantError(t, err, want...)
				if errors.Is(err, ErrCannotCreate) || len(err.Error()) > 1000 {
					t.Fatalf("got %v", err)
				}
				<-s.Exited()
				if pids := processesIn(s.Dir); len(pids) != 1 {
					t.Errorf("processes %v, want the supervisor alone", pids)
				}
				keep, folders := fault == "crash", 0
				if keep {
					folders = 1
				}
				_ = s.Stop(keep)
				wantLeft(t, options.Root, folders)
			})
		})
	}
}

func TestAuthNeverAnswers(t *testing.T) {
	options := standIn(t, "silent")
	s := fixtures.Must(create(&options))
	defer func() { _ = s.Stop(false) }()
	options.Timeout = 200 * time.Millisecond
	wantError(t, s.awaitReady(context.Background(), &options), "auth did not answer within 200ms")
}

func TestBusyPort(t *testing.T) {
	eachIsolation(t, func(t *testing.T, namespaces isolation) {
		for _, offset := range []int{0, 11, 103} {
			options := standIn(t, "")
			options.isolations = []isolation{namespaces}
			port := strconv.Itoa(options.Port + offset)
			defer fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:"+port)).Close()
			if namespaces != notIsolated {
				start(t, options) // the port is free in there
				return
			}
			_, err := Start(context.Background(), options)
			wantError(t, err, ErrCannotCreate.Error(), port+": bind", "--port")
			wantLeft(t, options.Root, 0)
		}
	})
}

func TestRefusedIsolation(t *testing.T) {
	const refused isolation = syscall.CLONE_THREAD // invalid without shared signal handlers
	options := standIn(t, "")
	options.isolations, options.RequireIsolation = []isolation{refused, notIsolated}, true
	_, err := Start(context.Background(), options)
	wantError(t, err, "no private network")
	wantLeft(t, options.Root, 0)

	options.RequireIsolation = false
	if start(t, options).Isolated {
		t.Error("it claims to be isolated")
	}
}

func TestCancel(t *testing.T) {
	for folders, keep := range []bool{false, true} {
		options := standIn(t, "")
		options.Keep = keep
		ctx, cancel := context.WithCancel(context.Background())
		s := fixtures.Must(Start(ctx, options))
		cancel()
		<-s.stopped
		wantLeft(t, options.Root, folders)
	}
}

func TestCancelWhileStarting(t *testing.T) {
	options := standIn(t, "silent")
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	options.Ready = func(ctx context.Context, _ *Sandbox) error {
		cancel()
		return ctx.Err()
	}
	if _, err := Start(ctx, options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantLeft(t, options.Root, 0)
}

func TestKilledCLI(t *testing.T) {
	eachIsolation(t, func(t *testing.T, namespaces isolation) {
		for folders, keep := range []string{"false", "true"} {
			options := standIn(t, "stubborn")
			cli := exec.Command(fixtures.Must(os.Executable()), options.ServerDir, options.Root, strconv.Itoa(int(namespaces)), keep)
			cli.Env, cli.Stderr = append(os.Environ(), "STAND_IN=cli"), os.Stderr
			cli.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			output := fixtures.Must(cli.StdoutPipe())
			if err := cli.Start(); err != nil {
				t.Fatal(err)
			}
			_, err := bufio.NewReader(output).ReadString('\n')
			running := processesIn(options.Root)
			_ = syscall.Kill(-cli.Process.Pid, syscall.SIGKILL)
			_ = cli.Wait()
			if err != nil || len(running) != 3 {
				t.Fatalf("it started processes %v: %v", running, err)
			}
			eventually(t, "no process is left", func() bool { return len(processesIn(options.Root)) == 0 })
			wantLeft(t, options.Root, folders)
		}
	})
}

func TestKilledSupervisor(t *testing.T) {
	eachIsolation(t, func(t *testing.T, namespaces isolation) {
		options := standIn(t, "stubborn")
		options.isolations = []isolation{namespaces}
		s := start(t, options)
		_ = s.supervisor.process.Process.Kill()
		<-s.Exited()
		eventually(t, "no process is left", func() bool { return len(processesIn(options.Root)) == 0 })
		if err := s.Stop(false); err != nil {
			t.Error(err)
		}
		wantLeft(t, options.Root, 0)
	})
}
