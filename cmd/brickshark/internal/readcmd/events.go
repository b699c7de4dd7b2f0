package readcmd

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/events"
	"brickshark/viewer/game"
)

func eventsCommand() *cobra.Command {
	var in cli.Input
	var asJSON bool
	var force cli.ForceFlag
	var search, report string
	command := &cobra.Command{
		Use:     "events BUNDLE",
		Short:   "Tell what happened in plain words: logins, chat, missions, purchases, deaths, properties",
		Example: "  brickshark events capture.bundle --search 'chat or whisper'\n  brickshark events capture.bundle --report report.txt",
		Args:    cli.Arguments(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := force.CheckOutput(report, args[0], in.Database, in.Locale); err != nil {
				return err
			}
			x, file, err := in.Open(command, args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			all, err := events.Find(x)
			if err != nil {
				return err
			}
			found := events.Search(all, search)
			if report != "" {
				hash := sha256.New()
				if _, err := io.Copy(hash, file.Stored()); err != nil {
					return err
				}
				source := events.Source{Name: filepath.Base(args[0]), SHA256: hash.Sum(nil), Search: search, Notices: file.Notices}
				err := cli.WriteFile(report, func(out io.Writer) error { return events.WriteReport(out, x, source, found) })
				if err != nil || !asJSON {
					return err
				}
			}
			return printEvents(command.OutOrStdout(), found, asJSON)
		},
	}
	command.Flags().StringVar(&search, "search", "", "keep the events that have every word of this `TEXT`; \"or\" parts alternatives")
	command.Flags().BoolVar(&asJSON, "json", false, "print the events as JSON")
	command.Flags().StringVar(&report, "report", "", "write a moderator's report to this `FILE`, with UTC times and the file's SHA-256")
	force.AddTo(command)
	in.AddNameFlags(command)
	return command
}

func printEvents(to io.Writer, found []game.Event, asJSON bool) error {
	if asJSON {
		return cli.PrintJSON(to, map[string]any{"events": found}, "  ")
	}
	out := bufio.NewWriter(to)
	for _, event := range found {
		fmt.Fprintln(out, events.Line(event))
	}
	return out.Flush()
}
