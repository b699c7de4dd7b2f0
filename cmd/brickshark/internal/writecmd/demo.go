package writecmd

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/bundle"
	"brickshark/bundle/lego/demo"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/game"
	"brickshark/viewer/game/all"
)

func demoCommand() *cobra.Command {
	var options demo.Options
	var force cli.ForceFlag
	var key string
	command := &cobra.Command{
		Use:   "demo OUT",
		Short: "Write a generated capture with invented players",
		Long: "Write a generated capture with invented players, worlds and game data. The same flags give the same file.\n" +
			"It is the page's demo of that game. For LEGO Universe, --records makes it larger and busier, for benchmarks.",
		Example: "  brickshark demo demo.bundle\n  brickshark demo hut.bundle --game minecraft\n  brickshark demo big.bundle --records 1000000",
		Args:    cli.Arguments(1),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("records") && (options.Records < 1 || options.Records > demo.MaxRecords) {
				return fmt.Errorf("--records takes a number from 1 to %d", demo.MaxRecords)
			}
			other, err := otherDemo(key)
			if err != nil {
				return err
			}
			if other != nil && (command.Flags().Changed("records") || command.Flags().Changed("seed")) {
				return errors.New("--records and --seed are for the demo of LEGO Universe only")
			}
			if err := force.CheckBundleOutput(args[0], cli.MadeBy(demo.Origin)); err != nil {
				return err
			}
			bar, records := cli.NewProgress(command, "Writing"), 0
			options.Progress = bar.Show
			err = cli.WriteFile(args[0], func(out io.Writer) (err error) {
				if other != nil {
					records, err = writeCounted(other, out)
				} else {
					records, err = demo.Write(out, options)
				}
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
	command.Flags().StringVar(&key, "game", legoKey, "the `GAME` to invent a capture of: "+demoKeys())
	force.AddTo(command)
	return command
}

// legoKey is what flags call LEGO Universe, whose own key is empty.
const legoKey = "lego"

func demoKeys() string {
	var keys []string
	for _, g := range all.Games.Demonstrators() {
		keys = append(keys, cmp.Or(g.Terms().Key, legoKey))
	}
	return strings.Join(keys, ", ")
}

// otherDemo is nil for LEGO Universe, whose demo has options.
func otherDemo(key string) (game.Demonstrator, error) {
	if key == legoKey {
		return nil, nil
	}
	for _, g := range all.Games.Demonstrators() {
		if key != "" && g.Terms().Key == key {
			return g, nil
		}
	}
	return nil, fmt.Errorf("--game takes one of %s", demoKeys())
}

func writeCounted(g game.Demonstrator, out io.Writer) (records int, err error) {
	var file bytes.Buffer
	if err := g.WriteDemo(io.MultiWriter(out, &file)); err != nil {
		return 0, err
	}
	reader, err := bundle.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	for ; err == nil; records++ {
		if _, err = reader.Next(); errors.Is(err, io.EOF) {
			return records, nil
		}
	}
	return 0, err
}
