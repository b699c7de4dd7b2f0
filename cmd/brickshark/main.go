// Command brickshark reads LEGO Universe packet captures.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/sandbox"
)

// version is set by the Makefile.
var version = "development"

func main() {
	sandbox.Supervise()
	if err := rootCommand().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "brickshark:", escapeLines(err.Error()))
		os.Exit(exitStatus(err))
	}
}

// The exit statuses beside 1.
const (
	exitStopped = 2
	exitDiffers = 3
)

type exitError struct {
	status int
	error
}

func exitStatus(err error) int {
	if exit, has := errors.AsType[exitError](err); has {
		return exit.status
	}
	return 1
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "brickshark",
		Short: "Read LEGO Universe packet captures",
		Long: "Brickshark reads the packet captures (bundles) of DarkflameServer.\n" +
			"To watch one in 3D, run brickshark-serve and drop the bundle on the page.",
		Example: "  brickshark demo demo.bundle\n" +
			"  brickshark info demo.bundle\n" +
			"  brickshark decode capture.bundle --fields --cdserver CDServer.sqlite",
		Version:          version,
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: collectEarly,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		infoCommand(), decodeCommand(), checkCommand(), worldsCommand(), positionsCommand(), propertyCommand(), objectsCommand(), statsCommand(),
		anonymiseCommand(), exportCommand(), importLiveCommand(), demoCommand(),
		searchCommand(), packetCommand(), tableCommand(),
		eventsCommand(), connectionsCommand(),
		replayCommand(), replayTargetCommand(), diffCommand(), recordCommand(), captureCommand(),
	)
	return root
}

func usageError(command *cobra.Command, err error) error {
	return fmt.Errorf("%w\nUsage: %s", err, command.UseLine())
}

// arguments demands exactly n, and says how the command is used otherwise.
func arguments(n int) cobra.PositionalArgs { return explained(cobra.ExactArgs(n)) }

// someArguments demands n or more.
func someArguments(n int) cobra.PositionalArgs { return explained(cobra.MinimumNArgs(n)) }

func explained(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if err := check(command, args); err != nil {
			return usageError(command, err)
		}
		return nil
	}
}
