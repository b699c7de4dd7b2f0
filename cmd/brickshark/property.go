package main

import (
	"github.com/spf13/cobra"

	"brickshark/viewer"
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
			if err := index.Of(capture).RequireLego("searched for properties"); err != nil {
				return err
			}
			properties := capture.Properties()
			if properties.NeedsDatabase {
				command.PrintErrln("brickshark: without --cdserver only brick-built models are found")
			}
			return printJSON(command.OutOrStdout(), properties, "  ")
		}),
	}
	in.addNameFlags(command)
	return command
}
