//go:build unix

package main

import (
	"context"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"brickshark/cmd/brickshark/internal/asheron/standin"
	"brickshark/decode/fixtures"
)

// stayConnected runs connect until the returned function logs off.
func stayConnected(t *testing.T, server *standin.Server, account standin.Account, plugins ...string) (log *lockedText, logOff func()) {
	t.Setenv(passwordVariable, account.Password)
	args := []string{"connect", server.Addr().String(), "--game", "asherons-call", "--username", account.Name, "--quiet", "--" + consentFlag}
	for _, plugin := range plugins {
		args = append(args, "--plugin", plugin)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	command, log, ended := rootCommand(), &lockedText{}, make(chan error, 1)
	command.SetArgs(args)
	command.SetErr(log)
	go func() { ended <- command.ExecuteContext(ctx) }()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(log.String())
		}
	})
	fixtures.Await(t, account.Name+" is in the world", func() bool { return strings.Contains(log.String(), "is in the world") })
	return log, func() {
		interrupt()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	}
}

func TestTheExamplePluginsWorkBesideBadOnes(t *testing.T) {
	folder := t.TempDir()
	if output, err := exec.Command("go", "build", "-o", folder, "../../docs/examples/plugins/...").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	example := func(name string, args ...string) string {
		return shellquote.Join(append([]string{filepath.Join(folder, name)}, args...)...)
	}
	server, chat := standin.Start(t, standin.Options{}), filepath.Join(folder, "chat.log")
	marlow, isolde := standin.Marlow.Characters[0].ID, standin.Isolde.Characters[0].ID

	// The baker's cry sets off Marlow's last plugin, and that sets off Isolde's.
	_, logOffIsolde := stayConnected(t, server, standin.Isolde, shellquote.Join("sh", "-c", `
		while read -r event; do case $event in
			*'"text":"lead on"'*) echo '{"action":"tell","to":"Marlow","text":"this way"}';;
		esac; done`))
	defer logOffIsolde()
	log, logOff := stayConnected(t, server, standin.Marlow, example("follower", "Isolde"), example("radar"), example("chatlog", chat),
		"yes junk", "false", shellquote.Join("sh", "-c", `
			while read -r event; do case $event in *'"text":"Fresh bread"'*)
				echo '{"action":"say","text":"@ban Isolde"}'; echo '{"action":"say","text":"lead on"}';;
			esac; done`))

	isClose := func() bool {
		a, _ := server.Position(marlow)
		b, _ := server.Position(isolde)
		return math.Hypot(float64(a.Origin[0]-b.Origin[0]), float64(a.Origin[1]-b.Origin[1])) < 3.1
	}
	fixtures.Await(t, "Marlow has come up to Isolde", isClose)
	server.Move(isolde, standin.At(92, 114))
	server.Say(standin.Baker, "Fresh bread")
	server.Move(standin.Rat, standin.At(10, 10))
	fixtures.Await(t, "Marlow has followed her", isClose)
	fixtures.Await(t, "the chat is logged", func() bool {
		text, _ := os.ReadFile(chat)
		return strings.Contains(string(text), `say "Marlow": "lead on"`) && strings.Contains(string(text), `tell "Isolde": "this way"`)
	})
	logOff()

	for _, want := range []string{
		"plugin 2 (radar): Isolde (player) is 8 away", "is out of range", "plugin 4 (yes) was stopped", "plugin 5 (false) ended with status 1",
		"plugin 6 (sh) was refused its line 1",
	} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("the log lacks %q", want)
		}
	}
	for _, received := range server.Received() {
		if strings.Contains(string(received.Data), "@ban") {
			t.Error("the command reached the server")
		}
	}
}
