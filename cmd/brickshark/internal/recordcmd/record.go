package recordcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/cmd/brickshark/internal/transport"
)

type recordOptions struct {
	specFlags
	recorder.Config
	upstream, listen, ports, control string
	hosts, maps                      []string
	chunk, hold                      sizeFlag
}

func recordCommand() *cobra.Command {
	o := recordOptions{chunk: spool.DefaultChunk, hold: spool.DefaultHold}
	command := &cobra.Command{
		Use:   "record --upstream HOST:PORT [--listen ADDRESS] [-o FILE]",
		Short: "Record any DarkflameServer, as a proxy between it and its players",
		Long: "Stand between game clients and a server of yours, and write what they say to a bundle, without passwords or keys.\n" +
			"It runs until Ctrl-C, which disconnects everyone. `brickshark capture` arms and stops captures meanwhile.\n" +
			"Tell your players that they are recorded.",
		Example: "  brickshark record --upstream 127.0.0.1:1501 -o capture.bundle\n" +
			"  brickshark record --upstream 127.0.0.1:1501 --listen 0.0.0.0:1001 --public lu.example.org --ports 4000-4099 \\\n" +
			"    -o captures/all.bundle --rotate-every 1h --keep-for 7d --disk-cap 20GB",
		Args: cli.Arguments(0),
		RunE: o.run,
	}
	flags := command.Flags()
	flags.StringVar(&o.upstream, "upstream", "", "the auth server's `HOST:PORT`")
	flags.StringVar(&o.listen, "listen", "127.0.0.1:1001", "the `ADDRESS` for clients; without a host it is loopback")
	flags.StringVar(&o.Public, "public", "", "the `HOST` that players reach the proxy by (default: that of --listen)")
	flags.StringVar(&o.ports, "ports", "", "listen for worlds on the UDP ports `FIRST-LAST` (default: any that are free)")
	flags.StringSliceVar(&o.hosts, "allow-host", nil, "a `HOST` besides the upstream one that the server's worlds are on")
	flags.StringSliceVar(&o.maps, "map", nil, "dial `GIVEN=REAL` where the server gives out GIVEN; both are HOST, or both HOST:PORT")
	flags.IntVar(&o.Transport.MTU, "mtu", transport.DefaultMTU, "send players IP packets of at most this many `BYTES`, as the server's maximum_mtu_size")
	flags.IntVar(&o.Transport.Bandwidth, "bandwidth", 0, "send each player at most this many `BITS` a second, as the server's maximum_outgoing_bandwidth (default: no limit)")
	flags.Var(&o.chunk, "chunk", "write once this much has gathered")
	flags.DurationVar(&o.Buffering.Flush, "flush", spool.DefaultFlush, "or after this long")
	flags.Var(&o.hold, "hold", "hold this much while the disk stalls, then drop the oldest")
	addControlFlag(command, &o.control)
	o.add(command)
	return command
}

func (o *recordOptions) run(command *cobra.Command, _ []string) error {
	if o.upstream == "" {
		return cli.UsageError(command, errors.New("--upstream names the server to record"))
	}
	spec, err := o.spec()
	if err == nil && spec.Path == "" && spec != (recorder.CaptureSpec{}) {
		err = errors.New("a capture needs its file: -o FILE")
	}
	if err = errors.Join(err, o.checkTransport(), o.readAddresses(command.Context())); err != nil {
		return err
	}
	o.Buffering.Chunk, o.Buffering.Hold = int(o.chunk), int(o.hold)
	signal.Ignore(syscall.SIGPIPE) // the game goes on when the log's reader has gone
	log := newDroppingLog(command.ErrOrStderr())
	defer log.finish()
	o.Log, o.Version = slog.New(slog.NewTextHandler(log, nil)), command.Root().Version
	ctx, stop := cli.UntilInterrupt(command.Context())
	defer stop()
	proxy, err := recorder.Start(o.Config)
	if err != nil {
		return err
	}
	control, err := o.openControl(proxy)
	if err == nil {
		defer control.Close()
	} else if o.control == "" && spec.Path != "" {
		o.Log.Warn("captures cannot be armed or stopped while this runs", "reason", err)
		err = nil
	}
	if err == nil && spec.Path != "" {
		spec.Resume = true // after a restart, players must be able to log in
		_, err = proxy.Arm(spec)
	}
	if err == nil {
		o.Log.Info("listening", "address", proxy.Addr(), "upstream", o.Upstream)
		<-ctx.Done()
		stop() // a second Ctrl-C does not wait for goodbyes
	}
	return errors.Join(err, proxy.Close())
}

func (o *recordOptions) checkTransport() error {
	if mtu := o.Transport.MTU; mtu < transport.MinMTU || mtu > transport.MaxMTU {
		return fmt.Errorf("--mtu takes a number of bytes from %d to %d", transport.MinMTU, transport.MaxMTU)
	}
	if bits := o.Transport.Bandwidth; bits != 0 && bits < transport.MinBandwidth {
		return fmt.Errorf("--bandwidth takes bits a second, from %d up, or 0 for no limit", transport.MinBandwidth)
	}
	return nil
}

func (o *recordOptions) readAddresses(ctx context.Context) (err error) {
	o.Public = strings.TrimSpace(o.Public)
	if strings.ContainsAny(o.Public, ":/ ") || o.Public == "0.0.0.0" {
		return errors.New("--public takes the host that players reach, without a port, such as lu.example.org")
	}
	if !strings.Contains(o.listen, ":") {
		o.listen = ":" + o.listen
	}
	o.Upstream, err = resolvePort(ctx, o.upstream)
	if err != nil {
		return fmt.Errorf("--upstream: %w", err)
	}
	o.Listen, err = resolvePort(ctx, o.listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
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

// resolvePort takes a missing host for loopback.
func resolvePort(ctx context.Context, address string) (netip.AddrPort, error) {
	host, digits, err := net.SplitHostPort(strings.TrimSpace(address))
	if err != nil {
		return netip.AddrPort{}, err
	}
	port, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("%q is not a port", digits)
	}
	ip, err := cli.Resolve(ctx, cmp.Or(host, "127.0.0.1"))
	return netip.AddrPortFrom(ip, uint16(port)), err
}
