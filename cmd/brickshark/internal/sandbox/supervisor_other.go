//go:build !linux

package sandbox

import (
	"net"
	"time"
)

// Supervise does nothing: only Linux has sandboxes.
func Supervise() {}

type (
	isolation  struct{}
	supervisor struct{}
	ending     struct {
		Code int
		Text string
	}
)

func startSupervisor(string, *Options) (*supervisor, bool, error) { return nil, false, errNeedsLinux }

func (*supervisor) run(string, []string, ...string) (<-chan ending, error) { return nil, errNeedsLinux }
func (*supervisor) listen() (net.PacketConn, error)                        { return nil, errNeedsLinux }
func (*supervisor) halt(time.Duration) halting                             { return halting{} }
func (*supervisor) masterProcess() int                                     { return 0 }
func (*supervisor) dismiss(bool)                                           {}
