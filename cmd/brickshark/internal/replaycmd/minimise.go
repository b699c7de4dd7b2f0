package replaycmd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/minimise"
	"brickshark/cmd/brickshark/internal/sandbox"
	"brickshark/viewer/index"
)

type minimiseFlags struct {
	path   string
	budget int
}

func (m *minimiseFlags) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&m.path, "minimise", "", "if the server crashes, write the shortest bundle found that still crashes it to this `FILE`")
	command.Flags().IntVar(&m.budget, "minimise-runs", 30, "spend at most `N` more replays on that")
	command.MarkFlagsMutuallyExclusive("minimise", "make-baseline")
}

func (o *replayOptions) checkMinimise(command *cobra.Command, bundles, saves []string) error {
	switch {
	case o.minimise.path == "" && command.Flags().Changed("minimise-runs"):
		return cli.UsageError(command, errors.New("--minimise-runs needs --minimise"))
	case o.minimise.path == "":
		return nil
	case len(bundles) > 1:
		return cli.UsageError(command, errors.New("--minimise takes one bundle"))
	case o.minimise.budget < 1:
		return cli.UsageError(command, errors.New("--minimise-runs takes a number above 0"))
	}
	if err := cli.Distinct(append(o.outputs(), o.report, saves[0], o.minimise.path)...); err != nil {
		return err
	}
	return o.checkSave(o.minimise.path, bundles...)
}

// writeShortest returns a note on what it found. An interrupt ends the search, and what it has by then is written.
func (o *replayOptions) writeShortest(ctx context.Context, command *cobra.Command, first minimise.Run) (note string, err error) {
	if first.Crash == nil {
		return "The server did not crash, so there is nothing to minimise.", nil
	}
	runs := 0
	found, err := minimise.Shorten(ctx, first, o.minimise.budget, func(x *index.Index) (minimise.Run, error) {
		runs++
		command.PrintErrf("brickshark: minimising, run %d of at most %d: %d records\n", runs, o.minimise.budget, x.Len())
		return o.replayForCrash(ctx, command, x)
	})
	if found.Bundle == nil {
		return fmt.Sprintf("Nothing is minimised after %d run(s): %v.", found.Runs, err), nil
	}
	note = fmt.Sprintf("%s crashes the server in the same way with %d of %d requests, besides those that log in. ", o.minimise.path, found.Now, found.Before)
	switch {
	case found.IsMinimal:
		note += fmt.Sprintf("It needs each of them, as %d run(s) showed.", found.Runs)
	case err != nil:
		note += fmt.Sprintf("A shorter one may exist, since the search ended early: %v.", err)
	default:
		note += fmt.Sprintf("A shorter one may exist: the %d run(s) of --minimise-runs are spent.", found.Runs)
	}
	return note, cli.WriteFile(o.minimise.path, func(out io.Writer) error {
		_, err := out.Write(found.Bundle)
		return err
	})
}

// replayForCrash plays a bundle in a sandbox of its own, which is never kept.
func (o *replayOptions) replayForCrash(ctx context.Context, command *cobra.Command, x *index.Index) (run minimise.Run, err error) {
	script, err := o.scriptOf(x)
	if err != nil {
		return run, err
	}
	options := o.sandboxFor(command, script)
	options.Keep, options.Warn = false, nil
	box, err := sandbox.Start(ctx, options)
	if box != nil {
		defer func() { err = errors.Join(err, box.Stop(false)) }()
	}
	if err != nil {
		return run, err
	}
	seen, crash, err := o.playToTheEnd(ctx, command, box, script)
	if err != nil {
		return run, err
	}
	defer seen.close()
	if crash == nil {
		return run, ctx.Err()
	}
	var file bytes.Buffer
	if err := seen.copyTo(&file); err != nil {
		return run, err
	}
	run.Crash = crash
	run.Seen, err = index.Build(ctx, bytes.NewReader(file.Bytes()), int64(file.Len()), x.Games(), x.GameData(), nil)
	return run, err
}
