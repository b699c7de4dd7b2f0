package readcmd

import (
	"bufio"
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"brickshark/bundle/open/inflate"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/rules"
)

func checkCommand() *cobra.Command {
	var in cli.Input
	var asJSON, strict, all bool
	command := &cobra.Command{
		Use:   "check BUNDLE",
		Short: "Find packets that do not read, or that break the protocol's rules",
		Long: "Decode every packet, encode it again, and follow each connection through the protocol's states.\n" +
			"The exit status is 1 if there is an error. Notes, such as an unknown packet or a gap, do not count.",
		Example: "  brickshark check capture.bundle --cdserver CDServer.sqlite\n  brickshark check capture.bundle --strict --json",
		Args:    cli.Arguments(1),
		RunE: func(command *cobra.Command, args []string) error {
			checked, err := checkFile(command, &in, args[0], strict)
			if err != nil {
				return err
			}
			err = printReport(command, checked, all, asJSON)
			if errors, _, _ := checked.Tally(); err == nil && errors > 0 {
				err = fmt.Errorf("the check found %d error(s)", errors)
			}
			return err
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	command.Flags().BoolVar(&strict, "strict", false, "stop at the first error")
	command.Flags().BoolVar(&all, "all", false, "also list the routine notes that normal traffic is full of")
	in.AddDatabaseFlag(command)
	return command
}

// checkFile also reports what was wrong with the file that the bundle was inflated from.
func checkFile(command *cobra.Command, in *cli.Input, path string, strict bool) (*rules.Checker, error) {
	x, file, err := in.Open(command, path)
	if err != nil {
		return nil, err
	}
	defer file.File.Close()
	checked, err := checkCapture(command, x, strict)
	if err := cli.About(path, cmp.Or(file.Verify(), err)); err != nil || strict && checked.Failed {
		return checked, err
	}
	for _, notice := range file.Notices {
		checked.NoteCompression(notice, notice == inflate.DamageNotice)
	}
	return checked, nil
}

func checkCapture(command *cobra.Command, x *index.Index, strict bool) (*rules.Checker, error) {
	bar := cli.NewProgress(command, "Checking")
	defer bar.Finish()
	return rules.Check(x, strict, bar.Show)
}

func printReport(command *cobra.Command, checked *rules.Checker, all, asJSON bool) error {
	findings := checked.Shown(all)
	if asJSON {
		return cli.PrintJSON(command.OutOrStdout(), struct {
			Packets   int            `json:"packets"`
			Exact     int            `json:"exact"`
			Reencoded int            `json:"reencoded"`
			Problems  []game.Finding `json:"problems"`
		}{checked.Packets, checked.Exact, checked.Reencoded, findings}, "  ")
	}
	out := bufio.NewWriter(command.OutOrStdout())
	for _, found := range findings {
		fmt.Fprintf(out, "%7d %-5s %-16s %s\n", found.Index, found.Severity, found.Rule, found.Text())
	}
	errors, _, _ := checked.Tally()
	fmt.Fprintf(out, "%d packets, %d exact, %d re-encoded; %d error(s), %d note(s)\n",
		checked.Packets, checked.Exact, checked.Reencoded, errors, len(findings)-errors)
	return out.Flush()
}
