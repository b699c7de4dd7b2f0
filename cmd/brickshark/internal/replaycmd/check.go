package replaycmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/diff"
)

// checkFlags turn comparisons into a check, for diff and both replays.
type checkFlags struct {
	failOnDiff                               bool
	accept, writeAccept, junit, html, causes string
	force                                    cli.ForceFlag
	baselineFlags

	several  bool // there is more than one capture to compare
	accepted diff.Accepted
	summary  diff.Summary
	toAccept diff.AcceptedFile
	captures []captureOutcome
}

func (c *checkFlags) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&c.failOnDiff, "fail-on-diff", false, "exit with 3 if there is a difference that is not accepted")
	command.Flags().StringVar(&c.accept, "accept", "", "a `FILE` of accepted differences")
	command.Flags().StringVar(&c.writeAccept, "write-accepted", "", "write a `FILE` for --accept that accepts this run's differences")
	command.Flags().StringVar(&c.junit, "junit", "", "write a JUnit report to this `FILE`")
	command.Flags().StringVar(&c.html, "html", "", "write a report to this `FILE`, as one web page")
	command.Flags().StringVar(&c.causes, "causes", "", "write the causes of all captures together to this `FILE`, as JSON")
	c.addBaselineFlag(command)
	c.force.AddTo(command)
}

// outputs are the files that finish writes.
func (c *checkFlags) outputs() []string { return []string{c.junit, c.html, c.causes, c.writeAccept} }

func (c *checkFlags) prepare(inputs ...string) error {
	baselines, err := c.findBaselines()
	inputs = append(inputs, baselines...)
	err = cmp.Or(err, cli.Distinct(c.outputs()...), c.force.CheckOutput(c.writeAccept, inputs...))
	for _, report := range []string{c.junit, c.html, c.causes} {
		err = cmp.Or(err, c.force.CheckOutput(report, append(inputs, c.accept)...))
	}
	if err != nil || c.accept == "" {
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

// addComparison applies the accepted differences to a result, and keeps what finish needs of it. Its files must still
// be open. stopped is why its replay ended early, or "".
func (c *checkFlags) addComparison(name string, result *diff.Result, stopped string) diff.Report {
	result.Accept(c.accepted)
	report := result.Report()
	c.summary.Add(name, result)
	c.toAccept.Add(result)
	c.captures = append(c.captures, captureOutcome{name, stopped, report.Tally, report.Notes, passingNames(result)})
	return report
}

// noteOnLast replaces the latest capture's notes, for those that a replay adds to its comparison's.
func (c *checkFlags) noteOnLast(notes []string) {
	if len(c.captures) > 0 {
		c.captures[len(c.captures)-1].Notes = notes
	}
}

func (c *checkFlags) overview() *overview {
	return &overview{Version: 1, Tally: c.summary.Tally, Causes: c.summary.Causes(), SetAside: c.summary.SetAside(), Captures: c.captures}
}

func (all *overview) hasStopped() bool {
	return slices.ContainsFunc(all.Captures, func(capture captureOutcome) bool { return capture.StoppedAt != "" })
}

func (all *overview) writeJSON(out io.Writer) error { return cli.PrintJSON(out, all, "  ") }

// finish writes the reports, and gives the check's verdict.
func (c *checkFlags) finish() error {
	write := func(path string, content func(io.Writer) error) error {
		if path == "" {
			return nil
		}
		return cli.WriteFile(path, content)
	}
	all := c.overview()
	if err := errors.Join(write(c.junit, all.writeJUnit), write(c.html, all.writeHTML), write(c.causes, all.writeJSON), c.refuseUnusedBaselines()); err != nil {
		return err
	}
	if all.hasStopped() && c.writeAccept != "" {
		return fmt.Errorf("%s is left as it was, since a replay that stops early misses answers", c.writeAccept)
	}
	err := write(c.writeAccept, func(out io.Writer) error {
		_, err := io.WriteString(out, c.toAccept.String())
		return err
	})
	if err == nil && c.failOnDiff && all.Unaccepted > 0 {
		return cli.Exit(cli.ExitDiffers, fmt.Errorf("%d difference(s) are not accepted", all.Unaccepted))
	}
	return err
}
