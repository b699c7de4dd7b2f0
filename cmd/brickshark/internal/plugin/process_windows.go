package plugin

import (
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"golang.org/x/sys/windows"
)

func executable() (string, error) { return os.Executable() }

// hideMemory does nothing: Windows lets a user's programs read each other.
func hideMemory() error { return nil }

// detach gives the keeper a console of its own, which nobody types in.
func detach(keeper *exec.Cmd, lifeline *os.File) {
	handle := windows.Handle(lifeline.Fd())
	_ = windows.SetHandleInformation(handle, windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT) // or Start fails
	keeper.Env = append(keeper.Env, lifelineVariable+"="+strconv.FormatUint(uint64(handle), 10))
	keeper.SysProcAttr = &syscall.SysProcAttr{
		CreationFlags: windows.CREATE_NO_WINDOW, AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(handle)},
	}
}

const lifelineVariable = "BRICKSHARK_LIFELINE"

func (p *process) kill() { p.lifeline.Close() }

// wait returns the plugin's exit status once it and all that it started have ended.
func (p *process) wait() int {
	_ = p.keeper.Wait()
	return p.keeper.ProcessState.ExitCode()
}

// keep runs in the keeper. That joins a job, as all of its descendants then do, and ends with it.
func keep(plugin *exec.Cmd) (status int, err error) {
	lifeline, err := strconv.ParseUint(os.Getenv(lifelineVariable), 10, 64)
	if err != nil {
		return 0, err
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	if err := windows.AssignProcessToJobObject(job, windows.CurrentProcess()); err != nil {
		return 0, err
	}
	if err := plugin.Start(); err != nil {
		return 0, err
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(uintptr(lifeline), "lifeline"))
		_ = plugin.Process.Kill()
	}()
	_ = plugin.Wait()
	status = plugin.ProcessState.ExitCode()
	return status, windows.TerminateJobObject(job, uint32(status))
}
