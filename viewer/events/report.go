package events

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// Source says what a report was made from.
type Source struct {
	Name    string
	SHA256  []byte // of the whole file
	Query   Query
	Made    bool     // there is no one file, so SHA256 is of the bundle that was made
	Notices []string // what was wrong with the file before it became a bundle, and what game data was missing
}

// WriteReport writes events as plain text for a moderator, one a line, each starting with its time.
func WriteReport(to io.Writer, x *index.Index, source Source, events []game.Event) error {
	out := bufio.NewWriter(to)
	estimate := ""
	if x.HasEstimatedTimes() {
		estimate = " (estimated)"
	}
	fmt.Fprintf(out, "Brickshark event report, format 1\nFile:     %s\nSHA-256:  %x\nRecorded: %s to %s UTC%s, %d records\n",
		OneLine(source.Name), source.SHA256, utc(x.Start()), utc(x.End()), estimate, x.Len())
	if source.Made {
		fmt.Fprintln(out, "Hashed:   the bundle that Brickshark made from it")
	}
	if strings.TrimSpace(source.Query.Search) != "" {
		fmt.Fprintf(out, "Search:   only events with %s\n", OneLine(game.Quote(source.Query.Search)))
	}
	if kinds := source.Query.Kinds; len(kinds) > 0 {
		fmt.Fprintf(out, "Kinds:    only %s\n", OneLine(JoinKinds(kinds)))
	}
	if players := source.Query.Players; len(players) > 0 {
		fmt.Fprintf(out, "Players:  only events of %s\n", OneLine(strings.Join(players, ", ")))
	}
	for _, caveat := range slices.Concat(source.Notices, caveats(x)) {
		fmt.Fprintf(out, "Caution:  %s\n", caveat)
	}
	fmt.Fprintf(out, "Events:   %d\n\n%-23s %12s %8s  %-8s  %s\n", len(events), "UTC", "Elapsed", "Record", "Kind", "What happened")
	for _, event := range events {
		when := x.TimeAt(event.Seconds)
		if event.Index != game.None {
			when = x.Time(event.Index)
		}
		fmt.Fprintf(out, "%s %s\n", utc(when), Line(event))
	}
	return out.Flush()
}

func caveats(x *index.Index) []string {
	var all []string
	if x.HasInventedTimes() && !x.HasEstimatedTimes() { // those are among its notices
		all = append(all, "The capture was imported without times; these are invented.")
	}
	if x.Metadata()["anonymised"] == true {
		all = append(all, "The capture is anonymised; names and typed text are not the real ones.")
	}
	if gaps := len(x.Gaps()); gaps > 0 {
		all = append(all, fmt.Sprintf("Packets were lost in %d place(s), so events may be missing.", gaps))
	}
	return append(all, x.Notices()...)
}

func utc(micros int64) string { return time.UnixMicro(micros).UTC().Format("2006-01-02 15:04:05.000") }

// Line is an event's elapsed time, record, kind and text.
func Line(event game.Event) string {
	ms := int64(event.Seconds*1000 + 1e-4)
	elapsed := fmt.Sprintf("%d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
	record := "-"
	if event.Index != game.None {
		record = strconv.Itoa(event.Index)
	}
	return fmt.Sprintf("%12s %8s  %-8s  %s", elapsed, record, event.Kind, OneLine(event.Text))
}

// OneLine escapes whatever could start a new line, reorder one or command a terminal.
func OneLine(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) && r != '\\' {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return line.String()
}
