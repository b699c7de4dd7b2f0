package prismarine_test

import (
	"testing"

	"brickshark/decode/minecraft/prismarine"
)

func TestTheServerListensOnLoopbackOnly(t *testing.T) {
	if address := prismarine.Server(t, nil); !address.Addr().IsLoopback() || address.Port() == 0 {
		t.Errorf("it listens on %v", address)
	}
}
