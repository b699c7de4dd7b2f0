package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"brickshark/bundle"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
	"brickshark/viewer"
	"brickshark/viewer/filter"
	"brickshark/viewer/index"
	"brickshark/viewer/recordjson"
)

type decodeOptions struct {
	input
	fields, json, follow bool
	limit                uint64
	filter               filterFlag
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
		RunE: o.decode,
	}
	command.Flags().BoolVar(&o.fields, "fields", false, "add each packet's fields, as JSON")
	command.Flags().BoolVar(&o.json, "json", false, "print one JSON object a record, with its fields and status")
	command.Flags().BoolVarP(&o.follow, "follow", "f", false, "go on printing records as they are written, until Ctrl-C")
	command.Flags().Uint64Var(&o.limit, "limit", 0, "stop after `N` records (default: all)")
	o.filter.addTo(command, "print only the records that `FILTER` selects; see docs/filters.md")
	o.addDatabaseFlag(command)
	return command
}

var errLimit = errors.New("the limit is reached")

func (o *decodeOptions) decode(command *cobra.Command, args []string) error {
	if !command.Flags().Changed("limit") {
		o.limit = math.MaxUint64
	}
	l := &listing{decodeOptions: o, out: bufio.NewWriterSize(command.OutOrStdout(), 64<<10)}
	if !o.follow {
		return o.run(func(command *cobra.Command, capture *viewer.Capture) error {
			l.matcher = o.filter.on(command, index.Of(capture))
			return l.end(l.catchUp(command.Context(), index.Of(capture)))
		})(command, args)
	}
	capture, file, err := o.openQuietly(command, args[0])
	if err != nil {
		return err
	}
	defer file.Close()
	x := index.Of(capture)
	l.matcher = o.filter.on(command, x)
	return l.end(follow(command, args[0], file, x, func(ctx context.Context) error { return l.catchUp(ctx, x) }))
}

// listing is the output of decode so far.
type listing struct {
	*decodeOptions
	out                    *bufio.Writer
	matcher                *filter.Matcher
	next                   int
	printed                uint64
	constructions, inexact int
}

// catchUp prints the records that the index has gained.
func (l *listing) catchUp(ctx context.Context, x *index.Index) error {
	err := x.Each(l.next, x.Len(), func(i int, record *bundle.Record) error {
		if l.printed >= l.limit {
			return errLimit
		}
		if l.next = i + 1; l.matcher != nil && !l.matcher.MatchRead(i, record) {
			return ctx.Err()
		}
		l.printed++
		_, err := l.out.Write(append(l.appendLine(l.out.AvailableBuffer(), x, i, record), '\n'))
		if l.tallies() && !record.IsGap() && !record.FromClient() && len(record.Data) > 0 && record.Data[0] == byte(replica.Construction) {
			l.constructions++
			if _, status := x.Decode(i, record); status != wire.Exact {
				l.inexact++
			}
		}
		return cmp.Or(err, ctx.Err())
	})
	if err == nil && l.printed >= l.limit {
		err = errLimit
	}
	return cmp.Or(err, l.out.Flush())
}

func (o *decodeOptions) tallies() bool { return o.database != "" && !o.json }

func (l *listing) end(err error) error {
	if err != nil && !errors.Is(err, errLimit) {
		return err
	}
	if l.tallies() {
		fmt.Fprintf(l.out, "%d constructions, %d whose components didn't read exactly\n", l.constructions, l.inexact)
	}
	return l.out.Flush()
}

func (o *decodeOptions) appendLine(line []byte, x *index.Index, i int, record *bundle.Record) []byte {
	if o.json {
		return recordjson.Of(x, i, record).AppendJSON(line)
	}
	var from, to string
	if !record.IsGap() {
		from, to = record.Ends()
	}
	line = fmt.Appendf(line, "%7d %10.3f %-12s %-18s %s", i, x.Seconds(record.Time), from+">"+to, record.Source, index.RecordName(record))
	if o.fields {
		line = appendFields(line, x, i, record)
	}
	return line
}

// appendFields adds a space and a packet's fields, if it has any.
func appendFields(line []byte, x *index.Index, i int, record *bundle.Record) []byte {
	if !record.IsGap() {
		if description := x.Describe(i, record); description.Status != wire.Unknown {
			return description.Root.AppendJSON(append(line, ' '))
		}
	}
	return line
}
