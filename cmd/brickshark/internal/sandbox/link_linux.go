package sandbox

import (
	"encoding/json"
	"io"
	"net"
	"os"
	"syscall"
	"time"
)

// The supervisor is this program, run again under another name. Each request on its link gets one reply, and it writes
// an ending to a pipe whenever master ends.
const (
	supervisorName = "brickshark-sandbox"
	linkFD         = 3
	endingsFD      = 4
	maxMessage     = 32 << 10
)

type action int

const (
	doBegin  action = iota // Isolated, Keep
	doRun                  // Log, Environment, Arguments
	doListen               // the reply carries a socket
	doHalt                 // Grace
	doKeep                 // Keep
)

type request struct {
	Do                     action
	Isolated, Keep         bool
	Log                    string
	Environment, Arguments []string
	Grace                  time.Duration
}

type reply struct {
	Error string
	Group int // the process group, as the supervisor's PID namespace numbers it
	halting
}

type ending struct {
	Code int // -1 after a signal
	Text string
}

// openLink takes over one end of a socket pair.
func openLink(fd int) (*net.UnixConn, error) {
	file := os.NewFile(uintptr(fd), "link")
	defer file.Close()
	link, err := net.FileConn(file)
	if err != nil {
		return nil, err
	}
	return link.(*net.UnixConn), nil
}

// send writes one message, and with it file unless that is nil.
func send(link *net.UnixConn, message any, file *os.File) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	var rights []byte
	if file != nil {
		// File.Fd would put the socket in blocking mode, for the receiver too.
		raw, err := file.SyscallConn()
		if err != nil {
			return err
		}
		if err := raw.Control(func(fd uintptr) { rights = syscall.UnixRights(int(fd)) }); err != nil {
			return err
		}
	}
	_, _, err = link.WriteMsgUnix(data, rights, nil)
	return err
}

// receive reads one message, and the file that came with it, if any.
func receive(link *net.UnixConn, message any) (*os.File, error) {
	data, control := make([]byte, maxMessage), make([]byte, syscall.CmsgSpace(4))
	n, controlLength, _, _, err := link.ReadMsgUnix(data, control)
	if err != nil {
		return nil, err
	}
	if n == 0 {
		return nil, io.EOF
	}
	if err := json.Unmarshal(data[:n], message); err != nil || controlLength == 0 {
		return nil, err
	}
	controls, err := syscall.ParseSocketControlMessage(control[:controlLength])
	if err != nil {
		return nil, err
	}
	fds, err := syscall.ParseUnixRights(&controls[0])
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fds[0]), "socket"), nil
}
