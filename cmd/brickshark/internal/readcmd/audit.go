package readcmd

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/audit"
	"brickshark/viewer/events"
	"brickshark/viewer/index"
)

func auditCommand() *cobra.Command {
	var in cli.Input
	var asJSON bool
	command := &cobra.Command{
		Use:   "audit BUNDLE",
		Short: "Find speed, jumps, coins and loot that the capture does not explain",
		Long: "List what players did that nothing in the capture explains, with the evidence, and say what could not be judged.\n" +
			"A finding is no proof of cheating, and does not change the exit status.",
		Example: "  brickshark audit capture.bundle --cdserver CDServer.sqlite\n  brickshark audit capture.bundle --json",
		Args:    cli.Arguments(1),
		RunE: in.Run(func(command *cobra.Command, x *index.Index) error {
			bar := cli.NewProgress(command, "Auditing")
			report, err := audit.Run(x, func(done float64) error {
				bar.Show(done)
				return command.Context().Err()
			})
			bar.Finish()
			if err != nil {
				return err
			}
			return printAudit(command, report, asJSON)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the findings as a JSON list, and what was not judged to stderr")
	in.AddNameFlags(command)
	return command
}

func printAudit(command *cobra.Command, report audit.Report, asJSON bool) error {
	if asJSON {
		for _, sentence := range report.Unjudged {
			command.PrintErrln("brickshark:", sentence)
		}
		return cli.PrintJSON(command.OutOrStdout(), report.Findings, "  ")
	}
	out := bufio.NewWriter(command.OutOrStdout())
	for _, found := range report.Findings {
		ms := int64(found.T)
		elapsed := fmt.Sprintf("%d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
		fmt.Fprintf(out, "%12s %8d  %-5s  %s\n", elapsed, found.Index, found.Rule, events.OneLine(found.Message))
	}
	fmt.Fprintf(out, "%d unexplained\n", len(report.Findings))
	for _, sentence := range report.Unjudged {
		fmt.Fprintln(out, sentence)
	}
	return out.Flush()
}
