package replaycmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/replay"
)

type targetOptions struct {
	commonOptions
	host                 string
	port                 uint16
	usernames, passwords []string
	consent              bool
}

func replayTargetCommand() *cobra.Command {
	var o targetOptions
	command := &cobra.Command{
		Use:   "replay-target BUNDLE",
		Short: "Play a capture against a server that you run",
		Long: "Play a capture against a server that you run. All that the capture does really happens to the account.\n" +
			"The password comes from " + cli.PasswordVariable + ", or else is asked for. A capture of several players needs\n" +
			"--username once for each. The exit status is 2 if it stopped early, and 3 for differences with --fail-on-diff.\n" +
			"It plays LEGO Universe and Asheron's Call, the latter at --speed 1 unless told otherwise.",
		Example: "  brickshark replay-target capture.bundle --username tester --" + cli.ConsentFlag,
		Args:    cli.Arguments(1),
		RunE:    o.run,
	}
	flags := command.Flags()
	flags.StringVar(&o.host, "host", "127.0.0.1", "the server; no other `HOST` is contacted")
	flags.Uint16Var(&o.port, "auth-port", 1001, "the `PORT` that clients log in at; for Asheron's Call it is 9000 unless given")
	flags.StringArrayVar(&o.usernames, "username", nil, "the account's `NAME`")
	flags.StringArrayVar(&o.passwords, "password", nil, "its `PASSWORD`, which other users of this computer can then see")
	flags.BoolVar(&o.consent, cli.ConsentFlag, false, "confirm that the server and the account may be changed")
	o.addFlags(command)
	return command
}

func (o *targetOptions) run(command *cobra.Command, args []string) error {
	if !o.consent {
		return errors.New("this really chats, buys, builds and deletes on that server, as that account; add --" + cli.ConsentFlag + " to go on")
	}
	if err := cmp.Or(o.prepare(args), o.checkSave(o.save, args[0])); err != nil {
		return err
	}
	x, file, err := o.Open(command, args[0])
	if err != nil {
		return err
	}
	defer file.Close()
	script, err := scriptForTarget(x)
	if err != nil {
		return cli.About(args[0], err)
	}
	if err := o.chooseBaseline(command, args[0], x, ""); err != nil {
		return err
	}
	if !command.Flags().Changed("auth-port") {
		o.port = script.port
	}
	if !command.Flags().Changed("speed") {
		o.speed = script.speed
	}
	accounts, err := o.accounts(command, script.players)
	if err != nil {
		return err
	}
	address, err := cli.Resolve(command.Context(), o.host)
	if err != nil {
		return err
	}
	server := netip.AddrPortFrom(address, o.port)
	command.PrintErrf("brickshark: THIS IS NOT A SANDBOX. Replaying against %v as %q: what the capture does really happens there.\n", server, o.usernames)
	ctx, stop := cli.UntilInterrupt(command.Context())
	defer stop()
	seen, err := o.transcribe(command, func(options replay.Options, seen io.Writer) (replay.Outcome, error) {
		return script.play(ctx, server, accounts, options, seen)
	})
	if err != nil {
		return err
	}
	defer seen.close()
	report, err := o.judge(command, args[0], x, seen, o.save)
	if err != nil {
		return err
	}
	err = errors.Join(o.printReplay(command.OutOrStdout(), args[0], &report), o.writeReport(report), o.finish())
	if report.StoppedAt != "" {
		return cli.Exit(cli.ExitStopped, errors.Join(errors.New("the replay stopped early"), err))
	}
	return err
}

func (o *targetOptions) accounts(command *cobra.Command, clients int) (accounts []replay.Account, err error) {
	if len(o.usernames) != clients {
		return nil, fmt.Errorf("the capture has %d player(s), so give --username %[1]d time(s)", clients)
	}
	for k, name := range o.usernames {
		var password string
		if len(o.passwords) > 0 {
			password = o.passwords[min(k, len(o.passwords)-1)]
		} else {
			password = os.Getenv(cli.PasswordVariable)
		}
		if password == "" {
			if password, err = cli.AskPassword(command, name); err != nil {
				return nil, err
			}
		}
		accounts = append(accounts, replay.Account{Name: name, Password: password})
	}
	return accounts, nil
}
