// Package connectcmd is `brickshark connect`: a client that stays in a game's world, for plugins to watch and steer.
package connectcmd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/asheron/client"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/plugin"
	"brickshark/decode/asheron/message"
)

type options struct {
	game, username, character, output string
	plugins                           []string
	duration, timeout                 time.Duration
	quiet, consent                    bool
	force                             cli.ForceFlag
}

// AddTo adds the command.
func AddTo(root *cobra.Command) {
	var o options
	command := &cobra.Command{
		Use:   "connect HOST:PORT",
		Short: "Enter the world of an Asheron's Call server that you run",
		Long: "Enter the world of an ACE server that you run, and print its events as `watch` does, until Ctrl-C.\n" +
			"The password comes from " + cli.PasswordVariable + ", or else is asked for. No other host is contacted.\n" +
			"This client has been tried only against a stand-in server, never against ACE itself.",
		Example: "  brickshark connect --game asherons-call 127.0.0.1:9000 --username tester -o live.bundle --" + cli.ConsentFlag,
		Args:    cli.Arguments(1),
		RunE:    o.run,
	}
	flags := command.Flags()
	flags.StringVar(&o.game, "game", "", "the `GAME`, which must be "+message.Game)
	flags.StringVar(&o.username, "username", "", "the account's `NAME`")
	flags.StringVar(&o.character, "character", "", "the `NAME` of the character to play, if not the first")
	flags.StringVarP(&o.output, "output", "o", "", "save the session to a `BUNDLE`, which the page can follow")
	flags.DurationVar(&o.duration, "duration", 0, "log off after this `TIME` in the world, such as 90s")
	flags.DurationVar(&o.timeout, "timeout", 30*time.Second, "give up on a server that is silent for this `TIME`")
	flags.BoolVar(&o.quiet, "quiet", false, "print no events")
	flags.BoolVar(&o.consent, cli.ConsentFlag, false, "confirm that the server and the account may be changed")
	plugin.AddFlag(command, &o.plugins)
	o.force.AddTo(command)
	root.AddCommand(command)
}

func (o *options) check(command *cobra.Command) error {
	switch {
	case o.game != message.Game:
		return cli.UsageError(command, errors.New("give --game "+message.Game+", the only game that has a client"))
	case o.username == "":
		return cli.UsageError(command, errors.New("give the account's name with --username"))
	case o.duration < 0 || o.timeout <= 0:
		return cli.UsageError(command, errors.New("--duration and --timeout must be more than 0"))
	case !o.consent:
		return errors.New("this really enters the world, moves and chats on that server, as that account; add --" + cli.ConsentFlag + " to go on")
	}
	return o.force.CheckOutput(o.output)
}

func resolve(ctx context.Context, hostAndPort string) (netip.AddrPort, error) {
	host, digits, err := net.SplitHostPort(hostAndPort)
	port, portErr := strconv.ParseUint(digits, 10, 16)
	if err != nil || portErr != nil || host == "" || port == 0 || port == 0xFFFF { // the next port is the server's too
		return netip.AddrPort{}, fmt.Errorf("%q is not a host and a port, such as 127.0.0.1:9000", hostAndPort)
	}
	address, err := cli.Resolve(ctx, host)
	return netip.AddrPortFrom(address, uint16(port)), err
}

func (o *options) run(command *cobra.Command, args []string) (err error) {
	if err := o.check(command); err != nil {
		return err
	}
	server, err := resolve(command.Context(), args[0])
	if err != nil {
		return err
	}
	password := os.Getenv(cli.PasswordVariable)
	if password == "" {
		if password, err = cli.AskPassword(command, o.username); err != nil {
			return err
		}
	}
	ctx, stop := cli.UntilInterrupt(command.Context())
	defer stop()

	var hands hands
	host, err := plugin.Start(plugin.Options{Commands: o.plugins, Actions: &hands, Log: command.ErrOrStderr(), Password: password})
	if err != nil {
		return err
	}
	defer host.Close()
	out, err := o.openOutputs(command, host)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.close()) }()

	command.PrintErrf("brickshark: THIS IS NOT A SANDBOX. Logging in to %v as %q.\n", server, o.username)
	session, err := client.Dial(ctx, server, client.Options{
		Link:   link.Options{Account: o.username, Password: password, Timing: link.Timing{Login: o.timeout, Silence: o.timeout}},
		Record: out.add, Patience: o.timeout,
	})
	if err != nil {
		return interrupted(err)
	}
	defer session.Close()
	hands.session.Store(session)
	if err := o.stay(ctx, command, session); err != nil {
		return interrupted(err)
	}
	stop() // so that another Ctrl-C ends the program at once
	command.PrintErrln("brickshark: logging off, which takes ACE six seconds.")
	return session.LogOff(context.WithoutCancel(ctx))
}

// stay enters the world, and returns nil when it is time to log off.
func (o *options) stay(ctx context.Context, command *cobra.Command, session *client.Client) error {
	character, err := session.Pick(o.character)
	if err != nil {
		return err
	}
	if err := session.Enter(ctx, character); err != nil {
		return err
	}
	command.PrintErrf("brickshark: %q is in the world. Ctrl-C logs off.\n", character.Name)
	var timeIsUp <-chan time.Time
	if o.duration > 0 {
		timeIsUp = time.After(o.duration)
	}
	select {
	case <-ctx.Done():
	case <-timeIsUp:
	case <-session.Done():
	}
	return session.Err()
}

func interrupted(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted before the character was in the world")
	}
	return err
}
