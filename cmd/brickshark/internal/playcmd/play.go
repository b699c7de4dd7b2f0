// Package playcmd has the command that shows a capture inside the game.
package playcmd

import (
	"cmp"
	"fmt"
	"net"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/playback"
	"brickshark/viewer/index"
	"brickshark/viewer/terminal"
)

// AddTo adds the command to root.
func AddTo(root *cobra.Command) {
	var in cli.Input
	var address string
	command := &cobra.Command{
		Use:   "play CAPTURE [--listen ADDRESS]",
		Short: "Watch a capture of Minecraft 1.8 in the game itself",
		Long: "Run a server that Minecraft 1.8 joins as a spectator, and that shows it a capture. It runs until Ctrl-C.\n" +
			"In the game, type /pause, /resume, /speed, /seek, /step, /tp or /help.",
		Example: "  brickshark play match.bundle\n" +
			"  brickshark play match.mcpr --listen 25566",
		Args: cli.Arguments(1),
		RunE: func(command *cobra.Command, args []string) error {
			return in.Run(func(command *cobra.Command, x *index.Index) error {
				recording, err := playback.NewRecording(x)
				if err != nil {
					return cli.About(args[0], err)
				}
				cli.Warn(command, args[0], recording.Notices())
				return serve(command, recording, address)
			})(command, args)
		},
	}
	command.Flags().StringVar(&address, "listen", "127.0.0.1:25565", "the `ADDRESS` for the game; without a host it is loopback")
	root.AddCommand(command)
}

func serve(command *cobra.Command, recording *playback.Recording, address string) error {
	ctx, stop := cli.UntilInterrupt(command.Context())
	defer stop()
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	if warning := exposure(listener.Addr().(*net.TCPAddr)); warning != "" {
		command.PrintErrln("brickshark:", warning)
	}
	command.PrintErrf("In Minecraft 1.8, choose Multiplayer, Direct Connect and %s. Ctrl-C stops the server.\n", listener.Addr())
	var printing sync.Mutex
	server := playback.Server{Recording: recording, Log: func(line string) {
		printing.Lock()
		defer printing.Unlock()
		command.PrintErrln(terminal.Escape(line))
	}}
	return server.Serve(ctx, listener)
}

// exposure is a warning about an address that other machines can reach, or "".
func exposure(address *net.TCPAddr) string {
	if address.IP.IsLoopback() {
		return ""
	}
	return fmt.Sprintf("This server has no authentication: anyone who can reach %s can watch the capture and read its chat.", address)
}
