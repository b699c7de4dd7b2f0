package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/viewer/export/table"
	"brickshark/viewer/export/table/sqltable"
	"brickshark/viewer/index"
	"brickshark/viewer/search"
)

type tableOptions struct {
	input
	filter filterFlag
	format string
	force  forceFlag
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
		Args: arguments(2),
		RunE: o.write,
	}
	o.filter.addTo(command, "only the packets that `FILTER` selects")
	command.Flags().StringVar(&o.format, "format", "", "jsonl, csv or sqlite (default: by OUT's extension)")
	o.force.addTo(command)
	o.addDatabaseFlag(command)
	return command
}

func (o *tableOptions) write(command *cobra.Command, args []string) error {
	path, target := args[0], args[1]
	format := tableFormats[strings.ToLower(cmp.Or(o.format, strings.TrimPrefix(filepath.Ext(target), ".")))]
	if format == "" {
		return fmt.Errorf("%s: the format is not known; end the name in .jsonl, .csv or .sqlite, or give one of those as --format", target)
	}
	if format == "sqlite" && target == "-" {
		return usageError(command, fmt.Errorf("a %s database needs a file", format))
	}
	everything, _ := readFilter("")
	if err := refuseStandardInput(path); err != nil {
		return err
	}
	if err := o.force.checkOutput(target, path, o.database); err != nil && target != "-" {
		return err
	}
	open, err := o.opener(command)
	if err != nil {
		return err
	}
	return search.At(path).Use(open, func(x *index.Index, notices []string) (err error) {
		warn(command, path, notices)
		o.filter.on(command, x)
		selection := table.Selection{Index: x, Filter: cmp.Or(o.filter.parsed, everything)}
		if target == "-" {
			_, err := selection.Write(command.OutOrStdout(), format)
			return err
		}
		var count int
		var finish func()
		selection.Progress, finish = writingProgress(command)
		err = writeFile(target, func(out io.Writer) (err error) {
			if format == "sqlite" {
				count, err = sqltable.Write(out.(*os.File).Name(), filepath.Base(path), selection)
				err = about(target, err) // SQLite names no file
			} else {
				count, err = selection.Write(out, format)
			}
			return err
		})
		finish()
		if err == nil {
			fmt.Fprintf(command.OutOrStdout(), "%s: %d of %d records\n", target, count, x.Len())
		}
		return err
	})
}
