package replaycmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/diff"
	"brickshark/viewer/index"
	"brickshark/viewer/terminal"
)

// commonOptions is what replay and replay-target share.
type commonOptions struct {
	cli.Input
	checkFlags
	speed, patience float64
	report, save    string
	serverDB        string // only replay takes one
}

// replayReport is one bundle's. Its keys are those of DarkflameServer's capture tool.
type replayReport struct {
	replay.Outcome
	Diff diff.Report `json:"diff"`
}

func (o *commonOptions) addFlags(command *cobra.Command) {
	command.Flags().Float64Var(&o.speed, "speed", replay.DefaultSpeed, "play at `N` times the recorded pace, and at a quarter of that where the server's timers run")
	command.Flags().Float64Var(&o.patience, "patience", 1, "wait `N` times as long for each answer")
	command.Flags().StringVar(&o.report, "report", "", "write the report to this `FILE`, as JSON")
	command.Flags().StringVar(&o.save, "save", "", "write what the replay saw to this `FILE`, as a bundle without secrets")
	o.AddDatabaseFlag(command)
	o.checkFlags.addFlags(command)
}

// prepare finds what it can of bad usage before minutes are spent.
func (o *commonOptions) prepare(bundles []string) error {
	if !(o.speed > 0) || !(o.patience > 0 && o.patience <= 100) {
		return errors.New("--speed takes a number above 0, and --patience one above 0 and up to 100")
	}
	o.several = len(bundles) > 1
	inputs := append([]string{o.Database, o.serverDB}, bundles...)
	return cmp.Or(cli.Distinct(append(o.outputs(), o.report, o.save)...), o.force.CheckOutput(o.report, append(inputs, o.accept)...), o.checkFlags.prepare(inputs...))
}

func (o *commonOptions) checkSave(path string, bundles ...string) error {
	if err := o.refuseAsBaseline(path); err != nil {
		return err
	}
	return o.force.CheckBundleOutput(path, cli.MadeBy(diff.OriginReplay), append([]string{o.Database, o.serverDB, o.accept}, bundles...)...)
}

// play replays one bundle. The caller closes the transcript.
func (o *commonOptions) play(ctx context.Context, command *cobra.Command, script *replay.Script, target replay.Target) (*transcript, error) {
	return o.transcribe(command, func(options replay.Options, seen io.Writer) (replay.Outcome, error) {
		return replay.Play(ctx, script, target, options, seen)
	})
}

// transcribe is play for any game.
func (o *commonOptions) transcribe(command *cobra.Command, play func(replay.Options, io.Writer) (replay.Outcome, error)) (*transcript, error) {
	file, err := capturefile.NewTemporary()
	if err != nil {
		return nil, err
	}
	seen, bar := &transcript{file: file}, cli.NewProgress(command, "Replaying")
	seen.Outcome, err = play(replay.Options{Speed: o.speed, Patience: o.patience, Progress: bar.Show}, file)
	bar.Finish()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return seen, nil
}

// judge compares a replay with its recording. save is where to keep what it saw, or "".
func (o *commonOptions) judge(command *cobra.Command, name string, x *index.Index, seen *transcript, save string) (report replayReport, err error) {
	report.Outcome = seen.Outcome
	if save != "" && report.Reached > 0 {
		if err := cli.WriteFile(save, seen.copyTo); err != nil {
			return report, err
		}
	}
	replayed, err := seen.index(command.Context(), x)
	if err != nil {
		return report, err
	}
	result, err := o.compare(command, x, replayed)
	if err != nil {
		return report, err
	}
	report.Diff = o.addComparison(name, result, report.StoppedAt)
	report.Notes = append(report.Notes, report.Diff.Notes...)
	return report, nil
}

func (o *commonOptions) writeReport(value any) error {
	if o.report == "" {
		return nil
	}
	return cli.WriteFile(o.report, func(out io.Writer) error { return cli.PrintJSON(out, value, " ") })
}

func (o *commonOptions) printReplay(out io.Writer, name string, report *replayReport) error {
	o.noteOnLast(report.Notes)
	fmt.Fprintf(out, "%s: %d of %d connections, %d packets sent, %d received\n", terminal.Escape(name), report.Reached, report.Connections, report.Sent, report.Received)
	if report.StoppedAt != "" {
		fmt.Fprintf(out, "  stopped early: %s\n", cli.EscapeLines(report.StoppedAt))
	}
	return o.printDiff(out, &report.Diff, report.Notes)
}
