package readcmd

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/events"
	"brickshark/viewer/game"
)

type eventsOptions struct {
	cli.Input
	json, unfold bool
	force        cli.ForceFlag
	report       string
	kinds        []string
	query        events.Query
}

func eventsCommand() *cobra.Command {
	var o eventsOptions
	command := &cobra.Command{
		Use:   "events BUNDLE",
		Short: "Tell what happened in plain words: logins, chat, missions, loot, fights, deaths, properties",
		Example: "  brickshark events capture.bundle --search 'chat or whisper'\n" +
			"  brickshark events capture.bundle --kind loot,coins --player Bexley --unfold\n" +
			"  brickshark events capture.bundle --report report.txt",
		Args: cli.Arguments(1),
		RunE: o.tell,
	}
	flags := command.Flags()
	flags.StringVar(&o.query.Search, "search", "", "keep the events that have every word of this `TEXT`; \"or\" parts alternatives")
	flags.StringSliceVar(&o.kinds, "kind", nil, "keep the events of these `KINDS`, with commas: "+events.JoinKinds(game.Topics))
	flags.StringArrayVar(&o.query.Players, "player", nil, "keep the events in which the character of this `NAME` took part; may be repeated")
	flags.BoolVar(&o.unfold, "unfold", false, "give each event of a burst its own line, as a search, JSON and a report always do")
	flags.BoolVar(&o.json, "json", false, "print the events as JSON")
	flags.StringVar(&o.report, "report", "", "write a moderator's report to this `FILE`, with UTC times and the file's SHA-256")
	o.force.AddTo(command)
	o.AddNameFlags(command)
	return command
}

func (o *eventsOptions) tell(command *cobra.Command, args []string) (err error) {
	if o.query.Kinds, err = events.ParseKinds(o.kinds); err != nil {
		return err
	}
	if err := o.force.CheckOutput(o.report, args[0], o.Database, o.Locale); err != nil {
		return err
	}
	x, file, err := o.Open(command, args[0])
	if err != nil {
		return err
	}
	defer file.Close()
	story, err := events.Tell(x)
	if err != nil {
		return err
	}
	cli.Warn(command, args[0], slices.Concat(o.advice(story.Lacks), absentPlayers(story.Events, o.query.Players)))
	found := events.Narrow(story.Events, o.query)
	if o.report != "" {
		hash := sha256.New()
		if _, err := io.Copy(hash, file.Stored()); err != nil {
			return err
		}
		source := events.Source{Name: filepath.Base(args[0]), SHA256: hash.Sum(nil), Query: o.query, Notices: slices.Concat(file.Notices, story.Lacks)}
		err := cli.WriteFile(o.report, func(out io.Writer) error { return events.WriteReport(out, x, source, found) })
		if err != nil || !o.json {
			return err
		}
	}
	return o.print(command.OutOrStdout(), found)
}

// advice adds the flags that would supply what is lacking.
func (o *eventsOptions) advice(lacks []string) []string {
	if len(lacks) == 0 || o.Database != "" && o.Locale != "" {
		return lacks
	}
	return []string{strings.Join(lacks, " ") + " See --cdserver and --locale."}
}

func absentPlayers(all []game.Event, wanted []string) (notices []string) {
	for _, name := range wanted {
		if len(events.Narrow(all, events.Query{Players: []string{name}})) == 0 {
			notices = append(notices, fmt.Sprintf("No event is of a character called %q.", name))
		}
	}
	return notices
}

func (o *eventsOptions) print(to io.Writer, found []game.Event) error {
	if o.json {
		return cli.PrintJSON(to, map[string]any{"events": found}, "  ")
	}
	entries := events.Entries(found, o.query)
	if o.unfold {
		entries = events.Unfolded(found)
	}
	out := bufio.NewWriter(to)
	for _, entry := range entries {
		if entry.Folded != nil {
			entry.Text += " (see --unfold)"
		}
		fmt.Fprintln(out, events.Line(entry.Event))
	}
	return out.Flush()
}
