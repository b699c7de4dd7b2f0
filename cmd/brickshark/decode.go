package main

import (
	"bufio"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"brickshark/decode/replica"
	"brickshark/viewer"
	"brickshark/viewer/index"
)

type decodeOptions struct {
	input
	fields, json bool
	limit        uint64
	filter       filterFlag
}

func decodeCommand() *cobra.Command {
	var o decodeOptions
	command := &cobra.Command{
		Use:   "decode BUNDLE",
		Short: "List a bundle's packets in time order",
		Long: "List a bundle's packets in time order. Passwords and keys are never printed.\n" +
			"The components of objects other than players and brick-built models need --cdserver.",
		Example: "  brickshark decode capture.bundle --limit 50\n" +
			"  brickshark decode capture.bundle --fields --cdserver CDServer.sqlite\n" +
			"  brickshark decode capture.bundle --fields --filter 'zone == 1000 and fields contains \"race me\"'\n" +
			"  brickshark decode capture.bundle --json | jq 'select(.status != \"exact\") | .name'",
		Args: arguments(1),
		RunE: o.run(o.print),
	}
	command.Flags().BoolVar(&o.fields, "fields", false, "add each packet's fields, as JSON")
	command.Flags().BoolVar(&o.json, "json", false, "print one JSON object a record, with its fields and status")
	command.Flags().Uint64Var(&o.limit, "limit", 0, "stop after `N` records (default: all)")
	o.filter.addTo(command, "print only the records that `FILTER` selects; see docs/filters.md")
	o.addDatabaseFlag(command)
	return command
}

var errLimit = errors.New("the limit is reached")

func (o *decodeOptions) print(command *cobra.Command, capture *viewer.Capture) error {
	out := bufio.NewWriterSize(command.OutOrStdout(), 64<<10)
	limited := command.Flags().Changed("limit")
	constructions, inexact := 0, 0
	matcher, printed := o.filter.on(command, index.Of(capture)), uint64(0)
	err := capture.Each(func(record *viewer.Record) error {
		if limited && printed >= o.limit {
			return errLimit
		}
		if matcher != nil && !matcher.MatchRead(record.Index, &record.Record) {
			return nil
		}
		printed++
		if o.json {
			line, _ := record.MarshalJSON()
			_, err := out.Write(append(line, '\n'))
			return err
		}
		err := o.printLine(out, record)
		if !record.IsGap() && !record.FromClient() && len(record.Data) > 0 && record.Data[0] == byte(replica.Construction) {
			if constructions++; record.Status() != viewer.Exact {
				inexact++
			}
		}
		return err
	})
	if err != nil && !errors.Is(err, errLimit) {
		return err
	}
	if o.database != "" && !o.json {
		fmt.Fprintf(out, "%d constructions, %d whose components didn't read exactly\n", constructions, inexact)
	}
	return out.Flush()
}

func (o *decodeOptions) printLine(out *bufio.Writer, record *viewer.Record) error {
	var from, to string
	if !record.IsGap() {
		from, to = record.Ends()
	}
	fmt.Fprintf(out, "%7d %10.3f %-12s %-18s %s", record.Index, record.Seconds(), from+">"+to, record.Source, record.Name())
	if o.fields {
		if fields := record.Fields(); fields != nil {
			fmt.Fprintf(out, " %s", fields)
		}
	}
	return out.WriteByte('\n')
}
