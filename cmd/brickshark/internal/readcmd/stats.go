package readcmd

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/index"
	"brickshark/viewer/stats"
)

func statsCommand() *cobra.Command {
	var in cli.Input
	var by []string
	var only cli.FilterFlag
	var asJSON bool
	command := &cobra.Command{
		Use:     "stats BUNDLE",
		Short:   "Count packets and bytes by name, direction, object and connection",
		Example: "  brickshark stats capture.bundle\n  brickshark stats capture.bundle --by object,connection --filter 'zone == 1100' --json",
		Args:    cli.Arguments(1),
		RunE: in.Run(func(command *cobra.Command, x *index.Index) error {
			for i, word := range by {
				by[i] = strings.ToLower(strings.TrimSpace(word))
				if !slices.Contains(stats.Groupings, by[i]) {
					return cli.UsageError(command, fmt.Errorf("--by takes %s, not %q", strings.Join(stats.Groupings, ", "), word))
				}
			}
			tally := stats.New(x, only.On(command, x))
			for !tally.Done() {
				if err := tally.Step(); err != nil {
					return err
				}
			}
			if !asJSON {
				return printStats(command.OutOrStdout(), tally, by)
			}
			tables := map[string]any{"total": tally.Total, "traffic": tally.Traffic}
			for _, grouping := range by {
				tables[grouping], _ = tally.Rows(grouping, false, 0)
			}
			return cli.PrintJSON(command.OutOrStdout(), tables, "  ")
		}),
	}
	command.Flags().StringSliceVar(&by, "by", slices.Clone(stats.Groupings), "the `TABLES` to print")
	only.AddTo(command, "count only the packets that this `FILTER` selects")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON, with the traffic over time")
	in.AddNameFlags(command)
	return command
}

func printStats(out io.Writer, tally *stats.Tally, by []string) error {
	table := cli.NewTable(out, tabwriter.AlignRight)
	fmt.Fprintf(table, "%d packets, %d bytes\n", tally.Total.Packets, tally.Total.Bytes)
	for _, grouping := range by {
		fmt.Fprintf(table, "\nPACKETS\tBYTES\t  %s\n", strings.ToUpper(grouping))
		rows, _ := tally.Rows(grouping, false, 0)
		for _, row := range rows {
			if grouping == "object" { // names repeat
				row.Name += " (" + row.Filter + ")"
			}
			fmt.Fprintf(table, "%d\t%d\t  %s\n", row.Packets, row.Bytes, tableCell(row.Name))
		}
	}
	return table.Flush()
}
