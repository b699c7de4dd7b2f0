// Package cli is what the commands share: input, output, progress, flags and exit statuses.
package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

// The exit statuses beside 1.
const (
	ExitStopped = 2
	ExitDiffers = 3
)

type exitError struct {
	status int
	error
}

// Exit gives an error, if there is one, an exit status.
func Exit(status int, err error) error {
	if err == nil {
		return nil
	}
	return exitError{status, err}
}

// ExitStatus is what Exit gave an error, or else 1.
func ExitStatus(err error) int {
	if exit, has := errors.AsType[exitError](err); has {
		return exit.status
	}
	return 1
}

// UsageError adds how the command is used.
func UsageError(command *cobra.Command, err error) error {
	return fmt.Errorf("%w\nUsage: %s", err, command.UseLine())
}

// Arguments demands exactly n.
func Arguments(n int) cobra.PositionalArgs { return Explained(cobra.ExactArgs(n)) }

// Explained makes a check's error a UsageError.
func Explained(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if err := check(command, args); err != nil {
			return UsageError(command, err)
		}
		return nil
	}
}
