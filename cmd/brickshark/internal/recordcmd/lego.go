package recordcmd

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"github.com/spf13/pflag"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/recorder/lego"
	"brickshark/cmd/brickshark/internal/transport"
)

// legoOptions are the flags that only LEGO Universe has.
type legoOptions struct {
	lego.Config
	ports       string
	hosts, maps []string
}

func legoGame() game {
	var o legoOptions
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.StringVar(&o.Public, "public", "", "the `HOST` that players reach the proxy by (default: that of --listen)")
	flags.StringVar(&o.ports, "ports", "", "listen for worlds on the UDP ports `FIRST-LAST` (default: any that are free)")
	flags.StringSliceVar(&o.hosts, "allow-host", nil, "a `HOST` besides the upstream one that the server's worlds are on")
	flags.StringSliceVar(&o.maps, "map", nil, "dial `GIVEN=REAL` where the server gives out GIVEN; both are HOST, or both HOST:PORT")
	flags.IntVar(&o.Transport.MTU, "mtu", transport.DefaultMTU, "send players IP packets of at most this many `BYTES`, as the server's maximum_mtu_size")
	flags.IntVar(&o.Transport.Bandwidth, "bandwidth", 0, "send each player at most this many `BITS` a second, as the server's maximum_outgoing_bandwidth (default: no limit)")
	return game{
		key: "lego", listen: "127.0.0.1:1001", flags: flags,
		readFlags: func(ctx context.Context) error { return errors.Join(o.checkTransport(), o.readAddresses(ctx)) },
		start:     func(config recorder.Config) (recorder.Proxy, error) { return lego.Start(config, o.Config) },
	}
}

func (o *legoOptions) checkTransport() error {
	if mtu := o.Transport.MTU; mtu < transport.MinMTU || mtu > transport.MaxMTU {
		return fmt.Errorf("--mtu takes a number of bytes from %d to %d", transport.MinMTU, transport.MaxMTU)
	}
	if bits := o.Transport.Bandwidth; bits != 0 && bits < transport.MinBandwidth {
		return fmt.Errorf("--bandwidth takes bits a second, from %d up, or 0 for no limit", transport.MinBandwidth)
	}
	return nil
}

func (o *legoOptions) readAddresses(ctx context.Context) (err error) {
	o.Public = strings.TrimSpace(o.Public)
	if strings.ContainsAny(o.Public, ":/ ") || o.Public == "0.0.0.0" {
		return errors.New("--public takes the host that players reach, without a port, such as lu.example.org")
	}
	if o.ports != "" {
		if _, err := fmt.Sscanf(strings.ReplaceAll(o.ports, " ", "")+"\n", "%d-%d\n", &o.Ports[0], &o.Ports[1]); err != nil || o.Ports[0] == 0 || o.Ports[0] > o.Ports[1] {
			return errors.New("--ports takes a range such as 4000-4099")
		}
	}
	o.Hosts, o.Map = map[string]netip.Addr{}, map[string]netip.AddrPort{}
	for _, host := range o.hosts {
		o.maps = append(o.maps, host+"="+host)
	}
	for _, pair := range o.maps {
		given, real, isPair := strings.Cut(strings.ToLower(strings.ReplaceAll(pair, " ", "")), "=")
		switch hasPort := strings.Contains(given, ":"); {
		case !isPair || hasPort != strings.Contains(real, ":"):
			err = errors.New("it is neither HOST=HOST nor HOST:PORT=HOST:PORT")
		case hasPort:
			o.Map[given], err = resolvePort(ctx, real)
		default:
			o.Hosts[given], err = cli.Resolve(ctx, real)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", pair, err)
		}
	}
	return nil
}
