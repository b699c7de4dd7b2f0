package readcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all/importers"
	"brickshark/viewer/index"
	"brickshark/viewer/recordjson"
	"brickshark/viewer/search"
	"brickshark/viewer/summary"
)

// trouble gives an error the exit status 2, as grep does. No hit is 1.
func trouble(err error) error { return cli.Exit(2, err) }

type searchOptions struct {
	cli.Input
	rowFlags
	after, before, both, jobs uint16
	json, names, count        bool
	answers                   bool
	within                    time.Duration

	around search.Around
	filter *filter.Filter
	cores  int // for each capture
}

func searchCommand() *cobra.Command {
	var o searchOptions
	command := &cobra.Command{
		Use:   "search FILTER PATH...",
		Short: "Find packets in many captures",
		Long: "Find packets in bundles, pcaps, replay files and zips of live traffic, and in folders of them at any depth.\n" +
			"A line starts PATH:INDEX for a hit, which `brickshark packet` takes, and PATH-INDEX for a packet around one.\n" +
			"The exit status is 0 with a hit, 1 without, and 2 if anything could not be read.",
		Example: "  brickshark search 'name contains \"MISSION\"' captures -A 3 --fields\n" +
			"  brickshark search 'name contains \"BUY_FROM_VENDOR\"' captures --answers\n" +
			"  brickshark search 'fields.lot == 6010' captures -l --cdserver CDServer.sqlite",
		Args: func(command *cobra.Command, args []string) error {
			return trouble(cli.Explained(cobra.MinimumNArgs(2))(command, args))
		},
		RunE: o.search,
	}
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		if strings.HasPrefix(err.Error(), "unknown shorthand flag") {
			err = fmt.Errorf("%w; a filter that starts with - goes after --, or write 'not chat' for '-chat'", err)
		}
		return trouble(cli.UsageError(command, err))
	})
	flags := command.Flags()
	flags.Uint16VarP(&o.after, "after", "A", 0, "also show `N` packets after each hit, on its connection")
	flags.Uint16VarP(&o.before, "before", "B", 0, "also show `N` packets before each hit")
	flags.Uint16VarP(&o.both, "context", "C", 0, "also show `N` packets before and after")
	flags.BoolVar(&o.around.AnyConnection, "any-connection", false, "take those packets from all connections")
	flags.BoolVar(&o.fields, "fields", false, "add each packet's fields, as JSON")
	flags.BoolVar(&o.json, "json", false, "print JSON Lines: those of decode, with file, connection and hit")
	flags.BoolVarP(&o.names, "files-with-matches", "l", false, "print only the captures that have a hit")
	flags.BoolVarP(&o.count, "count", "c", false, "print only the number of hits in each capture")
	flags.BoolVar(&o.answers, "answers", false, "print one table of what the server sent after the hits")
	flags.DurationVar(&o.within, "within", time.Second, "with --answers, look this `TIME` ahead; -A counts packets instead")
	flags.Uint16VarP(&o.jobs, "jobs", "j", 0, "read `N` captures, or parts of one, at a time (default: one a processor, up to 8)")
	o.addSummaryFlag(command)
	o.AddNameFlags(command)
	return command
}

func (o *searchOptions) search(command *cobra.Command, args []string) (err error) {
	o.filter, err = cli.ReadFilter(args[0])
	if err != nil {
		return trouble(err)
	}
	if err := cli.RefuseStandardInput(args[1:]...); err != nil {
		return trouble(err)
	}
	open, err := o.Opener(command)
	if err != nil {
		return trouble(err)
	}
	reach := func(flag string, own uint16) int {
		if command.Flags().Changed(flag) {
			return int(own)
		}
		return int(o.both)
	}
	o.around.Before, o.around.After = reach("before", o.before), reach("after", o.after)
	window, err := o.answerWindow(command)
	if err != nil {
		return trouble(cli.UsageError(command, err))
	}
	sources, jobs := search.Find(args[1:]), cmp.Or(int(o.jobs), index.Cores())
	o.cores = max(1, min(jobs, index.Cores())/len(sources))
	hits, notices := make([]int, len(sources)), make([][]string, len(sources))
	total, failed, answers := 0, 0, make([]*search.Answers, len(sources))
	hinted := make([][]*filter.SyntaxError, len(sources)) // nil for a capture that was not read
	err = search.InOrder(command.OutOrStdout(), len(sources), jobs, func(n int, out io.Writer) error {
		return sources[n].Use(importers.Converter(o.Keys()...), open, func(x *index.Index, wrong []string) (err error) {
			notices[n], hinted[n] = wrong, append([]*filter.SyntaxError{}, o.filter.On(x).Hints()...)
			if !o.answers {
				hits[n], err = o.print(out, sources[n].Path, x)
				return err
			}
			roles, count, err := search.Roles(x, o.filter, search.Around{}, o.cores)
			hits[n], answers[n] = count, search.Summarise(sources[n].Path, x, roles, window)
			return err
		})
	}, func(n int, err error) {
		total += hits[n]
		if err != nil {
			failed++
			if failure, is := errors.AsType[*fs.PathError](err); is && failure.Path == sources[n].Path {
				err = failure.Err
			}
			notices[n] = append(notices[n], strings.Split(err.Error(), "\n")...)
		}
		cli.Warn(command, cli.Printable(sources[n].Path), notices[n])
	})
	if err == nil && o.answers {
		err = o.printAnswers(command.OutOrStdout(), answers, window)
	}
	cli.PrintHints(command, append(sharedHints(hinted), o.filter.LateHints()...))
	switch {
	case err != nil:
		return trouble(err)
	case failed > 0:
		return trouble(fmt.Errorf("%d of %d captures could not be read in full", failed, len(sources)))
	case total == 0:
		return fmt.Errorf("no packet matches in %d capture(s)", len(sources))
	}
	return nil
}

// sharedHints gives each hint once. A word that one capture lacks is no slip if another has it.
func sharedHints(byCapture [][]*filter.SyntaxError) (shared []*filter.SyntaxError) {
	for _, hint := range slices.Concat(byCapture...) {
		isSame := func(other *filter.SyntaxError) bool {
			return other.Start == hint.Start && other.Problem == hint.Problem
		}
		lacks := func(hints []*filter.SyntaxError) bool { return hints != nil && !slices.ContainsFunc(hints, isSame) }
		if !slices.ContainsFunc(shared, isSame) && (hint.Unread || !slices.ContainsFunc(byCapture, lacks)) {
			shared = append(shared, hint)
		}
	}
	return shared
}

func (o *searchOptions) print(out io.Writer, path string, x *index.Index) (hits int, err error) {
	if o.names {
		found, err := search.Any(x, o.filter, o.cores)
		switch {
		case err != nil || !found:
			return 0, err
		case o.json:
			return 1, cli.PrintJSON(out, map[string]any{"file": path}, "")
		}
		_, err = fmt.Fprintln(out, cli.Printable(path))
		return 1, err
	}
	roles, hits, err := search.Roles(x, o.filter, o.around, o.cores)
	switch {
	case err != nil:
	case o.count && o.json:
		err = cli.PrintJSON(out, map[string]any{"file": path, "hits": hits}, "")
	case o.count:
		_, err = fmt.Fprintf(out, "%s:%d\n", cli.Printable(path), hits)
	case hits > 0:
		err = o.printRecords(out, path, x, roles)
	}
	return hits, err
}

func (o *searchOptions) printRecords(out io.Writer, path string, x *index.Index, roles []search.Role) error {
	separated := o.separators(x, roles)
	return x.Spread(0, o.cores, func(own *index.Index) func(*index.Share) error {
		summaries := summary.New(own)
		var objects recordjson.Writer
		var held lineBuffer
		return func(share *index.Share) error {
			flush := func() error {
				if err := share.Await(); err != nil {
					return err
				}
				return held.write(out, len(held.ends))
			}
			if slices.Max(roles[share.From:share.To]) == search.Hidden {
				return nil
			}
			err := own.Each(share.From, share.To, func(i int, record *bundle.Record) error {
				if roles[i] == search.Hidden {
					return nil
				}
				if separated != nil && separated[i] {
					held.add(append(held.text, "--"...))
				}
				if isHit := roles[i] == search.Hit; o.json {
					held.add(objects.Append(held.text, own, i, record, &recordjson.Found{File: path, Hit: isHit}))
				} else {
					held.add(o.appendLine(held.text, path, own, summaries, i, record, isHit))
				}
				if held.full() {
					return flush()
				}
				return nil
			})
			if err != nil {
				return err
			}
			return flush()
		}
	})
}

// separators marks the records that follow hidden ones of their lane. It is nil where none are printed.
func (o *searchOptions) separators(x *index.Index, roles []search.Role) []bool {
	if o.json || o.around.Before+o.around.After == 0 {
		return nil
	}
	separated, skipped, started := make([]bool, len(roles)), map[int]bool{}, false
	for i, role := range roles {
		lane, shown := o.around.Lane(x, i), role != search.Hidden
		separated[i] = shown && started && skipped[lane]
		skipped[lane], started = !shown, started || shown
	}
	return separated
}

func (o *searchOptions) appendLine(line []byte, path string, x *index.Index, summaries *summary.Writer, i int, record *bundle.Record, isHit bool) []byte {
	mark := '-'
	if isHit {
		mark = ':'
	}
	from, to := record.Ends()
	line = fmt.Appendf(line, "%s%c%-6d %9.3f #%-2d %-20s %s",
		cli.Printable(path), mark, i, x.Seconds(record.Time), x.Connection(i), from+">"+to, x.RecordName(i, record))
	return o.appendAbout(line, x, summaries, i, record)
}
