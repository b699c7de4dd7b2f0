package playcmd

import (
	"net"
	"strings"
	"testing"
)

func TestOnlyLoopbackGoesWithoutAWarning(t *testing.T) {
	for host, warns := range map[string]bool{"127.0.0.1": false, "::1": false, "0.0.0.0": true, "::": true, "192.0.2.1": true} {
		if got := exposure(&net.TCPAddr{IP: net.ParseIP(host), Port: 25565}); strings.Contains(got, "no authentication") != warns {
			t.Errorf("%s: %q", host, got)
		}
	}
}
