package writecmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/bundle"
	"brickshark/bundle/scrub"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/all/importers"
	"brickshark/viewer/index"
)

type exportOptions struct {
	cli.Input
	excerpt.Options
	from, to  cli.OffsetFlag
	character string
	serverDB  string
	filter    cli.FilterFlag
	json      bool
	force     cli.ForceFlag

	alwaysAnonymises bool
}

func (o *exportOptions) command(command *cobra.Command) *cobra.Command {
	command.Args = cli.Arguments(2)
	command.RunE = func(command *cobra.Command, args []string) error {
		if o.KeepCommands && !o.Anonymise {
			return cli.UsageError(command, errors.New("--keep-commands goes with --anonymise; without that, commands stay anyway"))
		}
		// An empty name, as from a script's unset variable, must not mean everyone.
		if command.Flags().Changed("character") && strings.TrimSpace(o.character) == "" {
			return errors.New("--character needs a name")
		}
		// The rest is checked once the input is known.
		if err := o.force.CheckBundleOutput(args[1], isPortable, args[0], o.Database, o.serverDB); err != nil {
			return err
		}
		return o.Run(func(command *cobra.Command, x *index.Index) error {
			return o.export(command, x, args[1])
		})(command, args)
	}
	command.Flags().BoolVar(&o.KeepCommands, "keep-commands", false, "when anonymising, keep slash commands, for replays that need them")
	command.Flags().BoolVar(&o.json, "json", false, "print the summary as JSON")
	o.force.AddTo(command)
	o.AddDatabaseFlag(command)
	return command
}

func anonymiseCommand() *cobra.Command {
	o := exportOptions{Options: excerpt.Options{Anonymise: true}, alwaysAnonymises: true}
	return o.command(&cobra.Command{
		Use:     "anonymise IN OUT",
		Aliases: []string{"anonymize"},
		Short:   "Write a bundle without names, typed text, addresses or real character IDs",
		Long: "Write a bundle without secrets, accounts, names, typed text, addresses or real character IDs.\n" +
			"Whatever does not decode is cut. Give --cdserver, or that includes all objects but players and brick-built models.",
		Example: "  brickshark anonymise capture.bundle shared.bundle --cdserver CDServer.sqlite",
	})
}

func exportCommand() *cobra.Command {
	var o exportOptions
	command := o.command(&cobra.Command{
		Use:   "export IN OUT",
		Short: "Write a portable bundle, or a part of one",
		Long: "Write a bundle that another server can replay: no secrets, account names or peers, and placeholders for the\n" +
			"captured characters. Names and chat stay, unless you add --anonymise.\n" +
			"A part carries the earlier constructions and state that it needs.\n" +
			"If OUT ends in .erpl, a capture of Minecraft is written in EchoReplay's format, which is experimental.",
		Example: "  brickshark export capture.bundle portable.bundle\n" +
			"  brickshark export capture.bundle part.bundle --from 1:30 --to 2:00 --character Bexley --anonymise --cdserver CDServer.sqlite",
	})
	command.Flags().BoolVar(&o.Anonymise, "anonymise", false, "also do what the anonymise command does")
	command.Flags().BoolVar(&o.Anonymise, "anonymize", false, "")
	command.Flags().Lookup("anonymize").Hidden = true
	command.Flags().Var(&o.from, "from", "start this long after the first record, such as 90, 1:30 or 1m30s")
	command.Flags().Var(&o.to, "to", "end this long after the first record")
	command.Flags().StringVar(&o.character, "character", "", "keep only the connections of the character with this `NAME` or ID")
	command.Flags().StringVar(&o.serverDB, "server-db", "", "carry the saves that the capture lacks from a server's SQLite `FILE`, which is only read")
	o.filter.AddTo(command, "keep only the records that `FILTER` selects, and the earlier ones that they need")
	return command
}

func (o *exportOptions) export(command *cobra.Command, x *index.Index, path string) error {
	if err := o.checkOverwrite(path, x); err != nil {
		return err
	}
	choice, err := o.choice(x)
	if err != nil {
		return err
	}
	if matcher := o.filter.On(command, x); matcher != nil {
		if err := matcher.Select(0, x.Len(), func(i int) { choice.Records = append(choice.Records, i) }); err != nil {
			return err
		}
		if choice.Records == nil {
			return errors.New("no packet matches the filter")
		}
	}
	if err := o.takeSaves(command, x); err != nil {
		return err
	}
	var summary struct {
		scrub.Summary
		FormatNotes []string `json:"formatNotes,omitempty"`
	}
	writeBundle := func(out io.Writer) (err error) {
		summary.Summary, err = excerpt.Export(out, x, choice, o.Options)
		return err
	}
	err = cli.WriteFileWithProgress(command, path, func(out io.Writer, progress func(float64) error) (err error) {
		o.Progress = progress
		exporter := importers.Converter().ExporterFor(path)
		if exporter == nil {
			return writeBundle(out)
		}
		summary.FormatNotes, err = writeGameFile(out, exporter, x, writeBundle)
		return err
	})
	if err != nil {
		return err
	}
	if o.json {
		return cli.PrintJSON(command.OutOrStdout(), summary, "  ")
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "Wrote %s.\n%s\n", path, strings.Join(append(summary.Sentences(), summary.FormatNotes...), "\n"))
	return err
}

// takeSaves gives the export the saves that a replay with the server's database would start from.
func (o *exportOptions) takeSaves(command *cobra.Command, x *index.Index) error {
	if o.serverDB == "" {
		return nil
	}
	script, err := replay.NewScript(x)
	if err = cmp.Or(cli.RefuseStandardInput(o.serverDB), err); err != nil {
		return fmt.Errorf("--server-db is for replays: %w", err)
	}
	if err := script.UseServerDatabase(o.serverDB); err != nil {
		return err
	}
	cli.Warn(command, o.serverDB, script.DatabaseNotes())
	o.Metadata = bundle.Metadata{"setup": map[string]any{"characters": script.Setup()}}
	return nil
}

func (o *exportOptions) choice(x *index.Index) (choice excerpt.Choice, err error) {
	if o.from.Given || o.to.Given {
		choice.From, choice.To = x.Start()+o.from.Microseconds(), x.End()
		if o.to.Given {
			choice.To = x.Start() + o.to.Microseconds()
		}
		if choice.From > x.End() {
			return choice, fmt.Errorf("--from is after the capture's end, at %.3f seconds", x.Seconds(x.End()))
		}
		if choice.From > choice.To {
			return choice, errors.New("--from is after --to")
		}
	}
	if o.character != "" {
		choice.Character, err = findCharacter(x, strings.TrimSpace(o.character))
	}
	return choice, err
}

func findCharacter(x *index.Index, wanted string) (int64, error) {
	var known []string
	var found []int64
	for _, player := range x.Scene().Players {
		if !player.Captured || player.Character == 0 {
			continue
		}
		known = append(known, fmt.Sprintf("%q (%d)", player.Name, player.Character))
		if strings.EqualFold(player.Name, wanted) || strconv.FormatInt(player.Character, 10) == wanted {
			found = append(found, player.Character)
		}
	}
	if len(found) != 1 {
		return 0, fmt.Errorf("%d captured characters go by %q; the capture has: %s", len(found), wanted, strings.Join(known, ", "))
	}
	return found[0], nil
}
