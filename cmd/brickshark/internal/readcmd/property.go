package readcmd

import (
	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/serverdb"
	"brickshark/viewer/game/lego/propertyjson"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
)

func propertyCommand() *cobra.Command {
	in := cli.Input{RosterOnly: true}
	var serverDatabase string
	command := &cobra.Command{
		Use:   "property BUNDLE",
		Short: "Print each property's data, models and events, as JSON",
		Example: "  brickshark property capture.bundle --cdserver CDServer.sqlite\n" +
			"  brickshark property capture.bundle --cdserver CDServer.sqlite --server-db dlu.sqlite",
		Args:   cli.Arguments(1),
		PreRun: cli.SaveMemory,
		RunE: in.Run(func(command *cobra.Command, x *index.Index) error {
			if err := reading.RequireLego(x, "searched for properties"); err != nil {
				return err
			}
			properties := propertyjson.Of(x)
			if serverDatabase != "" {
				saved, err := readServerDatabase(serverDatabase)
				if err != nil {
					return err
				}
				properties = properties.WithSaved(saved)
				cli.Warn(command, serverDatabase, append(saved.Notices, properties.NotSaved()...))
			}
			warnOfMissingModels(command, x)
			if properties.NeedsDatabase() {
				command.PrintErrln("brickshark: without --cdserver only brick-built models have places and moves")
			}
			return properties.Write(cli.JSONWriter(command.OutOrStdout()), "  ")
		}),
	}
	in.AddNameFlags(command)
	command.Flags().StringVar(&serverDatabase, "server-db", "", "the server's own SQLite database `FILE`, to add each property as it is saved")
	return command
}

func readServerDatabase(path string) (*serverdb.Saved, error) {
	if err := cli.RefuseStandardInput(path); err != nil {
		return nil, err
	}
	return load.ServerDatabase(path)
}

func warnOfMissingModels(command *cobra.Command, x *index.Index) {
	for _, w := range reading.Of(x).Properties.Worlds {
		for _, sentence := range w.Missing(reading.Of(x).Tables().Components != nil) {
			command.PrintErrf("brickshark: world %d:%d: %s\n", w.ID.Zone, w.ID.Instance, sentence)
		}
	}
}
