package main

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/cmd/brickshark/internal/asheron/standin"
	"brickshark/decode/fixtures"
)

func connect(address string, more ...string) (stdout, stderr string, err error) {
	return run(append([]string{"connect", address, "--game", "asherons-call", "--username", standin.Marlow.Name, "--" + consentFlag}, more...)...)
}

func TestConnectPrintsEventsAndSavesABundleThatPassesCheck(t *testing.T) {
	t.Setenv(passwordVariable, standin.Marlow.Password)
	server := standin.Start(t, standin.Options{})
	saved := filepath.Join(t.TempDir(), "live.bundle")
	events, log, err := connect(server.Addr().String(), "--character", "marlow the younger", "--duration", "100ms", "-o", saved)
	if err != nil || !strings.Contains(log, `"Marlow the Younger" is in the world`) || strings.Count(events, `"event":"spawned"`) != 7 {
		t.Fatalf("got %v\n%s\n%s", err, log, events)
	}
	if later, _, err := run("watch", saved); err != nil || later != events {
		t.Errorf("the bundle's events are %v\n%s\nbut the live ones were\n%s", err, later, events)
	}
	if report, _, err := run("check", saved); err != nil || !strings.Contains(report, "0 error(s), 0 note(s)") {
		t.Errorf("check gave %v\n%s", err, report)
	}
	if all := events + log + string(fixtures.Must(os.ReadFile(saved))); strings.Contains(all, standin.Marlow.Password) {
		t.Error("the password was written")
	}
}

func TestConnectEndsWithOneSentence(t *testing.T) {
	open := standin.Start(t, standin.Options{}).Addr().String()
	full := standin.Start(t, standin.Options{MaxSessions: -1}).Addr().String()
	silent := fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:0"))
	defer silent.Close()
	for _, test := range []struct {
		password, address string
		flags             []string
		want              string
	}{
		{"a wrong one", open, nil, "password"},
		{standin.Marlow.Password, full, nil, "full"},
		{standin.Marlow.Password, silent.LocalAddr().String(), []string{"--timeout", "200ms"}, "the server did not answer"},
		{standin.Marlow.Password, standin.Start(t, standin.Options{}).Addr().String(), []string{"--character", "Nobody"},
			`the account has no character named "Nobody", only "Marlow", "Marlow the Younger"`},
		{standin.Marlow.Password, open, []string{"--" + consentFlag + "=false"}, "add --" + consentFlag},
		{standin.Marlow.Password, "127.0.0.1", nil, "is not a host and a port"},
		{"", open, nil, "set " + passwordVariable},
	} {
		t.Setenv(passwordVariable, test.password)
		_, _, err := connect(test.address, test.flags...)
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, test.want)
		}
		t.Log(err)
	}
}
