package readcmd

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer"
)

func worldsCommand() *cobra.Command {
	var in cli.Input
	command := &cobra.Command{
		Use:     "worlds BUNDLE",
		Short:   "Print the worlds that each character visited, as JSON",
		Example: "  brickshark worlds capture.bundle --cdserver CDServer.sqlite",
		Args:    cli.Arguments(1),
		RunE: in.RunOnViewer(func(command *cobra.Command, capture *viewer.Capture) error {
			return cli.PrintJSON(command.OutOrStdout(), map[string]any{"worlds": capture.Visits()}, "  ")
		}),
	}
	in.AddNameFlags(command)
	return command
}

func positionsCommand() *cobra.Command {
	var in cli.Input
	zone := zoneFlag(viewer.LowestZone)
	command := &cobra.Command{
		Use:     "positions BUNDLE",
		Short:   "Print every position that the players sent, as JSON",
		Example: "  brickshark positions capture.bundle --zone 1100\n  brickshark positions capture.bundle --zone all",
		Args:    cli.Arguments(1),
		RunE: in.RunOnViewer(func(command *cobra.Command, capture *viewer.Capture) error {
			return cli.PrintJSON(command.OutOrStdout(), capture.Positions(int(zone)), "")
		}),
	}
	command.Flags().Var(&zone, "zone", "a zone's ID, or all (default: the lowest ID with movement)")
	in.AddNameFlags(command)
	return command
}

type zoneFlag int

func (z *zoneFlag) String() string { return "" }

func (z *zoneFlag) Type() string { return "N|all" }

func (z *zoneFlag) Set(text string) error {
	if strings.EqualFold(text, "all") {
		*z = viewer.AllZones
		return nil
	}
	id, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return fmt.Errorf("a zone is a number from 0 to 65535, or all")
	}
	*z = zoneFlag(id)
	return nil
}
