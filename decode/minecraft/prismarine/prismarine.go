// Package prismarine lets tests run the scripts of its folder against the npm packages of the PrismarineJS project:
// the server flying-squid, the client mineflayer, and minecraft-protocol and minecraft-data under them.
package prismarine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"brickshark/decode/fixtures"
)

// folder is this package's.
var folder = filepath.Join(fixtures.Path(""), "..", "..", "minecraft", "prismarine")

// Path is that of a file in node_modules. Without Node and the packages, the test is skipped.
func Path(t testing.TB, name string) string {
	t.Helper()
	modules := filepath.Join(cmp.Or(os.Getenv("BRICKSHARK_MINECRAFT"), folder), "node_modules")
	_, err := exec.LookPath("node")
	for _, needed := range []string{"flying-squid", "mineflayer"} {
		if err == nil {
			_, err = os.Stat(filepath.Join(modules, needed))
		}
	}
	if err != nil && os.Getenv("BRICKSHARK_REQUIRE_MINECRAFT") != "" {
		t.Fatalf("BRICKSHARK_REQUIRE_MINECRAFT is set, but: %v", err)
	}
	if err != nil {
		t.Skip("this needs Node, flying-squid and mineflayer; run `make minecraft`")
	}
	return filepath.Join(fixtures.Must(filepath.Abs(modules)), name)
}

// command runs a script in an empty folder. One that hangs is ended.
func command(t testing.TB, script string, args []string) *exec.Cmd {
	t.Helper()
	modules := Path(t, "")
	ctx, cancel := context.WithTimeout(context.Background(), 3*fixtures.Patience)
	t.Cleanup(cancel)
	node := exec.CommandContext(ctx, "node", append([]string{filepath.Join(folder, "scripts", script)}, args...)...)
	node.Dir, node.Env = t.TempDir(), append(os.Environ(), "NODE_PATH="+modules)
	return node
}

// Run gives a script its stdin, and returns its stdout once it has ended well.
func Run(t testing.TB, script string, stdin []byte, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	node := command(t, script, args)
	node.Stdin, node.Stderr = bytes.NewReader(stdin), &stderr
	stdout, err := node.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, &stderr)
	}
	return stdout
}

// Script is one that runs beside the test. They talk in lines of JSON, for which it has scripts/talk.cjs.
type Script struct {
	t      testing.TB
	name   string
	stdin  io.Writer
	stdout *json.Decoder
}

// Start runs a script until the test ends. If that fails, the script's stderr is logged.
func Start(t testing.TB, script string, args ...string) *Script {
	t.Helper()
	var stderr bytes.Buffer
	node := command(t, script, args)
	node.Stderr = &stderr
	s := &Script{t, script, fixtures.Must(node.StdinPipe()), json.NewDecoder(fixtures.Must(node.StdoutPipe()))}
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = node.Process.Kill() // it may have ended by itself
		_ = node.Wait()
		if t.Failed() {
			t.Logf("%s printed:\n%s", script, &stderr)
		}
	})
	return s
}

// Send gives the script a value.
func (s *Script) Send(value any) {
	s.t.Helper()
	if err := json.NewEncoder(s.stdin).Encode(value); err != nil {
		s.t.Fatalf("writing to %s: %v", s.name, err)
	}
}

// Receive waits for the script's next value.
func (s *Script) Receive(into any) {
	s.t.Helper()
	if err := s.stdout.Decode(into); err != nil {
		s.t.Fatalf("reading from %s: %v", s.name, err)
	}
}

// Server runs flying-squid for Minecraft 1.8.8 in offline mode, on loopback, until the test ends. Settings, which may be
// nil, replace those of its config/default-settings.json.
func Server(t testing.TB, settings map[string]any) (address netip.AddrPort) {
	t.Helper()
	Start(t, "server.cjs", string(fixtures.Must(json.Marshal(settings)))).Receive(&address)
	return address
}
