package writecmd

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/export/table"
	"brickshark/viewer/export/table/sqltable"
	"brickshark/viewer/game/all/importers"
	"brickshark/viewer/index"
	"brickshark/viewer/search"
)

type tableOptions struct {
	cli.Input
	filter cli.FilterFlag
	format string
	force  cli.ForceFlag
}

// tableFormats are by name or extension.
var tableFormats = map[string]string{
	"jsonl": "jsonl", "ndjson": "jsonl", "csv": "csv", "sqlite": "sqlite", "sqlite3": "sqlite", "db": "sqlite",
}

func tableCommand() *cobra.Command {
	var o tableOptions
	command := &cobra.Command{
		Use:   "table BUNDLE OUT",
		Short: "Write packets as JSON Lines, CSV or a SQLite database",
		Long: "Write packets as JSON Lines, CSV or a SQLite database, by OUT's extension. OUT may be - but for SQLite.\n" +
			"Passwords and keys are left out; names, chat and addresses are not.",
		Example: "  brickshark table capture.bundle chat.csv --filter 'service == \"CHAT\"'\n" +
			"  brickshark table capture.bundle capture.sqlite --cdserver CDServer.sqlite",
		Args: cli.Arguments(2),
		RunE: o.write,
	}
	o.filter.AddTo(command, "only the packets that `FILTER` selects")
	command.Flags().StringVar(&o.format, "format", "", "jsonl, csv or sqlite (default: by OUT's extension)")
	o.force.AddTo(command)
	o.AddDatabaseFlag(command)
	return command
}

func (o *tableOptions) write(command *cobra.Command, args []string) error {
	path, target := args[0], args[1]
	format := tableFormats[strings.ToLower(cmp.Or(o.format, strings.TrimPrefix(filepath.Ext(target), ".")))]
	if format == "" {
		return fmt.Errorf("%s: the format is not known; end the name in .jsonl, .csv or .sqlite, or give one of those as --format", target)
	}
	if format == "sqlite" && target == "-" {
		return cli.UsageError(command, fmt.Errorf("a %s database needs a file", format))
	}
	everything, _ := cli.ReadFilter("")
	if err := cli.RefuseStandardInput(path); err != nil {
		return err
	}
	if err := o.force.CheckOutput(target, path, o.Database); err != nil && target != "-" {
		return err
	}
	open, err := o.Opener(command)
	if err != nil {
		return err
	}
	return search.At(path).Use(importers.Converter(o.Keys()...), open, func(x *index.Index, notices []string) (err error) {
		cli.Warn(command, path, notices)
		o.filter.On(command, x)
		selection := table.Selection{Index: x, Filter: cmp.Or(o.filter.Parsed, everything)}
		if target == "-" {
			_, err := selection.Write(command.OutOrStdout(), format)
			return err
		}
		var count int
		err = cli.WriteFileWithProgress(command, target, func(out io.Writer, progress func(float64) error) (err error) {
			selection.Progress = progress
			if format == "sqlite" {
				count, err = sqltable.Write(out.(*os.File).Name(), filepath.Base(path), selection)
				err = cli.About(target, err) // SQLite names no file
			} else {
				count, err = selection.Write(out, format)
			}
			return err
		})
		if err == nil {
			fmt.Fprintf(command.OutOrStdout(), "%s: %d of %d records\n", target, count, x.Len())
		}
		return err
	})
}
