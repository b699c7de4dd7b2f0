package readcmd

import (
	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/game/lego/propertyjson"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
)

func propertyCommand() *cobra.Command {
	var in cli.Input
	command := &cobra.Command{
		Use:     "property BUNDLE",
		Short:   "Print each property's data, models and events, as JSON",
		Example: "  brickshark property capture.bundle --cdserver CDServer.sqlite",
		Args:    cli.Arguments(1),
		RunE: in.Run(func(command *cobra.Command, x *index.Index) error {
			if err := reading.RequireLego(x, "searched for properties"); err != nil {
				return err
			}
			properties := propertyjson.Of(x)
			warnOfMissingModels(command, x)
			if properties.NeedsDatabase() {
				command.PrintErrln("brickshark: without --cdserver only brick-built models have places and moves")
			}
			return cli.PrintJSON(command.OutOrStdout(), properties, "  ")
		}),
	}
	in.AddNameFlags(command)
	return command
}

func warnOfMissingModels(command *cobra.Command, x *index.Index) {
	for _, w := range reading.Of(x).Properties.Worlds {
		for _, sentence := range w.Missing(reading.Of(x).Tables().Components != nil) {
			command.PrintErrf("brickshark: world %d:%d: %s\n", w.ID.Zone, w.ID.Instance, sentence)
		}
	}
}
