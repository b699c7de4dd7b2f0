package sandbox

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Supervise must be the first call of main. It returns at once, unless Start ran this process as a supervisor.
//
// The supervisor lives in the sandbox's namespaces, where it runs master and opens sockets. Its link closes however the
// starting process ends, and it then kills the programs and deletes the folder.
func Supervise() {
	if len(os.Args) != 2 || os.Args[0] != supervisorName {
		return
	}
	link, err := openLink(linkFD)
	if err != nil {
		fmt.Fprintln(os.Stderr, supervisorName+":", err)
		os.Exit(1)
	}
	syscall.CloseOnExec(endingsFD)
	runtime.LockOSThread() // Pdeathsig follows the thread that forked

	// These are the starting process's to act on. They are caught, since master would inherit ignoring them.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)

	p := supervisorProcess{dir: os.Args[1], endings: os.NewFile(endingsFD, "endings"), keep: true}
	p.serve(link)
	p.halt(0)
	if !p.keep {
		_ = os.RemoveAll(p.dir) // Stop tries again, and reports
	}
	syscall.Exit(0) // os.Exit lingers for a second under the race detector
}

// supervisorProcess is the state of the supervisor process.
type supervisorProcess struct {
	dir     string
	endings *os.File
	keep    bool
	group   int           // of master's latest run
	ended   chan struct{} // closed when master has ended
	gone    chan struct{} // closed when that group is empty; nil before the first run

	killed atomic.Bool // by halt
	deaths []death     // of the latest run; to be read once it is gone
}

func (p *supervisorProcess) serve(link *net.UnixConn) {
	for {
		var r request
		if _, err := receive(link, &r); err != nil {
			return
		}
		var socket *os.File
		var answer reply
		var err error
		switch r.Do {
		case doBegin:
			if err = begin(r.Isolated); err == nil {
				p.keep = r.Keep
			}
		case doRun:
			err = p.run(r)
		case doListen:
			socket, err = openSocket()
		case doHalt:
			p.halt(r.Grace)
			answer.halting = halting{Forced: p.killed.Load(), Deaths: p.deaths}
		case doKeep:
			p.keep = r.Keep
		}
		answer.Group = p.group
		if err != nil {
			answer.Error = err.Error()
		}
		_ = send(link, answer, socket) // if this fails, so does the next receive
		socket.Close()
	}
}

// begin makes this process the heir of master's children, and brings up the loopback of a new network.
func begin(isolated bool) error {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil || !isolated {
		return err
	}
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	loopback, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	loopback.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(fd, unix.SIOCSIFFLAGS, loopback)
}

func (p *supervisorProcess) run(r request) error {
	p.halt(0)
	log, err := os.OpenFile(filepath.Join(p.dir, r.Log), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	command := exec.Command(filepath.Join(p.dir, master), r.Arguments...)
	command.Env = append(os.Environ(), r.Environment...)
	command.Stdout, command.Stderr = log, log
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := command.Start(); err != nil {
		return err
	}
	group, ended, gone := command.Process.Pid, make(chan struct{}), make(chan struct{})
	p.group, p.ended, p.gone, p.deaths = group, ended, gone, nil
	p.killed.Store(false)
	go func() {
		defer close(gone)
		_ = command.Wait()
		status, _ := command.ProcessState.Sys().(syscall.WaitStatus)
		p.noteEnd(group, status)
		close(ended)
		_ = json.NewEncoder(p.endings).Encode(ending{command.ProcessState.ExitCode(), command.ProcessState.String()})
		// Master's children are now ours. Waiting fails with ECHILD when none is left.
		for {
			if process, err := syscall.Wait4(-group, &status, 0, nil); err == nil {
				p.noteEnd(process, status)
			} else if err != syscall.EINTR {
				return
			}
		}
	}()
	return nil
}

func (p *supervisorProcess) noteEnd(process int, status syscall.WaitStatus) {
	const mostDeaths = 100 // so that they fit a message
	isOurs := status.Signal() == syscall.SIGTERM || status.Signal() == syscall.SIGKILL && p.killed.Load()
	if status.Signaled() && !isOurs && len(p.deaths) < mostDeaths {
		p.deaths = append(p.deaths, death{process, unix.SignalName(status.Signal())})
	}
}

// halt asks the group to end, kills what is left of it after grace, and waits until it is empty.
func (p *supervisorProcess) halt(grace time.Duration) {
	if p.gone == nil {
		return
	}
	select {
	case <-p.gone:
		return // its number may be another group's by now
	default:
	}
	if grace > 0 {
		// Master goes first and alone: it shuts the others down, and waits a minute for any that ended unasked.
		_ = syscall.Kill(p.group, syscall.SIGTERM)
		select {
		case <-p.ended:
		case <-time.After(grace / 2):
		}
		_ = syscall.Kill(-p.group, syscall.SIGTERM)
		select {
		case <-p.gone:
			return
		case <-time.After(grace / 2):
		}
	}
	p.killed.Store(true)
	_ = syscall.Kill(-p.group, syscall.SIGKILL)
	<-p.gone
}

// openSocket returns a socket that stays in this network, whichever process uses it.
func openSocket() (*os.File, error) {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	defer socket.Close()
	return socket.File()
}
