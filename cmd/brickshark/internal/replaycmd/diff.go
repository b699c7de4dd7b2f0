package replaycmd

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/diff"
	"brickshark/viewer/index"
	"brickshark/viewer/terminal"
)

// checkFlags turn a comparison into a check, for diff and both replays.
type checkFlags struct {
	failOnDiff                 bool
	accept, writeAccept, junit string
	force                      cli.ForceFlag

	accepted    diff.Accepted
	suites      []junitSuite
	acceptLines []string
	failures    int
	stopped     bool
}

func (c *checkFlags) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&c.failOnDiff, "fail-on-diff", false, "exit with 3 if there is a difference that is not accepted")
	command.Flags().StringVar(&c.accept, "accept", "", "a `FILE` of accepted differences")
	command.Flags().StringVar(&c.writeAccept, "write-accepted", "", "write a `FILE` for --accept that accepts this run's differences")
	command.Flags().StringVar(&c.junit, "junit", "", "write a JUnit report to this `FILE`")
	c.force.AddTo(command)
}

func (c *checkFlags) prepare(inputs ...string) error {
	if err := cmp.Or(cli.Distinct(c.junit, c.writeAccept), c.force.CheckOutput(c.junit, append(inputs, c.accept)...), c.force.CheckOutput(c.writeAccept, inputs...)); err != nil || c.accept == "" {
		return err
	}
	if err := cli.RefuseStandardInput(c.accept); err != nil {
		return err
	}
	text, err := os.ReadFile(c.accept)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text)
	}
	if err != nil {
		return err
	}
	c.accepted, err = diff.ParseAccepted(string(text))
	if err != nil {
		return cli.About(c.accept, err)
	}
	return nil
}

// addComparison applies the accepted differences to a result, and keeps it for finish.
// stopped is why its replay ended early, or "".
func (c *checkFlags) addComparison(name string, result *diff.Result, stopped string) diff.Report {
	result.Accept(c.accepted)
	report := result.Report()
	c.failures, c.stopped = c.failures+report.Unaccepted, c.stopped || stopped != ""
	c.suites, c.acceptLines = append(c.suites, newJUnitSuite(name, result, stopped)), append(c.acceptLines, result.Lines()...)
	return report
}

func (c *checkFlags) finish() error {
	if c.junit != "" {
		if err := cli.WriteFile(c.junit, func(out io.Writer) error { return writeJUnit(out, c.suites) }); err != nil {
			return err
		}
	}
	if c.stopped && c.writeAccept != "" {
		return fmt.Errorf("%s is left as it was, since a replay that stops early misses answers", c.writeAccept)
	}
	slices.Sort(c.acceptLines)
	if c.writeAccept != "" {
		err := cli.WriteFile(c.writeAccept, func(out io.Writer) error {
			_, err := fmt.Fprintln(out, strings.Join(append([]string{"# Accepted differences, version 1"}, slices.Compact(c.acceptLines)...), "\n"))
			return err
		})
		if err != nil {
			return err
		}
	}
	if c.failOnDiff && c.failures > 0 {
		return cli.Exit(cli.ExitDiffers, fmt.Errorf("%d difference(s) are not accepted", c.failures))
	}
	return nil
}

func diffCommand() *cobra.Command {
	var in cli.Input
	var c checkFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare the servers' answers in two bundles",
		Long: "Compare the servers' answers in two bundles, field by field. A is the recording, and B the replay.\n" +
			"Differences change the exit status only with --fail-on-diff.",
		Example: "  brickshark diff before.bundle after.bundle --cdserver CDServer.sqlite",
		Args:    cli.Arguments(2),
		RunE: func(command *cobra.Command, args []string) error {
			if err := c.prepare(args[0], args[1], in.Database); err != nil {
				return err
			}
			var sides [2]*index.Index
			for side, path := range args {
				x, file, err := in.Open(command, path)
				if err != nil {
					return err
				}
				defer file.Close()
				sides[side] = x
			}
			result, err := compare(command, sides[0], sides[1])
			if err != nil {
				return err
			}
			report := c.addComparison(args[0], result, "")
			if asJSON {
				err = cli.PrintJSON(command.OutOrStdout(), report, "  ")
			} else {
				err = printDiff(command.OutOrStdout(), &report, report.Notes)
			}
			return errors.Join(err, c.finish())
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the \"diff\" object of a replay's report")
	in.AddDatabaseFlag(command)
	c.addFlags(command)
	return command
}

func compare(command *cobra.Command, recorded, replayed *index.Index) (*diff.Result, error) {
	bar := cli.NewProgress(command, "Comparing")
	defer bar.Finish()
	return diff.Compare(recorded, replayed, func(done float64) error {
		bar.Show(done)
		return nil
	})
}

func printDiff(to io.Writer, report *diff.Report, notes []string) error {
	const mostNames, mostExamples = 6, 8
	out := bufio.NewWriter(to)
	fmt.Fprintf(out, "%d answers: %d same", report.Expected, report.Matched)
	if report.Expected > 0 {
		fmt.Fprintf(out, " (%.1f%%)", float64(1000*report.Matched/report.Expected)/10)
	}
	fmt.Fprintf(out, ", %d different, %d missing, %d extra\n", report.Differing, report.Missing, report.Extra)
	if report.Equivalent > 0 {
		fmt.Fprintf(out, "  %d of the same differ only in batching or in simulated motion\n", report.Equivalent)
	}
	if accepted := report.Differing + report.Missing + report.Extra - report.Unaccepted; accepted > 0 {
		fmt.Fprintf(out, "  %d of the differences are accepted\n", accepted)
	}
	for _, kind := range []struct {
		label  string
		counts map[string]int
	}{{"different", report.DifferingByName}, {"missing", report.MissingByName}, {"extra", report.ExtraByName}} {
		names := slices.Sorted(maps.Keys(kind.counts))
		slices.SortStableFunc(names, func(a, b string) int { return kind.counts[b] - kind.counts[a] })
		for _, name := range names[:min(len(names), mostNames)] {
			fmt.Fprintf(out, "  %-9s %6d  %s\n", kind.label, kind.counts[name], name)
		}
		if len(names) > mostNames {
			fmt.Fprintf(out, "  %-9s         and %d more kinds\n", kind.label, len(names)-mostNames)
		}
	}
	for _, example := range report.Examples[:min(len(report.Examples), mostExamples)] {
		fmt.Fprintf(out, "  for example, %s\n", terminal.Escape(example))
	}
	for _, note := range notes {
		fmt.Fprintf(out, "  note: %s\n", terminal.Escape(note))
	}
	return out.Flush()
}
