package main

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"brickshark/viewer"
)

func checkCommand() *cobra.Command {
	var in input
	var asJSON bool
	command := &cobra.Command{
		Use:   "check BUNDLE",
		Short: "Decode every packet and encode it again",
		Long: "Decode every packet, encode it again, and list those that do not come out the same.\n" +
			"The exit status is 1 if there is an error. Notes, such as an unknown packet or a gap, do not count.",
		Example: "  brickshark check capture.bundle --cdserver CDServer.sqlite\n  brickshark check capture.bundle --json",
		Args:    arguments(1),
		RunE: in.run(func(command *cobra.Command, capture *viewer.Capture) error {
			bar := newProgress(command, "Checking")
			report, err := capture.Check(bar.show)
			if bar.finish(); err == nil {
				err = printReport(command, &report, asJSON)
			}
			if err == nil && report.Errors() > 0 {
				err = fmt.Errorf("the check found %d error(s)", report.Errors())
			}
			return err
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	in.addDatabaseFlag(command)
	return command
}

func printReport(command *cobra.Command, report *viewer.Report, asJSON bool) error {
	if asJSON {
		return printJSON(command.OutOrStdout(), report, "  ")
	}
	out := bufio.NewWriter(command.OutOrStdout())
	for _, problem := range report.Problems {
		fmt.Fprintf(out, "%7d %-5s %-16s %s\n", problem.Index, problem.Severity, problem.Rule, problem.Message)
	}
	errors := report.Errors()
	fmt.Fprintf(out, "%d packets, %d exact, %d re-encoded; %d error(s), %d note(s)\n",
		report.Packets, report.Exact, report.Reencoded, errors, len(report.Problems)-errors)
	return out.Flush()
}
