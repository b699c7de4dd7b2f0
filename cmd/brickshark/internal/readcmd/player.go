package readcmd

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/index"
	"brickshark/viewer/progress"
	"brickshark/world3d"
)

func playerCommand() *cobra.Command {
	var in cli.Input
	var at cli.OffsetFlag
	var asJSON, withLedger bool
	command := &cobra.Command{
		Use:   "player BUNDLE NAME",
		Short: "Print a character's coins, level, items, missions and flags, or how they changed",
		Example: "  brickshark player capture.bundle Bexley --at 1:30 --cdserver CDServer.sqlite --locale locale.xml\n" +
			"  brickshark player capture.bundle Bexley --ledger",
		Args: cli.Arguments(2),
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		return in.Run(func(command *cobra.Command, x *index.Index) error {
			books, err := progress.Read(x)
			if err != nil {
				return err
			}
			player, err := findPlayer(x, strings.TrimSpace(args[1]))
			if err != nil {
				return err
			}
			time := x.End()
			if at.Given {
				time = min(time, x.Start()+at.Microseconds())
			}
			records, out := x.Search(time+1), command.OutOrStdout()
			report := playerReport{Sheet: books.Sheet(player, records), Seconds: x.Seconds(time)}
			if withLedger {
				report.Ledger = books.Ledger(player, records)
			}
			switch {
			case asJSON:
				return cli.PrintJSON(out, report, "  ")
			case withLedger:
				cli.Warn(command, args[0], report.Notes)
				return printLedger(out, report.Ledger)
			}
			return report.print(out, x.Game().Terms().Template)
		})(command, args)
	}
	command.Flags().Var(&at, "at", "the moment, such as 90 or 1:30 (default: the end)")
	command.Flags().BoolVar(&withLedger, "ledger", false, "print each gain and loss up to that moment, with its cause")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	in.AddNameFlags(command)
	return command
}

// findPlayer takes a name in any case, or an ID.
func findPlayer(x *index.Index, wanted string) (*world3d.Player, error) {
	var known []string
	var found []*world3d.Player
	for _, player := range x.Scene().Players {
		if player.Character == 0 {
			continue
		}
		known = append(known, fmt.Sprintf("%q (%d)", player.Label(), player.Character))
		if strings.EqualFold(player.Label(), wanted) || strconv.FormatInt(player.Character, 10) == wanted {
			found = append(found, player)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(known) == 0:
		return nil, fmt.Errorf("no character goes by %q; the capture has none", wanted)
	case len(found) == 0:
		return nil, fmt.Errorf("no character goes by %q; the capture has %s", wanted, strings.Join(known, ", "))
	}
	return nil, fmt.Errorf("%d characters go by %q, so give an ID; the capture has %s", len(found), wanted, strings.Join(known, ", "))
}

type playerReport struct {
	progress.Sheet
	Seconds float64               `json:"seconds"`
	Ledger  []progress.LedgerLine `json:"ledger,omitzero"`
}

// tenths writes a time as the page does.
func tenths(seconds float64) string {
	t := int64(seconds*10 + 1e-4)
	if t >= 36000 {
		return fmt.Sprintf("%d:%02d:%02d.%d", t/36000, t/600%60, t/10%60, t%10)
	}
	return fmt.Sprintf("%d:%02d.%d", t/600, t/10%60, t%10)
}

func printLedger(to io.Writer, entries []progress.LedgerLine) error {
	out := bufio.NewWriter(to)
	for _, entry := range entries {
		fmt.Fprintf(out, "%s, %s (packet %d)\n", tenths(entry.Seconds), tableCell(entry.Text), entry.Index)
	}
	return out.Flush()
}

func numberOr(number *int64, unknown string) string {
	if number == nil {
		return unknown
	}
	return strconv.FormatInt(*number, 10)
}

func sourceText(source *progress.Source) string {
	if source == nil {
		return ""
	}
	text := fmt.Sprintf("%s, packet %d", tenths(source.Seconds), source.Index)
	if source.Outdated {
		text += ", may be outdated"
	}
	return text
}

// sheetWriter prints a sheet's parts, each as a table.
type sheetWriter struct {
	*cli.Table
	sheet        *progress.Sheet
	templateWord string
}

func (r *playerReport) print(out io.Writer, templateWord string) error {
	w := sheetWriter{cli.NewTable(out, 0), &r.Sheet, templateWord}
	fmt.Fprintf(w, "%s (%d) at %s\n", tableCell(r.Name), r.Character, tenths(r.Seconds))
	for _, note := range r.Notes {
		fmt.Fprintln(w, tableCell(note))
	}
	fmt.Fprintln(w)
	w.number("Coins", r.Sources.Coins)
	w.number("Level", r.Sources.Level)
	w.number(r.ScoreName, r.Sources.Score)

	w.heading("Equipment", progress.Equipment, len(r.Equipment))
	for _, worn := range r.Equipment {
		fmt.Fprintf(w, "  %s\t%s\t%s\n", tableCell(worn.Name), w.template(worn.Name, worn.Template), sourceText(&worn.Source))
	}
	w.heading("Bags", progress.Items, len(r.Bags))
	for _, bag := range r.Bags {
		w.bag(bag)
	}
	w.missions()
	w.unlocks("Flags", progress.Flags, r.Flags)
	w.unlocks("Emotes", progress.Emotes, r.Emotes)
	if len(r.Unexplained) > 0 {
		fmt.Fprintln(w)
	}
	if err := w.Flush(); err != nil {
		return err
	}
	return printLedger(out, r.Unexplained)
}

func (w sheetWriter) number(label string, last *progress.LastValue) {
	switch {
	case last == nil:
		fmt.Fprintf(w, "%s\tunknown\t\n", label)
	case last.Outdated:
		fmt.Fprintf(w, "%s\tunknown\twas %d at %s\n", label, last.Value, sourceText(&progress.Source{Index: last.Index, Seconds: last.Seconds}))
	default:
		fmt.Fprintf(w, "%s\t%d\t%s\n", label, last.Value, sourceText(&last.Source))
	}
}

func (w sheetWriter) heading(title string, part progress.Part, count int) {
	switch isUnknown := slices.Contains(w.sheet.Unknown, part); {
	case isUnknown && count == 0:
		title += ": unknown"
	case isUnknown:
		title += ", as far as is known"
	case count == 0:
		title += ": none"
	}
	fmt.Fprintf(w, "\n%s\n", title)
}

// template is "" where a thing has no other name.
func (w sheetWriter) template(name string, number int32) string {
	if text := fmt.Sprint(w.templateWord, " ", number); text != name {
		return text
	}
	return ""
}

func (w sheetWriter) bag(bag progress.Bag) {
	fmt.Fprintf(w, "  %s (inventory %d, size %s)\n", bag.Name, bag.Inventory, numberOr(bag.Size, "unknown"))
	for _, item := range w.sheet.Items {
		if item.Inventory != bag.Inventory {
			continue
		}
		name := tableCell(item.Name)
		if item.Equipped != nil && *item.Equipped {
			name += ", equipped"
		}
		fmt.Fprintf(w, "    slot %d\t%s × %s\t%s\t%s\n", item.Slot, numberOr(item.Count, "?"), name, w.template(item.Name, item.Template), sourceText(&item.Source))
	}
}

// missions keeps the few that a player took on apart from the hundreds that start by themselves or are done.
func (w sheetWriter) missions() {
	all := w.sheet.Missions
	open, completed := "Missions", "Completed missions"
	if len(all) > 0 && !slices.ContainsFunc(all, func(m progress.Mission) bool { return m.Achievement != nil }) {
		open, completed = "Missions or achievements", "Completed"
	}
	for _, section := range []struct {
		title                 string
		achievement, complete bool
	}{{open, false, false}, {"Achievements under way", true, false}, {completed, false, true}, {"Completed achievements", true, true}} {
		some := slices.DeleteFunc(slices.Clone(all), func(m progress.Mission) bool {
			return (m.Achievement != nil && *m.Achievement) != section.achievement || (m.State == progress.Complete) != section.complete
		})
		if len(some) > 0 || section.title == open {
			w.heading(section.title, progress.Missions, len(some))
		}
		for _, mission := range some {
			w.mission(mission)
		}
	}
}

func (w sheetWriter) mission(mission progress.Mission) {
	fmt.Fprintf(w, "  %d\t%s\t%s\t%s\n", mission.ID, mission.State, sourceText(&mission.Source), tableCell(mission.Name))
	for _, task := range mission.Tasks {
		fmt.Fprintf(w, "\t  %s of %s\t%s\t  %s\n", numberOr(task.Progress, "?"), numberOr(task.Target, "?"), sourceText(task.Source), tableCell(task.Text))
	}
}

func (w sheetWriter) unlocks(title string, part progress.Part, list []progress.Unlock) {
	w.heading(title, part, len(list))
	for _, unlock := range list {
		fmt.Fprintf(w, "  %s\t%s\n", tableCell(unlock.Name), sourceText(&unlock.Source))
	}
}
