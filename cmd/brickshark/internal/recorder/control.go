package recorder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"brickshark/cmd/brickshark/internal/private"
)

// Request is one line of JSON on the control socket. With neither Arm nor Stop it asks for the list.
type Request struct {
	Version int          `json:"version"`
	Arm     *CaptureSpec `json:"arm,omitempty"`
	Stop    int          `json:"stop,omitempty"`
}

type reply struct {
	Captures []Status `json:"captures"`
	Error    string   `json:"error,omitempty"`
}

const (
	controlVersion = 1
	controlTimeout = 30 * time.Second
)

// Control takes requests on a Unix socket that only this user can open, until the result is closed.
func (r *Recorder) Control(path string) (io.Closer, error) {
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSocket != 0 {
		if Answers(path) {
			return nil, fmt.Errorf("another proxy has the control socket %s", path)
		}
		_ = os.Remove(path) // left by one that was killed; if it stays, listening says so
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	listener, err := private.Listen(path)
	if err != nil {
		return nil, fmt.Errorf("opening the control socket: %w", err)
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go r.answer(conn)
		}
	}()
	return listener, nil
}

func (r *Recorder) answer(conn net.Conn) {
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(controlTimeout))
	var request Request
	var answer reply
	var status Status
	err := json.NewDecoder(io.LimitReader(conn, 64<<10)).Decode(&request)
	switch {
	case errors.Is(err, io.EOF): // it only wanted to know that a proxy is here
		return
	case err != nil:
	case request.Version != controlVersion:
		err = fmt.Errorf("the proxy speaks version %d of the control protocol, not %d", controlVersion, request.Version)
	case request.Arm != nil:
		status, err = r.Arm(*request.Arm)
		answer.Captures = []Status{status}
	case request.Stop != 0:
		status, err = r.Stop(request.Stop)
		answer.Captures = []Status{status}
	default:
		answer.Captures = r.List()
		r.Log.Info("the captures were listed")
	}
	if err != nil {
		answer = reply{Error: err.Error()}
		r.Log.Warn("a control request was refused", "reason", err)
	}
	_ = json.NewEncoder(conn).Encode(answer) // the asker sees if it does not come
}

// Answers reports whether a proxy has a control socket at a path.
func Answers(path string) bool {
	conn, err := net.DialTimeout("unix", path, time.Second)
	return err == nil && conn.Close() == nil
}

// Ask sends a running proxy one request.
func Ask(path string, request Request) ([]Status, error) {
	conn, err := net.DialTimeout("unix", path, controlTimeout)
	if err != nil {
		return nil, fmt.Errorf("no proxy answers: %w", err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(controlTimeout))
	var answer reply
	request.Version = controlVersion
	if err = json.NewEncoder(conn).Encode(request); err == nil {
		err = json.NewDecoder(conn).Decode(&answer)
	}
	if err == nil && answer.Error != "" {
		err = errors.New(answer.Error)
	}
	return answer.Captures, err
}
