package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// isolation is the namespaces that a supervisor starts in, as clone flags. With a PID namespace, the kernel ends every
// program when the supervisor ends.
type isolation uintptr

const (
	privileged   isolation = syscall.CLONE_NEWNET | syscall.CLONE_NEWPID
	unprivileged isolation = privileged | syscall.CLONE_NEWUSER
	notIsolated  isolation = 0
)

// supervisor is the starting side's handle on the process that Supervise runs.
type supervisor struct {
	process  *exec.Cmd
	isolated bool
	endings  *os.File
	master   int // the process of its latest run

	mu   sync.Mutex // one request at a time
	link *net.UnixConn
}

// startSupervisor uses the first isolation that works. Only trying tells: some systems make a user namespace, and then
// deny it the right to bring loopback up.
func startSupervisor(dir string, o *Options) (s *supervisor, isolated bool, err error) {
	isolations := o.isolations
	if isolations == nil {
		isolations = []isolation{privileged, unprivileged, notIsolated}
	}
	for _, namespaces := range isolations {
		if namespaces == notIsolated && o.RequireIsolation {
			return nil, false, errors.Join(errors.New("this system allows no private network"), err)
		}
		if s, err = spawn(dir, namespaces); err != nil {
			continue
		}
		if _, _, err = s.ask(request{Do: doBegin, Isolated: s.isolated, Keep: o.Keep}); err == nil {
			return s, s.isolated, nil
		}
		s.dismiss(true)
	}
	return nil, false, fmt.Errorf("starting the supervisor: %w", err)
}

func spawn(dir string, namespaces isolation) (*supervisor, error) {
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_SEQPACKET|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	theirs := os.NewFile(uintptr(pair[1]), "link")
	defer theirs.Close()
	link, err := openLink(pair[0])
	if err != nil {
		return nil, err
	}
	endings, theirEndings, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, link.Close())
	}
	defer theirEndings.Close()

	// In a session of its own, it outlives whatever a terminal or a CI runner sends to this process's group.
	attributes := &syscall.SysProcAttr{Setsid: true, Cloneflags: uintptr(namespaces)}
	if namespaces&syscall.CLONE_NEWUSER != 0 {
		attributes.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	process := &exec.Cmd{
		Path:        "/proc/self/exe",
		Args:        []string{supervisorName, dir},
		Env:         environment(dir),
		Dir:         dir,
		Stderr:      os.Stderr,
		ExtraFiles:  []*os.File{theirs, theirEndings}, // linkFD, endingsFD
		SysProcAttr: attributes,
	}
	if err := process.Start(); err != nil {
		return nil, errors.Join(err, link.Close(), endings.Close())
	}
	return &supervisor{process: process, isolated: namespaces != notIsolated, endings: endings, link: link}, nil
}

func (s *supervisor) ask(r request) (reply, *os.File, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var answer reply
	var file *os.File
	err := send(s.link, r, nil)
	if err == nil {
		file, err = receive(s.link, &answer)
	}
	if err != nil {
		return answer, nil, fmt.Errorf("the supervisor has ended: %w", err)
	}
	if answer.Error != "" {
		return answer, nil, errors.New(answer.Error)
	}
	return answer, file, nil
}

// run starts master, whose last run must have ended, with its output in log.
func (s *supervisor) run(log string, environment []string, arguments ...string) (<-chan ending, error) {
	answer, _, err := s.ask(request{Do: doRun, Log: log, Environment: environment, Arguments: arguments})
	if err != nil {
		return nil, err
	}
	s.master = answer.Group
	ended := make(chan ending, 1)
	go func() {
		var end ending
		if err := json.NewDecoder(s.endings).Decode(&end); err != nil {
			end = ending{Code: -1, Text: "its supervisor was killed"}
			if !s.isolated && !errors.Is(err, os.ErrClosed) {
				_ = syscall.Kill(-answer.Group, syscall.SIGKILL)
			}
		}
		ended <- end
	}()
	return ended, nil
}

func (s *supervisor) listen() (net.PacketConn, error) {
	_, file, err := s.ask(request{Do: doListen})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return net.FilePacketConn(file)
}

// halt returns once the programs have ended. It can fail only if the supervisor was killed, which ends them too.
func (s *supervisor) halt(grace time.Duration) halting {
	answer, _, _ := s.ask(request{Do: doHalt, Grace: grace})
	return answer.halting
}

func (s *supervisor) masterProcess() int { return s.master }

// dismiss returns once the programs and the supervisor have ended.
func (s *supervisor) dismiss(keep bool) {
	_, _, _ = s.ask(request{Do: doKeep, Keep: keep})
	s.link.Close()
	_ = s.process.Wait()
	s.endings.Close()
}
