package sandbox

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"brickshark/cmd/brickshark/internal/sandbox/sandboxtest"
	"brickshark/decode/fixtures"
)

// The test binary also plays the server's programs, and a command line that uses a sandbox.
func TestMain(m *testing.M) {
	Supervise()
	switch os.Getenv("STAND_IN") {
	case "master":
		playMaster(os.Getenv("FAULT"))
	case "auth":
		playAuth(os.Getenv("FAULT"))
	case "cli":
		playCLI()
	default:
		os.Exit(m.Run())
	}
}

// setting looks a key up as stock does, without the package's own parser.
func setting(dir, ownFile, key string) string {
	if value, set := os.LookupEnv(strings.ToUpper(key)); set {
		return value
	}
	text := "\n" + string(fixtures.Must(os.ReadFile(filepath.Join(dir, ownFile)))) +
		"\n" + string(fixtures.Must(os.ReadFile(filepath.Join(dir, "sharedconfig.ini"))))
	_, rest, _ := strings.Cut(text, "\n"+key+"=")
	value, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSuffix(value, "\r")
}

func playMaster(fault string) {
	if slices.Contains(os.Args, "--migrations-only") {
		playMigrations(fault)
	}
	_ = os.WriteFile("logs/environment", []byte(strings.Join(os.Environ(), "\n")), 0o600)
	terminated := make(chan os.Signal, 1)
	signal.Notify(terminated, syscall.SIGTERM)
	auth := exec.Command("./AuthServer")
	auth.Stdout, auth.Stderr = os.Stdout, os.Stderr
	if err := auth.Start(); err != nil {
		panic(err)
	}
	_ = os.WriteFile("logs/MasterServer_1.log", fmt.Appendf(nil, "AuthServer PID is %d\n", auth.Process.Pid), 0o600)
	if fault == "crash" {
		fmt.Print(strings.Repeat("chatter\n", 1000), "the zone table is empty\n")
		os.Exit(7)
	}
	<-terminated
	if fault == "stubborn" {
		time.Sleep(time.Hour)
	}
	fmt.Println("saved and shut down")
}

func playMigrations(fault string) {
	if fault == "no database" {
		fmt.Println("not a client folder")
		os.Exit(1)
	}
	db := fixtures.Must(sql.Open("sqlite", setting(".", "masterconfig.ini", "sqlite_database_path")+"?_pragma=synchronous(off)"))
	fixtures.Must(db.Exec(sandboxtest.Schema))
	data, err := os.ReadFile("resServer/CDServer.sqlite")
	if err != nil {
		data = fixtures.Must(os.ReadFile(filepath.Join(setting(".", "masterconfig.ini", "client_location"), "cdclient.fdb")))
	}
	_ = os.WriteFile("resServer/CDServer.sqlite", append(data, " migrated"...), 0o600)
	os.Exit(1)
}

// playAuth echoes datagrams, but for "die".
func playAuth(fault string) {
	if fault == "stubborn" {
		signal.Ignore(syscall.SIGTERM)
	}
	if fault == "crash" || fault == "silent" {
		time.Sleep(time.Hour)
	}
	socket := fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:"+setting(".", "authconfig.ini", "auth_server_port")))
	for buffer := make([]byte, 64); ; {
		if n, from, err := socket.ReadFrom(buffer); err == nil {
			if string(buffer[:n]) == "die" {
				_ = os.WriteFile("logs/dying", nil, 0o600)
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			}
			_, _ = socket.WriteTo(buffer[:n], from)
		}
	}
}

// playCLI starts a sandbox, prints its folder and waits to be killed.
func playCLI() {
	options := Options{
		ServerDir: os.Args[1], Client: os.Args[1], Root: os.Args[2], Port: freePorts(), Ready: echoes, Keep: os.Args[4] == "true",
		isolations: []isolation{isolation(fixtures.Must(strconv.Atoi(os.Args[3])))},
	}
	fmt.Println(fixtures.Must(Start(context.Background(), options)).Dir)
	time.Sleep(time.Hour)
}

// answers sends auth a datagram and waits briefly for one in return.
func answers(s *Sandbox, datagram []byte) error {
	socket, err := s.ListenPacket()
	if err != nil {
		return err
	}
	defer socket.Close()
	if _, err := socket.WriteTo(datagram, net.UDPAddrFromAddrPort(s.Auth)); err != nil {
		return err
	}
	_ = socket.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
	_, _, err = socket.ReadFrom(make([]byte, 64))
	return err
}

func echoes(_ context.Context, s *Sandbox) error { return answers(s, []byte("hello")) }

// freePorts finds a range below the ports that the system hands out.
func freePorts() int {
	for {
		if port := 10000 + rand.IntN(20000); checkPorts(port) == nil {
			return port
		}
	}
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(path ...string) string { return string(fixtures.Must(os.ReadFile(filepath.Join(path...)))) }

const gameData = "SQLite format 3\x00 game data"

// standIn returns the options for a server folder of stand-ins that have the given fault.
func standIn(t *testing.T, fault string) Options {
	dir := t.TempDir()
	for name, role := range map[string]string{"MasterServer": "master", "AuthServer": "auth", "ChatServer": "", "WorldServer": ""} {
		write(t, dir, name, fmt.Sprintf("#!/bin/sh\nSTAND_IN=%s FAULT='%s' GORACE=atexit_sleep_ms=0 exec '%s' \"$@\"\n",
			role, fault, fixtures.Must(os.Executable())))
	}
	write(t, dir, "migrations/first.sql", "")
	write(t, dir, "resServer/CDServer.sqlite", gameData)
	root := filepath.Join(fixtures.Must(filepath.EvalSymlinks(t.TempDir())), "odd ?#% name")
	return Options{ServerDir: dir, Client: t.TempDir(), Root: root, Port: freePorts(), Ready: echoes}
}

func start(t *testing.T, options Options) *Sandbox {
	t.Helper()
	s, err := Start(context.Background(), options)
	if s != nil {
		t.Cleanup(func() { _ = s.Stop(false) })
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// eachIsolation runs test with every isolation that this system allows.
func eachIsolation(t *testing.T, test func(*testing.T, isolation)) {
	for name, namespaces := range map[string]isolation{"privileged": privileged, "unprivileged": unprivileged, "none": notIsolated} {
		t.Run(name, func(t *testing.T) {
			needIsolation(t, namespaces)
			test(t, namespaces)
		})
	}
}

// needIsolation asks util-linux, so that a fault of ours cannot pass for the system's refusal.
func needIsolation(t *testing.T, namespaces isolation) {
	flags := map[isolation]string{privileged: "-npf", unprivileged: "-Urnpf"}[namespaces]
	if flags == "" {
		return
	}
	if output, err := exec.Command("unshare", flags, "true").CombinedOutput(); err != nil {
		t.Skipf("unshare %s: %v: %s", flags, err, output)
	}
}

// processesIn returns the live processes whose working directory is or was under root.
func processesIn(root string) (pids []int) {
	for _, link := range fixtures.Must(filepath.Glob("/proc/[0-9]*/cwd")) {
		if dir, _ := os.Readlink(link); strings.HasPrefix(dir, root) {
			pids = append(pids, fixtures.Must(strconv.Atoi(filepath.Base(filepath.Dir(link)))))
		}
	}
	return pids
}

func foldersIn(root string) int {
	entries, _ := os.ReadDir(root)
	return len(entries)
}

func wantLeft(t *testing.T, root string, folders int) {
	t.Helper()
	if pids, got := processesIn(root), foldersIn(root); len(pids) != 0 || got != folders {
		t.Errorf("left processes %v and %d folders, want none and %d", pids, got, folders)
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain until", what)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}
