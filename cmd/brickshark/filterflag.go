package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
)

// filterFlag is --filter. A mistake in it is reported before any file is read.
type filterFlag struct {
	parsed *filter.Filter // nil if it was not given
}

// addTo needs the command's RunE to be set.
func (f *filterFlag) addTo(command *cobra.Command, usage string) {
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		if f.parsed != nil {
			defer func() { printHints(command, f.parsed.LateHints()) }()
		}
		return run(command, args)
	}
	var texts []string
	command.Flags().StringArrayVar(&texts, "filter", nil, usage)
	command.PreRunE = func(*cobra.Command, []string) (err error) {
		if len(texts) > 1 {
			return usageError(command, fmt.Errorf("--filter is given %d times; join them with and or or", len(texts)))
		} else if len(texts) == 0 {
			return nil
		}
		f.parsed, err = readFilter(texts[0])
		return err
	}
}

// readFilter parses a filter, and points at any mistake.
func readFilter(text string) (*filter.Filter, error) {
	parsed, err := filter.Parse(text, all.Games)
	if mistake, is := errors.AsType[*filter.SyntaxError](err); is {
		return nil, fmt.Errorf("%w\n%s", err, mistake.Pointer())
	}
	return parsed, err
}

// on warns of the filter's likely slips, and gives nil without a filter.
func (f *filterFlag) on(command *cobra.Command, x *index.Index) *filter.Matcher {
	if f.parsed == nil {
		return nil
	}
	matcher := f.parsed.On(x)
	printHints(command, matcher.Hints())
	return matcher
}

func printHints(command *cobra.Command, hints []*filter.SyntaxError) {
	for _, hint := range hints {
		command.PrintErrf("brickshark: %s\n", printable(hint.Error()))
	}
}
