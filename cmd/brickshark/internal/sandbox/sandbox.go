// Package sandbox runs a throwaway copy of a stock DarkflameServer. Stock has no guards of its own, so all of them are
// here: the copy gets its own folder, settings, database and, where the system allows, network.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"brickshark/decode/lego/serverdb"
)

// ErrCannotCreate marks failures that come before any server program runs, such as a missing file or a busy port.
var ErrCannotCreate = errors.New("the sandbox cannot be created")

var errNeedsLinux = errors.New("it needs Linux: run brickshark in Docker (see docs/replay.md), " +
	"or use replay-target with a server that you start yourself")

// DefaultPort is master's port unless Options.Port gives another.
const DefaultPort = 41000

// Offsets from master's port. Auth and chat take two ports each, and every world three.
const (
	authOffset   = 10
	chatOffset   = 20
	worldsOffset = 100
	lastOffset   = 200
)

const (
	defaultTimeout = 2 * time.Minute
	defaultGrace   = 30 * time.Second
	retryPause     = 50 * time.Millisecond
)

// Options describes a sandbox. Only Ready is required.
type Options struct {
	ServerDir  string // the built server; by default this program's folder
	Client     string // by default client_location in ServerDir's sharedconfig.ini
	CDServer   string // a CDServer.sqlite or cdclient.fdb; by default ServerDir's, or else the client's
	Root       string // where the sandbox's folder is made; by default the temporary folder
	Port       int    // the first of 201
	Accounts   []Account
	Belongings serverdb.Rows // from another database, of the characters that have a StoredID
	GMLevel    int           // that every account has at least, 0 to 9

	// Ready makes one attempt to reach auth. Start repeats it until it succeeds, Timeout passes or master exits.
	Ready func(ctx context.Context, s *Sandbox) error
	Warn  func(string)

	Timeout          time.Duration // for the migrations, and again for the start; by default two minutes
	Keep             bool          // keeps the folder when the context is cancelled or this process is killed
	RequireIsolation bool          // fails where a warning about the network would be given

	isolations []isolation   // to try, in order; by default all
	grace      time.Duration // between SIGTERM and SIGKILL
}

// Account is a login that the sandbox's database starts with.
type Account struct {
	Name, Password string
	GMLevel        int
	Characters     []Character
}

// Character is a saved character. Start sets its ID in place, and its Name and Clone if they are empty or taken.
type Character struct {
	Name, XML string
	Clone     uint32 // of its properties
	ID        int64
	StoredID  int64 // in Options.Belongings, or 0
}

// Sandbox is a running server. Its methods may be called concurrently.
type Sandbox struct {
	Dir      string
	Auth     netip.AddrPort // reachable through ListenPacket
	Isolated bool           // whether it has a network of its own
	Accounts []Account

	supervisor *supervisor
	port       int
	grace      time.Duration
	exited     chan struct{}
	status     string // how master ended; set before exited is closed
	stopped    chan struct{}
	stop       sync.Once
	stopErr    error
	noticed    atomic.Pointer[dump] // the first crash file, as AwaitFailure saw it
}

// Start makes a sandbox and waits until it is ready. Cancelling ctx stops it, also after Start has returned.
//
// If the server fails, the error comes with a Sandbox whose programs have ended, and whose Stop keeps or deletes the
// folder. The program's main must call Supervise.
func Start(ctx context.Context, options Options) (*Sandbox, error) {
	s, err := create(&options)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCannotCreate, err)
	}
	if err := s.launch(ctx, &options); err != nil {
		if ctx.Err() != nil {
			return s, errors.Join(ctx.Err(), s.Stop(options.Keep))
		}
		return s, err
	}
	go func() {
		select {
		case <-ctx.Done():
			_ = s.Stop(options.Keep) // a later Stop returns the error
		case <-s.stopped:
		}
	}()
	return s, nil
}

// create does all that comes before the first server program runs.
func create(options *Options) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errNeedsLinux
	}
	if err := options.complete(); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(options.Root, "sandbox-"+time.Now().Format("20060102-150405-"))
	if err != nil {
		return nil, err
	}
	s := &Sandbox{
		Dir:      dir,
		Auth:     netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), uint16(options.Port+authOffset)),
		Accounts: options.Accounts,
		port:     options.Port,
		grace:    cmp.Or(options.grace, defaultGrace),
		exited:   make(chan struct{}),
		stopped:  make(chan struct{}),
	}
	// The supervisor comes first, since it deletes the folder if this process is killed.
	s.supervisor, s.Isolated, err = startSupervisor(dir, options)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	if !s.Isolated {
		err = checkPorts(options.Port)
	}
	if err == nil {
		err = fillFolder(dir, options)
	}
	if err == nil {
		err = writeSettings(dir, options)
	}
	if err != nil {
		return nil, errors.Join(err, s.Stop(false))
	}
	if !s.Isolated {
		options.Warn(fmt.Sprintf("this system allows no private network, and the server listens on every interface: "+
			"other machines can reach UDP ports %d to %d while it runs", s.port, s.port+lastOffset))
	}
	return s, nil
}

// checkPorts binds each port as stock will. Stock carries on without a port that is taken, and whatever holds it would
// be mistaken for the sandbox.
func checkPorts(first int) error {
	for offset := range lastOffset + 1 {
		socket, err := net.ListenUDP("udp4", &net.UDPAddr{Port: first + offset})
		if err != nil {
			return fmt.Errorf("UDP ports %d to %d must be free (choose others with --port): %w", first, first+lastOffset, err)
		}
		socket.Close()
	}
	return nil
}

func (s *Sandbox) launch(ctx context.Context, options *Options) error {
	if err := s.setUp(ctx, options); err != nil {
		close(s.exited)
		return s.failure("setting up the server", err, setupLog)
	}
	ended, err := s.supervisor.run(masterLog, nil)
	if err != nil {
		close(s.exited)
	} else {
		go func() {
			s.status = (<-ended).Text
			close(s.exited)
		}()
		err = s.awaitReady(ctx, options)
	}
	if err != nil {
		return s.failure("starting the server", err, masterLog)
	}
	return nil
}

// setUp has master build the database, and adds the accounts.
func (s *Sandbox) setUp(ctx context.Context, options *Options) error {
	var environment []string
	if isFDB(options.CDServer) {
		// Master converts no fdb but its client's, so for this run the copy's folder is the client.
		environment = []string{"CLIENT_LOCATION=" + filepath.Join(s.Dir, filepath.Dir(fdbFile))}
	}
	ended, err := s.supervisor.run(setupLog, environment, "--migrations-only")
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(options.Timeout):
		return fmt.Errorf("the migrations took more than %v", options.Timeout)
	case end := <-ended:
		// Stock exits with 1 whether or not it succeeded, so the files have to tell.
		if end.Code != 0 && end.Code != 1 || !exists(s.Dir, databaseFile) || !exists(s.Dir, cdServerFile) {
			return fmt.Errorf("%s did not build its databases (%s)", master, end.Text)
		}
	}
	return addAccounts(filepath.Join(s.Dir, databaseFile), options)
}

func (s *Sandbox) awaitReady(ctx context.Context, options *Options) error {
	ctx, cancel := context.WithTimeout(ctx, options.Timeout)
	defer cancel()
	go func() {
		select {
		case <-s.exited:
			cancel()
		case <-ctx.Done():
		}
	}()
	err := options.Ready(ctx, s)
	for err != nil && ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-time.After(retryPause):
			err = options.Ready(ctx, s)
		}
	}
	select {
	case <-s.exited:
		return fmt.Errorf("%s ended (%s)", master, s.status)
	default:
	}
	if err != nil {
		return fmt.Errorf("auth did not answer within %v: %w", options.Timeout, err)
	}
	return nil
}

// failure ends the programs, which makes them flush the log, and quotes its end.
func (s *Sandbox) failure(step string, err error, log string) error {
	s.supervisor.halt(min(s.grace, 3*time.Second))
	return fmt.Errorf("%s: %w%s", step, err, quoteEnd(s.Dir, log))
}

// ListenPacket opens a UDP socket on the loopback address of the sandbox's network.
func (s *Sandbox) ListenPacket() (net.PacketConn, error) {
	for {
		socket, err := s.supervisor.listen()
		if err != nil {
			return nil, fmt.Errorf("opening a socket in the sandbox: %w", err)
		}
		// The system may pick a port that a world will want later.
		if port := socket.LocalAddr().(*net.UDPAddr).Port; port < s.port || port > s.port+lastOffset {
			return socket, nil
		}
		defer socket.Close()
	}
}

// Exited is closed once master has ended.
func (s *Sandbox) Exited() <-chan struct{} { return s.exited }

// Stop ends every program of the sandbox and, unless keep is set, deletes its folder. Only a kept server is given time
// to save and to flush its logs. Later calls wait for the first and return its result.
func (s *Sandbox) Stop(keep bool) error {
	s.stop.Do(func() {
		defer close(s.stopped)
		if keep {
			s.supervisor.halt(s.grace)
		}
		s.supervisor.dismiss(keep)
		if !keep {
			s.stopErr = os.RemoveAll(s.Dir) // in case the supervisor failed to, or was killed
		}
	})
	return s.stopErr
}
