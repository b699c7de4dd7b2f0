package replaycmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/cmd/brickshark/internal/sandbox"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer/diff"
)

type replayOptions struct {
	commonOptions
	sandbox       sandbox.Options
	mode          string
	keepOnFailure bool
	maker         baselineMaker
}

type sandboxReport struct {
	replayReport
	Bundle     string            `json:"bundle"`
	Origin     any               `json:"origin"`
	RecordedOn any               `json:"recordedOn"`
	ReplayedOn map[string]string `json:"replayedOn"`
	Sandbox    string            `json:"sandbox"`
}

func replayCommand() *cobra.Command {
	var o replayOptions
	command := &cobra.Command{
		Use:   "replay BUNDLE...",
		Short: "Play captures against a throwaway server, and show which answers differ",
		Long: "Play each capture's clients against a throwaway copy of a built DarkflameServer, and compare its answers.\n" +
			"Your server's own database and settings are not touched. This needs Linux; elsewhere use Docker or replay-target.\n" +
			"The exit status is 2 if a bundle was unreadable or stopped early, and 3 for differences with --fail-on-diff.\n" +
			"With several bundles, --save names a folder.",
		Example: "  brickshark replay capture.bundle --server-dir build --client game\n" +
			"  brickshark replay captures/*.bundle --server-dir build --client game --fail-on-diff --accept known.txt --junit replay.xml",
		Args: cli.Explained(cobra.MinimumNArgs(1)),
		RunE: o.run,
	}
	flags := command.Flags()
	flags.StringVar(&o.sandbox.ServerDir, "server-dir", "", "the `FOLDER` with MasterServer (default: this program's)")
	flags.StringVar(&o.sandbox.Client, "client", "", "the game client's `FOLDER` (default: client_location in the server's sharedconfig.ini)")
	flags.StringVar(&o.sandbox.Root, "sandbox-root", "", "make sandboxes in this `FOLDER` (default: the temporary folder)")
	flags.IntVar(&o.sandbox.Port, "port", sandbox.DefaultPort, "the first of the 201 UDP ports to use")
	flags.IntVar(&o.sandbox.GMLevel, "gm-level", 0, "give the accounts this GM `LEVEL`, for a recording that uses GM commands")
	flags.StringVar(&o.mode, "mode", "setup", "\"setup\" makes the bundle's characters first; \"as-is\" makes only the accounts")
	flags.BoolVar(&o.sandbox.RequireIsolation, "require-isolation", false, "fail where the sandbox cannot have a private network")
	flags.BoolVar(&o.sandbox.Keep, "keep", false, "keep each sandbox's folder, with its logs and database")
	flags.BoolVar(&o.keepOnFailure, "keep-on-failure", false, "keep it if the replay stopped early")
	o.addFlags(command)
	o.maker.addFlags(command)
	return command
}

func (o *replayOptions) run(command *cobra.Command, bundles []string) error {
	o.mode = strings.ToLower(o.mode)
	if o.mode != "setup" && o.mode != "as-is" {
		return cli.UsageError(command, fmt.Errorf("--mode takes setup or as-is, not %q", o.mode))
	}
	bundles, saves, err := o.planRuns(command, bundles)
	if err = cmp.Or(err, o.prepare(bundles)); err != nil {
		return err
	}
	ctx, stop := cli.UntilInterrupt(command.Context())
	defer stop()
	reports, failed := []sandboxReport{}, 0
	for i, path := range bundles {
		report, err := o.replayOne(ctx, command, path, saves[i])
		switch {
		case errors.Is(err, sandbox.ErrCannotCreate):
			return err
		case err != nil:
			command.PrintErrln("brickshark:", cli.EscapeLines(err.Error()))
			o.addComparison(path, &diff.Result{}, err.Error())
		default:
			reports = append(reports, report)
			if err := o.printReplay(command.OutOrStdout(), path, &report.replayReport); err != nil {
				return err
			}
		}
		if err != nil || report.StoppedAt != "" {
			failed++
		}
		if err := o.writeReport(reports); err != nil {
			return err
		}
		if ctx.Err() != nil {
			break
		}
	}
	err = errors.Join(o.printOverview(command.OutOrStdout()), o.finish())
	if failed > 0 {
		return cli.Exit(cli.ExitStopped, errors.Join(fmt.Errorf("%d of %d bundle(s) did not replay to the end", failed, len(bundles)), err))
	}
	return err
}

func (o *replayOptions) savePaths(bundles []string) ([]string, error) {
	paths, taken := make([]string, len(bundles)), map[string]bool{}
	info, err := os.Stat(o.save)
	isFolder := o.save != "" && (len(bundles) > 1 || err == nil && info.IsDir())
	if isFolder {
		if err := os.MkdirAll(o.save, 0o755); err != nil {
			return nil, err
		}
	}
	for i, path := range bundles {
		paths[i] = o.save
		if isFolder {
			paths[i] = filepath.Join(o.save, filepath.Base(path))
			if taken[paths[i]] {
				return nil, fmt.Errorf("two bundles would be saved as %s", paths[i])
			}
			taken[paths[i]] = true
		}
		if err := o.checkSave(paths[i], bundles...); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func (o *replayOptions) replayOne(ctx context.Context, command *cobra.Command, path, save string) (report sandboxReport, err error) {
	x, file, err := o.Open(command, path)
	if err != nil {
		return report, err
	}
	defer file.Close()
	script, err := replay.NewScript(x)
	if err != nil {
		return report, cli.About(path, err)
	}
	if err := o.chooseBaseline(command, path, x, ""); err != nil {
		return report, err
	}
	report = sandboxReport{
		Bundle: path, Origin: cmp.Or(x.Metadata()["origin"], any("")), RecordedOn: struct{}{}, ReplayedOn: map[string]string{"version": command.Root().Version},
	}
	if server := x.Metadata()["server"]; server != nil {
		report.RecordedOn = server
	}
	box, err := sandbox.Start(ctx, o.sandboxFor(command, script))
	if box != nil {
		report.Sandbox = box.Dir
		defer func() {
			keep := o.sandbox.Keep || o.keepOnFailure && (err != nil || report.StoppedAt != "")
			if err = errors.Join(err, box.Stop(keep)); keep {
				command.PrintErrln("brickshark: the sandbox is kept in", box.Dir)
			}
		}()
	}
	if errors.Is(err, sandbox.ErrCannotCreate) {
		return report, err
	} else if err != nil {
		report.Outcome = replay.Outcome{Connections: script.Connections(), StoppedAt: err.Error(), Notes: []string{}}
		report.Diff = o.addComparison(path, &diff.Result{}, err.Error())
		return report, nil
	}
	if o.Database == "" {
		// Without it the comparison is shallower, and says so.
		if tables, err := load.Path(filepath.Join(box.Dir, "resServer", "CDServer.sqlite")); err == nil {
			x.UseGameData(tables)
		}
		if err := x.Finish(); err != nil {
			return report, err
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-box.Exited():
			cancel(errors.New("the server exited"))
		case <-ctx.Done():
		}
	}()
	report.replayReport, err = o.play(ctx, command, path, x, script, targetOf(box, script), save)
	report.Notes = append(report.Notes, script.Properties()...)
	if script.GMLevel > o.sandbox.GMLevel {
		report.Notes = append(report.Notes, fmt.Sprintf("The recording uses GM commands, which need --gm-level %d.", script.GMLevel))
	}
	return report, err
}

func (o *replayOptions) sandboxFor(command *cobra.Command, script *replay.Script) sandbox.Options {
	options := o.sandbox
	options.CDServer = o.Database
	options.Warn = func(text string) { command.PrintErrln("brickshark:", text) }
	options.Ready = func(ctx context.Context, box *sandbox.Sandbox) error {
		return replay.TryLogin(ctx, script, targetOf(box, script))
	}
	for k, characters := range script.Characters {
		account := sandbox.Account{Name: "replay", Password: "replay-sandbox"}
		if k > 0 {
			account.Name += fmt.Sprint(k + 1)
		}
		for _, character := range characters {
			if o.mode == "setup" {
				account.Characters = append(account.Characters, sandbox.Character{Name: character.Name, XML: character.XML, Clone: character.Clone})
			}
		}
		options.Accounts = append(options.Accounts, account)
	}
	return options
}

func targetOf(box *sandbox.Sandbox, script *replay.Script) replay.Target {
	target := replay.Target{Auth: box.Auth, Transport: transport.Config{ListenPacket: box.ListenPacket}, Characters: map[int64]int64{}}
	for k, account := range box.Accounts {
		target.Accounts = append(target.Accounts, replay.Account{Name: account.Name, Password: account.Password})
		for n, made := range account.Characters {
			target.Characters[script.Characters[k][n].ID] = made.ID
		}
	}
	return target
}
