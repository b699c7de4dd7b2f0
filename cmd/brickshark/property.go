package main

import (
	"github.com/spf13/cobra"

	"brickshark/viewer"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
)

func propertyCommand() *cobra.Command {
	var in input
	command := &cobra.Command{
		Use:     "property BUNDLE",
		Short:   "Print each property's data, models and events, as JSON",
		Example: "  brickshark property capture.bundle --cdserver CDServer.sqlite",
		Args:    arguments(1),
		RunE: in.run(func(command *cobra.Command, capture *viewer.Capture) error {
			if err := reading.RequireLego(index.Of(capture), "searched for properties"); err != nil {
				return err
			}
			properties := capture.Properties()
			warnOfMissingModels(command, index.Of(capture))
			if properties.NeedsDatabase {
				command.PrintErrln("brickshark: without --cdserver only brick-built models have places and moves")
			}
			return printJSON(command.OutOrStdout(), properties, "  ")
		}),
	}
	in.addNameFlags(command)
	return command
}

func warnOfMissingModels(command *cobra.Command, x *index.Index) {
	for _, w := range reading.Of(x).Properties.Worlds {
		for _, sentence := range w.Missing(reading.Of(x).Tables().Components != nil) {
			command.PrintErrf("brickshark: world %d:%d: %s\n", w.ID.Zone, w.ID.Instance, sentence)
		}
	}
}
