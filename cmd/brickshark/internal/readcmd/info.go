package readcmd

import (
	"bufio"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"brickshark/bundle/lego/stream"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer"
)

func infoCommand() *cobra.Command {
	var in cli.Input
	command := &cobra.Command{
		Use:     "info BUNDLE",
		Short:   "Print a bundle's metadata, and count its packets by name",
		Example: "  brickshark info capture.bundle",
		Args:    cli.Arguments(1),
		RunE:    in.RunOnViewer(printInfo),
	}
	in.AddKeysFlag(command)
	return command
}

func printInfo(command *cobra.Command, capture *viewer.Capture) error {
	metadata := capture.Metadata()
	setup, _ := metadata["setup"].(map[string]any)
	characters, _ := setup["characters"].([]any)
	for _, entry := range characters {
		if character, isObject := entry.(map[string]any); isObject {
			save, _ := character["xml"].(string)
			character["xml"] = fmt.Sprintf("%d bytes", len(save))
		}
	}
	state, _ := metadata[stream.EndStateKey].(map[string]any)
	tables, _ := state["tables"].(map[string]any)
	for name, table := range tables {
		rows, _ := table.([]any)
		tables[name] = fmt.Sprintf("%d rows", len(rows))
	}
	out := bufio.NewWriter(command.OutOrStdout())
	if err := cli.PrintJSON(out, metadata, "  "); err != nil {
		return err
	}
	fmt.Fprintf(out, "%d packets\n", capture.Len())
	counts := capture.Counts()
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(out, "  %d\t%s\n", counts[name], name)
	}
	return out.Flush()
}
