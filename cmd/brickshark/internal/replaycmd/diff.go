package replaycmd

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/diff"
	"brickshark/viewer/index"
	"brickshark/viewer/terminal"
)

type diffOptions struct {
	cli.Input
	checkFlags
	asJSON bool
}

func diffCommand() *cobra.Command {
	o := diffOptions{Input: cli.Input{RosterOnly: true}}
	command := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare the servers' answers in two bundles",
		Long: "Compare the servers' answers in two bundles, field by field, and group the differences by cause. A is the recording,\n" +
			"and B the replay. Given two folders, it compares each bundle in A with the one of that name in B, in one report.\n" +
			"Differences change the exit status only with --fail-on-diff.",
		Example: "  brickshark diff before.bundle after.bundle --cdserver CDServer.sqlite\n" +
			"  brickshark diff captures replays --cdserver CDServer.sqlite --html report.html",
		Args:   cli.Arguments(2),
		PreRun: cli.SaveMemory,
		RunE:   o.run,
	}
	command.Flags().BoolVar(&o.asJSON, "json", false, "print the \"diff\" object of a replay's report; for folders, what --causes writes")
	o.AddDatabaseFlag(command)
	o.addFlags(command)
	return command
}

func (o *diffOptions) run(command *cobra.Command, args []string) (err error) {
	recordings, replays := args[:1], args[1:]
	o.several = isFolder(args[0]) && isFolder(args[1])
	if o.several {
		recordings, replays, err = namesakes(args[0], args[1])
		if err != nil {
			return err
		}
	}
	if err := o.prepare(slices.Concat(recordings, replays, []string{o.Database})...); err != nil {
		return err
	}
	out := command.OutOrStdout()
	if !o.several {
		report, err := o.compareFiles(command, args[0], args[1])
		if err != nil {
			return err
		}
		if o.asJSON {
			return errors.Join(cli.PrintJSON(out, report, "  "), o.finish())
		}
		return errors.Join(o.printDiff(out, &report, report.Notes), o.finish())
	}
	return o.runOnSeveral(command, recordings, replays)
}

// runOnSeveral goes on after a bundle that cannot be read, as replay does.
func (o *diffOptions) runOnSeveral(command *cobra.Command, recordings, replays []string) (err error) {
	out, failed := command.OutOrStdout(), 0
	for i, recording := range recordings {
		report, err := o.compareFiles(command, recording, replays[i])
		if err != nil {
			failed++
			command.PrintErrln("brickshark:", cli.EscapeLines(err.Error()))
			o.addComparison(recording, &diff.Result{}, err.Error())
		} else if !o.asJSON {
			fmt.Fprintf(out, "%s: ", terminal.Escape(recording))
			if err := o.printDiff(out, &report, report.Notes); err != nil {
				return err
			}
		}
	}
	if o.asJSON {
		err = o.overview().writeJSON(out)
	} else {
		err = o.printOverview(out)
	}
	err = errors.Join(err, o.finish())
	if failed > 0 {
		return cli.Exit(cli.ExitStopped, errors.Join(fmt.Errorf("%d of %d bundle(s) could not be compared", failed, len(recordings)), err))
	}
	return err
}

func (o *diffOptions) compareFiles(command *cobra.Command, recording, replay string) (diff.Report, error) {
	var sides [2]*index.Index
	for side, path := range []string{recording, replay} {
		x, file, err := o.Open(command, path)
		if err != nil {
			return diff.Report{}, err
		}
		defer file.Close()
		sides[side] = x
	}
	if err := o.chooseBaseline(command, recording, sides[diff.Recorded], replay); err != nil {
		return diff.Report{}, err
	}
	result, err := o.compare(command, sides[diff.Recorded], sides[diff.Replayed])
	if err != nil {
		return diff.Report{}, err
	}
	return o.addComparison(recording, result, ""), nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// namesakes lists the bundles of folder a, and where each should be in b, as `replay --save` puts them.
func namesakes(a, b string) (inA, inB []string, err error) {
	entries, err := os.ReadDir(a)
	for _, entry := range entries {
		if !entry.IsDir() && strings.EqualFold(filepath.Ext(entry.Name()), ".bundle") {
			inA, inB = append(inA, filepath.Join(a, entry.Name())), append(inB, filepath.Join(b, entry.Name()))
		}
	}
	if err == nil && inA == nil {
		err = cli.About(a, errors.New("it has no .bundle file"))
	}
	return inA, inB, err
}

func compare(command *cobra.Command, recorded, replayed *index.Index) (*diff.Result, error) {
	bar := cli.NewProgress(command, "Comparing")
	defer bar.Finish()
	return diff.Compare(recorded, replayed, func(done float64) error {
		bar.Show(done)
		return nil
	})
}
