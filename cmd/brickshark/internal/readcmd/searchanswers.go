package readcmd

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/search"
)

// packetsWithoutTimes is the window in a capture whose times are invented.
const packetsWithoutTimes = 20

// answerWindow checks the flags that go with --answers.
func (o *searchOptions) answerWindow(command *cobra.Command) (search.Window, error) {
	changed := command.Flags().Changed
	switch {
	case !o.answers && changed("within"):
		return search.Window{}, errors.New("--within goes with --answers")
	case !o.answers:
	case o.names || o.count || o.around.Before > 0 || o.around.AnyConnection:
		return search.Window{}, errors.New("--answers does not go with -l, -c, -B, -C or --any-connection")
	case o.within <= 0 || changed("after") && (changed("within") || o.after == 0):
		return search.Window{}, errors.New("--answers takes either --within or -A, above 0")
	case changed("after"):
		return search.Window{Packets: int(o.after)}, nil
	}
	return search.Window{Time: o.within, Packets: packetsWithoutTimes}, nil
}

func (o *searchOptions) printAnswers(to io.Writer, byCapture []*search.Answers, window search.Window) error {
	var all search.Answers
	for _, answers := range byCapture {
		if answers != nil {
			all.Add(answers)
		}
	}
	if all.Hits == 0 {
		return nil
	}
	if o.json {
		return cli.PrintJSON(to, map[string]any{
			"hits": all.Hits, "others": all.Others, "captures": all.Captures, "answers": append([]search.Answer{}, all.List()...),
		}, "")
	}
	reach := window.Time.String()
	if all.Untimed == all.Captures {
		reach = fmt.Sprint(window.Packets, " packets")
	} else if all.Untimed > 0 {
		reach += fmt.Sprintf(", or %d packets in the %d capture(s) without true times", window.Packets, all.Untimed)
	}
	out := bufio.NewWriter(to)
	fmt.Fprintf(out, "%d hit(s) in %d of %d capture(s). Sent within %s:\n", all.Hits, all.Captures, len(byCapture), reach)
	const row = "%5s %7s %9v %8s %8s  %-44s %s\n"
	fmt.Fprintf(out, row, "hits", "others", "captures", "packets", "wait", "name", "example")
	for _, a := range all.List() {
		packets, wait := fmt.Sprint(a.Least), "-"
		if a.Most > a.Least {
			packets += fmt.Sprint("-", a.Most)
		}
		if a.Seconds != nil {
			wait = fmt.Sprintf("%.0f ms", *a.Seconds*1000)
		}
		example := fmt.Sprint(cli.Printable(a.File), ":", a.Index)
		fmt.Fprintf(out, row, share(a.Followed, all.Hits), share(a.OthersFollowed, all.Others), a.Captures, packets, wait, a.Name, example)
	}
	return out.Flush()
}

// share says 0% and 100% only when they are exact.
func share(part, whole int) string {
	percent := 100 * part / max(whole, 1)
	if percent == 0 && part > 0 {
		return "<1%"
	}
	return fmt.Sprint(percent, "%")
}
