package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
)

// FilterFlag is --filter. A mistake in it is reported before any file is read.
type FilterFlag struct {
	Parsed *filter.Filter // nil if it was not given
}

// AddTo needs the command's RunE to be set.
func (f *FilterFlag) AddTo(command *cobra.Command, usage string) {
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		if f.Parsed != nil {
			defer func() { PrintHints(command, f.Parsed.LateHints()) }()
		}
		return run(command, args)
	}
	var texts []string
	command.Flags().StringArrayVar(&texts, "filter", nil, usage)
	command.PreRunE = func(*cobra.Command, []string) (err error) {
		if len(texts) > 1 {
			return UsageError(command, fmt.Errorf("--filter is given %d times; join them with and or or", len(texts)))
		} else if len(texts) == 0 {
			return nil
		}
		f.Parsed, err = ReadFilter(texts[0])
		return err
	}
}

// ReadFilter parses a filter, and points at any mistake.
func ReadFilter(text string) (*filter.Filter, error) {
	parsed, err := filter.Parse(text, all.Games)
	if mistake, is := errors.AsType[*filter.SyntaxError](err); is {
		return nil, fmt.Errorf("%w\n%s", err, mistake.Pointer())
	}
	return parsed, err
}

// On warns of the filter's likely slips, and gives nil without a filter.
func (f *FilterFlag) On(command *cobra.Command, x *index.Index) *filter.Matcher {
	if f.Parsed == nil {
		return nil
	}
	matcher := f.Parsed.On(x)
	PrintHints(command, matcher.Hints())
	return matcher
}

// PrintHints warns of likely slips in a filter.
func PrintHints(command *cobra.Command, hints []*filter.SyntaxError) {
	for _, hint := range hints {
		command.PrintErrf("brickshark: %s\n", Printable(hint.Error()))
	}
}
