package writecmd

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"brickshark/bundle/lego/demo"
	"brickshark/cmd/brickshark/internal/cli"
)

func demoCommand() *cobra.Command {
	var options demo.Options
	var force cli.ForceFlag
	command := &cobra.Command{
		Use:   "demo OUT",
		Short: "Write a generated capture with invented players",
		Long: "Write a generated capture with invented players, worlds and game data. The same flags give the same file.\n" +
			"It is the page's demo; --records makes it larger and busier, for benchmarks.",
		Example: "  brickshark demo demo.bundle\n  brickshark demo big.bundle --records 1000000",
		Args:    cli.Arguments(1),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("records") && (options.Records < 1 || options.Records > demo.MaxRecords) {
				return fmt.Errorf("--records takes a number from 1 to %d", demo.MaxRecords)
			}
			if err := force.CheckBundleOutput(args[0], cli.MadeBy(demo.Origin)); err != nil {
				return err
			}
			bar, records := cli.NewProgress(command, "Writing"), 0
			options.Progress = bar.Show
			err := cli.WriteFile(args[0], func(out io.Writer) (err error) {
				records, err = demo.Write(out, options)
				return err
			})
			bar.Finish()
			if err == nil {
				_, err = fmt.Fprintf(command.OutOrStdout(), "Wrote %s (%d records, all invented).\n", args[0], records)
			}
			return err
		},
	}
	command.Flags().IntVar(&options.Records, "records", 0, "write exactly `N` records (default: a story of three minutes)")
	command.Flags().Uint64Var(&options.Seed, "seed", 0, "vary the capture by this `NUMBER`")
	force.AddTo(command)
	return command
}
