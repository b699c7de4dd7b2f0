package readcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/recordjson"
	"brickshark/viewer/summary"
)

type decodeOptions struct {
	cli.Input
	rowFlags
	json, follow bool
	limit        uint64
	filter       cli.FilterFlag
}

func decodeCommand() *cobra.Command {
	var o decodeOptions
	command := &cobra.Command{
		Use:   "decode BUNDLE",
		Short: "List a bundle's packets in time order",
		Long: "List a bundle's packets in time order, each with the object that it is about. Passwords and keys are never printed.\n" +
			"The components of objects other than players and brick-built models need --cdserver.",
		Example: "  brickshark decode capture.bundle --limit 50\n" +
			"  brickshark decode capture.bundle --summary --cdserver CDServer.sqlite --locale locale.xml\n" +
			"  brickshark decode capture.bundle --fields --cdserver CDServer.sqlite\n" +
			"  brickshark decode capture.bundle --fields --filter 'zone == 1000 and fields contains \"race me\"'\n" +
			"  brickshark decode capture.bundle --json | jq 'select(.status != \"exact\") | .name'",
		Args: cli.Arguments(1),
		RunE: o.decode,
	}
	command.Flags().BoolVar(&o.fields, "fields", false, "add each packet's fields, as JSON")
	command.Flags().BoolVar(&o.json, "json", false, "print one JSON object a record, with its fields and status")
	command.Flags().BoolVarP(&o.follow, "follow", "f", false, "go on printing records as they are written, until Ctrl-C")
	command.Flags().Uint64Var(&o.limit, "limit", 0, "stop after `N` records (default: all)")
	o.filter.AddTo(command, "print only the records that `FILTER` selects; see docs/filters.md")
	o.addSummaryFlag(command)
	o.AddNameFlags(command)
	return command
}

var errLimit = errors.New("the limit is reached")

func (o *decodeOptions) decode(command *cobra.Command, args []string) error {
	if !command.Flags().Changed("limit") {
		o.limit = math.MaxUint64
	}
	l := &listing{decodeOptions: o, out: command.OutOrStdout()}
	if !o.follow {
		return o.Run(func(command *cobra.Command, x *index.Index) error {
			o.filter.On(command, x)
			return l.end(l.catchUp(command.Context(), x))
		})(command, args)
	}
	next, err := l.followFile(command, newestOf(args[0]))
	for next != "" {
		command.PrintErrln("brickshark: the capture goes on in", next)
		next, err = l.followFile(command, next)
	}
	return l.end(err)
}

func (l *listing) followFile(command *cobra.Command, path string) (next string, err error) {
	x, file, err := l.OpenQuietly(command, path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	l.filter.On(command, x)
	l.next = 0
	return follow(command, path, file, x, func(ctx context.Context) error { return l.catchUp(ctx, x) })
}

// listing is the output of decode so far.
type listing struct {
	*decodeOptions
	out                    io.Writer
	next                   int
	printed                uint64
	constructions, inexact int
}

// catchUp prints the records that the index has gained.
func (l *listing) catchUp(ctx context.Context, x *index.Index) error {
	if l.limit == 0 {
		return errLimit
	}
	from := l.next
	l.next = x.Len()
	return x.Spread(from, index.Cores(), func(own *index.Index) func(*index.Share) error {
		w := &lister{listing: l, x: own, summaries: summary.New(own)}
		if l.filter.Parsed != nil {
			w.matcher = l.filter.Parsed.On(own)
		}
		return func(share *index.Share) error { return cmp.Or(ctx.Err(), w.list(share)) }
	})
}

// lister is one goroutine's part in a listing.
type lister struct {
	*listing
	x         *index.Index
	summaries *summary.Writer
	objects   recordjson.Writer
	matcher   *filter.Matcher
	lines     lineBuffer
	built     []construction // among the lines
}

type construction struct {
	line  int
	exact bool
}

func (w *lister) list(share *index.Share) error {
	each := w.x.Each
	if w.matcher != nil {
		each = w.matcher.Each
	}
	err := each(share.From, share.To, func(i int, record *bundle.Record) error {
		if w.tallies() && reading.IsLego(w.x) && !record.IsGap() && !record.FromClient() && len(record.Data) > 0 && record.Data[0] == byte(replica.Construction) {
			_, status := w.x.Decode(i, record)
			w.built = append(w.built, construction{len(w.lines.ends), status == wire.Exact})
		}
		w.lines.add(w.appendLine(w.lines.text, i, record))
		if w.lines.full() {
			return w.print(share)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return w.print(share)
}

func (w *lister) print(share *index.Share) error {
	if err := share.Await(); err != nil {
		return err
	}
	n := int(min(uint64(len(w.lines.ends)), w.limit-w.printed))
	for _, c := range w.built {
		if c.line < n {
			w.constructions++
			if !c.exact {
				w.inexact++
			}
		}
	}
	w.built, w.printed = w.built[:0], w.printed+uint64(n)
	if err := w.lines.write(w.out, n); err != nil || w.printed < w.limit {
		return err
	}
	return errLimit
}

func (o *decodeOptions) tallies() bool { return o.Database != "" && !o.json }

func (l *listing) end(err error) error {
	if err != nil && !errors.Is(err, errLimit) {
		return err
	}
	if !l.tallies() {
		return nil
	}
	_, err = fmt.Fprintf(l.out, "%d constructions, %d whose components didn't read exactly\n", l.constructions, l.inexact)
	return err
}

func (w *lister) appendLine(line []byte, i int, record *bundle.Record) []byte {
	x := w.x
	if w.json {
		return w.objects.Append(line, x, i, record, nil)
	}
	var from, to string
	if !record.IsGap() {
		from, to = record.Ends()
	}
	line = fmt.Appendf(line, "%7d %10.3f %-12s %-18s %s", i, x.Seconds(record.Time), from+">"+to, record.Source, x.RecordName(i, record))
	return w.appendAbout(line, x, w.summaries, i, record)
}
