//go:build unix

package plugin

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

const lifelineFD = 3

// detach gives the keeper a session of its own. That has no terminal to read, and Ctrl-C does not reach it.
func detach(keeper *exec.Cmd, lifeline *os.File) {
	keeper.SysProcAttr, keeper.ExtraFiles = &syscall.SysProcAttr{Setsid: true}, []*os.File{lifeline}
}

func (p *process) kill() {
	p.lifeline.Close()
	_ = p.keeper.Process.Signal(syscall.SIGCONT) // a plugin that suspends its group suspends the keeper too
}

// wait returns the plugin's exit status once it and all that it started have ended.
func (p *process) wait() int {
	_ = p.keeper.Wait()
	status, _ := p.keeper.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signaled() { // the keeper could not clear up
		_ = syscall.Kill(-p.keeper.Process.Pid, syscall.SIGKILL)
	}
	return statusOf(status)
}

// statusOf numbers an end by a signal as a shell does.
func statusOf(status syscall.WaitStatus) int {
	if status.Signaled() {
		return 128 + int(status.Signal())
	}
	return status.ExitStatus()
}

// keep runs in the keeper. It returns when the plugin and its descendants have ended.
func keep(plugin *exec.Cmd) (status int, err error) {
	syscall.CloseOnExec(lifelineFD)
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	if err := prepare(plugin); err != nil {
		return 0, err
	}
	if err := plugin.Start(); err != nil {
		return 0, err
	}
	closeAll(os.Stdin, os.Stdout)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline"))
		stop <- syscall.SIGHUP
	}()
	go func() {
		<-stop
		_ = plugin.Process.Kill()
	}()

	// This also collects the orphans that fall to the keeper.
	var ended syscall.WaitStatus
	for pid := 0; pid != plugin.Process.Pid && (err == nil || err == syscall.EINTR); {
		pid, err = syscall.Wait4(-1, &ended, 0, nil)
	}
	for killDescendants(plugin.Process.Pid) {
		time.Sleep(time.Millisecond)
	}
	return statusOf(ended), err
}
