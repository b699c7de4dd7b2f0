package readcmd

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/game/lego/gamefile"
)

func fileCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "file FILE",
		Short: "Say what a game file is and holds",
		Long: "Say what a file of the game's client or server is and holds: a mesh, texture, brick model, navmesh, zone, pack\n" +
			"or database. It goes by the content, not by the name.",
		Example: "  brickshark file res/BrickModels/ndmade/rhino.nif\n  brickshark file navmeshes/1200.bin --json",
		Args:    cli.Arguments(1),
		RunE: func(command *cobra.Command, args []string) error {
			facts, err := describeFile(args[0])
			if err != nil {
				return err
			}
			if asJSON {
				return cli.PrintJSON(command.OutOrStdout(), facts, "")
			}
			return printFacts(command.OutOrStdout(), facts)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return command
}

func describeFile(path string) (gamefile.Facts, error) {
	info, err := os.Stat(path) // before opening, which for a pipe would wait
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s: it is a folder, not a file", path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: it is a pipe or a device, not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	facts, err := gamefile.Describe(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return facts, nil
}

// printFacts gives each a line, with text as it is and all else as JSON.
func printFacts(to io.Writer, facts gamefile.Facts) error {
	out := bufio.NewWriter(to)
	for _, fact := range facts {
		fmt.Fprintf(out, "%-21s", fact.Key)
		if text, isText := fact.Value.(string); isText {
			fmt.Fprintln(out, cli.Printable(text))
		} else if err := cli.PrintJSON(out, fact.Value, ""); err != nil {
			return err
		}
	}
	return out.Flush()
}
