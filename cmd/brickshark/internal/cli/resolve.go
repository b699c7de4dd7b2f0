package cli

import (
	"context"
	"net"
	"net/netip"
)

// Resolve finds a host's IPv4 address, since RakNet 3.25 knows no other.
func Resolve(ctx context.Context, host string) (netip.Addr, error) {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", host)
	if err != nil {
		return netip.Addr{}, err
	}
	return addresses[0].Unmap(), nil
}
