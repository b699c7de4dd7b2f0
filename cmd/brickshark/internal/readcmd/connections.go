package readcmd

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/events"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

func connectionsCommand() *cobra.Command {
	var in cli.Input
	var asJSON bool
	command := &cobra.Command{
		Use:     "connections BUNDLE",
		Short:   "Show each connection's states and timings, where it led, and why it got no further",
		Example: "  brickshark connections capture.bundle",
		Args:    cli.Arguments(1),
		RunE: in.Run(func(command *cobra.Command, x *index.Index) error {
			checked, err := checkCapture(command, x, false)
			if err != nil {
				return err
			}
			if asJSON {
				return cli.PrintJSON(command.OutOrStdout(), map[string]any{"connections": checked.Connections, "players": checked.Routes}, "  ")
			}
			out := bufio.NewWriter(command.OutOrStdout())
			for _, connection := range checked.Connections {
				printConnection(out, connection)
			}
			for _, route := range checked.Routes {
				printRoute(out, route)
			}
			return out.Flush()
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the connections as JSON")
	in.AddNameFlags(command)
	return command
}

func printRoute(out io.Writer, route *game.Route) {
	if len(route.Connections) < 2 {
		return
	}
	fmt.Fprintf(out, "\n%s:\n", events.OneLine(route.Who))
	for _, line := range route.Story {
		fmt.Fprintln(out, " ", events.OneLine(line))
	}
}

func printConnection(out io.Writer, c *game.Connection) {
	fmt.Fprintln(out, events.OneLine(fmt.Sprintf("%d. %s, %s. %s", c.Number, c.Who, c.Server, c.Outcome)))
	for i, step := range c.Steps {
		way, state := "<-", string(step.State)
		if step.FromClient {
			way = "->"
		}
		if step.Inferred {
			state += " (inferred)"
		}
		if said := cmp.Or(step.Remark, step.Meaning); said != "" {
			state += ": " + events.OneLine(said)
		}
		took := step.Seconds - c.Steps[max(i-1, 0)].Seconds
		fmt.Fprintf(out, "%7d %10.3f %+9.3f %s %-29s %s\n", step.Index, step.Seconds, took, way, step.Packet, state)
	}
}
