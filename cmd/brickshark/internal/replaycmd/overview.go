package replaycmd

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"brickshark/viewer/diff"
	"brickshark/viewer/terminal"
)

// overview is the one report on all of a command's captures. The text, the JUnit and the HTML are made from it.
type overview struct {
	Version int `json:"version"`
	diff.Tally
	Causes   []diff.Cause     `json:"causes"`
	SetAside []diff.Aside     `json:"setAside"`
	Captures []captureOutcome `json:"captures"`
}

type captureOutcome struct {
	Bundle    string `json:"bundle"`
	StoppedAt string `json:"stoppedAt"`
	diff.Tally
	Notes []string `json:"notes"`

	matchedNames []string
}

// title says what a cause is, as a line that accepts it starts.
func title(cause diff.Cause) string { return string(cause.Kind) + " " + cause.Name }

// listShares names the largest shares, and counts the rest. One that is the whole cause needs no count.
func listShares(cause diff.Cause, shares []diff.Share, most int) string {
	if len(shares) == 1 && shares[0].Count == cause.Count {
		return shares[0].Label
	}
	var parts []string
	for _, share := range shares[:min(len(shares), most)] {
		parts = append(parts, fmt.Sprintf("%s ×%d", share.Label, share.Count))
	}
	if len(shares) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(shares)-most))
	}
	return strings.Join(parts, ", ")
}

// describe is what there is to say below a cause's title, with at most that many fields and LOTs.
func describe(cause diff.Cause, most int) (lines []string) {
	if cause.ByField != nil {
		lines = append(lines, "fields: "+listShares(cause, cause.ByField, most))
	}
	if cause.ByLOT != nil {
		lines = append(lines, "objects: "+listShares(cause, cause.ByLOT, most))
	}
	lines = append(lines, cause.Example)
	for line := range strings.Lines(cause.Details) {
		lines = append(lines, "  "+strings.TrimRight(line, "\r\n"))
	}
	return lines
}

func printCauses(out io.Writer, causes []diff.Cause) {
	const mostShares = 4
	accepted := 0
	for _, cause := range causes {
		if cause.Accepted {
			accepted++
		}
	}
	for n, cause := range causes {
		if n == 0 && !cause.Accepted {
			fmt.Fprintf(out, "%d cause(s):\n", len(causes)-accepted)
		} else if n == len(causes)-accepted {
			fmt.Fprintf(out, "%d accepted cause(s):\n", accepted)
		}
		fmt.Fprintf(out, "%7d  %s\n", cause.Count, terminal.Escape(title(cause)))
		for _, line := range describe(cause, mostShares) {
			if !cause.Accepted {
				fmt.Fprintf(out, "%11s%s\n", "", terminal.Escape(line))
			}
		}
	}
}

func tallyText(t diff.Tally) string {
	return fmt.Sprintf("%d identical, %d excused, %d unreplayable, %d accepted, %d not accepted", t.Identical, t.Excused, t.Unreplayable, t.Accepted, t.Unaccepted)
}

func printTally(out io.Writer, tally diff.Tally, asides []diff.Aside) {
	fmt.Fprintf(out, "  in all: %s\n", tallyText(tally))
	counts := map[string]int{}
	for _, aside := range asides {
		counts[aside.Kind+": "+aside.Reason] += aside.Count
	}
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(out, "  %d %s\n", counts[reason], terminal.Escape(reason))
	}
}

// printDiff prints one comparison. Where there are several, their causes come together at the end.
func (c *checkFlags) printDiff(to io.Writer, report *diff.Report, notes []string) error {
	out := bufio.NewWriter(to)
	if !c.several {
		printCauses(out, report.Causes)
	}
	fmt.Fprintf(out, "%d answers: %d same", report.Expected, report.Matched)
	if report.Expected > 0 {
		fmt.Fprintf(out, " (%.1f%%)", float64(1000*report.Matched/report.Expected)/10)
	}
	fmt.Fprintf(out, ", %d different, %d missing, %d extra\n", report.Differing, report.Missing, report.Extra)
	if !c.several {
		printTally(out, report.Tally, report.SetAside)
	}
	for _, note := range notes {
		fmt.Fprintf(out, "  note: %s\n", terminal.Escape(note))
	}
	return out.Flush()
}

// printOverview prints what printDiff has left for the end.
func (c *checkFlags) printOverview(to io.Writer) error {
	if !c.several {
		return nil
	}
	out, all := bufio.NewWriter(to), c.overview()
	fmt.Fprintln(out)
	printCauses(out, all.Causes)
	fmt.Fprintf(out, "%d captures\n", len(all.Captures))
	printTally(out, all.Tally, all.SetAside)
	return out.Flush()
}
