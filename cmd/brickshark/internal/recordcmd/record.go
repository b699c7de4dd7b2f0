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
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/recorder/asheron"
	"brickshark/cmd/brickshark/internal/recorder/minecraft"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/decode/asheron/message"
)

// game is one that can be recorded.
type game struct {
	key    string // for --game
	listen string // the default of --listen
	start  func(recorder.Config) (recorder.Proxy, error)

	// These are nil for a game without flags of its own.
	flags     *pflag.FlagSet
	readFlags func(context.Context) error
}

// games lists them, the default first.
func games() []game {
	return []game{
		legoGame(),
		{key: "minecraft", listen: "127.0.0.1:25565", start: func(config recorder.Config) (recorder.Proxy, error) { return minecraft.Start(config) }},
		{key: message.Game, listen: "127.0.0.1:9000", start: func(config recorder.Config) (recorder.Proxy, error) { return asheron.Start(config) }},
	}
}

type recordOptions struct {
	specFlags
	recorder.Config
	games                              []game
	gameKey, upstream, listen, control string
	chunk, hold                        sizeFlag
}

func recordCommand() *cobra.Command {
	o := recordOptions{games: games(), chunk: spool.DefaultChunk, hold: spool.DefaultHold}
	command := &cobra.Command{
		Use:   "record [--game GAME] --upstream HOST:PORT [--listen ADDRESS] [-o FILE]",
		Short: "Record a DarkflameServer, an ACE server or a Minecraft 1.8 server, as a proxy between it and its players",
		Long: "Stand between game clients and a server of yours, and write what they say to a bundle, without passwords or keys.\n" +
			"It runs until Ctrl-C, which disconnects everyone. `brickshark capture` arms and stops captures meanwhile.\n" +
			"Tell your players that they are recorded.",
		Example: "  brickshark record --upstream 127.0.0.1:1501 -o capture.bundle\n" +
			"  brickshark record --upstream 127.0.0.1:1501 --listen 0.0.0.0:1001 --public lu.example.org --ports 4000-4099 \\\n" +
			"    -o captures/all.bundle --rotate-every 1h --keep-for 7d --disk-cap 20GB\n" +
			"  brickshark record --game minecraft --upstream 127.0.0.1:25566 --listen 0.0.0.0:25565 -o capture.bundle\n" +
			"  brickshark record --game asherons-call --upstream 127.0.0.1:9010 --listen 0.0.0.0:9000 -o capture.bundle",
		Args: cli.Arguments(0),
		RunE: o.run,
	}
	flags := command.Flags()
	flags.StringVar(&o.gameKey, "game", o.games[0].key, "the `GAME` that the server is of: "+o.gameKeys())
	flags.StringVar(&o.upstream, "upstream", "", "the server's `HOST:PORT`; for LEGO Universe, the auth server's")
	flags.StringVar(&o.listen, "listen", o.games[0].listen, "the `ADDRESS` for clients; without a host it is loopback, and another --game has its usual port as the default")
	for _, g := range o.games {
		flags.AddFlagSet(g.flags)
	}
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
	chosen, err := o.chooseGame()
	if err != nil {
		return cli.UsageError(command, err)
	}
	if !command.Flags().Changed("listen") {
		o.listen = chosen.listen
	}
	spec, err := o.spec()
	if err == nil && spec.Path == "" && spec != (recorder.CaptureSpec{}) {
		err = errors.New("a capture needs its file: -o FILE")
	}
	if chosen.readFlags != nil {
		err = errors.Join(err, chosen.readFlags(command.Context()))
	}
	if err = errors.Join(err, o.readAddresses(command.Context())); err != nil {
		return err
	}
	o.Buffering.Chunk, o.Buffering.Hold = int(o.chunk), int(o.hold)
	signal.Ignore(syscall.SIGPIPE) // the game goes on when the log's reader has gone
	log := newDroppingLog(command.ErrOrStderr())
	defer log.finish()
	o.Log, o.Version = slog.New(slog.NewTextHandler(log, nil)), command.Root().Version
	ctx, stop := cli.UntilInterrupt(command.Context())
	defer stop()
	proxy, err := chosen.start(o.Config)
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

// chooseGame refuses the flags of the others.
func (o *recordOptions) chooseGame() (chosen game, err error) {
	at := slices.IndexFunc(o.games, func(g game) bool { return g.key == o.gameKey })
	if at < 0 {
		return chosen, fmt.Errorf("--game takes one of %s", o.gameKeys())
	}
	for _, other := range o.games {
		if other.key != o.gameKey && other.flags != nil {
			other.flags.VisitAll(func(flag *pflag.Flag) {
				if flag.Changed {
					err = errors.Join(err, fmt.Errorf("--%s is only for --game %s", flag.Name, other.key))
				}
			})
		}
	}
	return o.games[at], err
}

func (o *recordOptions) gameKeys() string {
	var keys []string
	for _, g := range o.games {
		keys = append(keys, g.key)
	}
	return strings.Join(keys, ", ")
}

func (o *recordOptions) readAddresses(ctx context.Context) (err error) {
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
