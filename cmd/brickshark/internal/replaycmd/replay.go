package replaycmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/bundle/lego/stream"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/minimise"
	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/cmd/brickshark/internal/sandbox"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/serverdb"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/aftermath"
	"brickshark/viewer/index"
)

type replayOptions struct {
	commonOptions
	sandbox       sandbox.Options
	mode          string
	keepOnFailure bool
	hasGMLevel    bool
	maker         baselineMaker
	minimise      minimiseFlags
}

type sandboxReport struct {
	replayReport
	Bundle     string            `json:"bundle"`
	Origin     any               `json:"origin"`
	RecordedOn any               `json:"recordedOn"`
	ReplayedOn map[string]string `json:"replayedOn"`
	Sandbox    string            `json:"sandbox"`
	Crash      *crashReport      `json:"crash,omitempty"`
}

type crashReport struct {
	*aftermath.Crash
	Logs string `json:"logs"` // the folder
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
	flags.IntVar(&o.sandbox.GMLevel, "gm-level", 0, "give the accounts this GM `LEVEL` (default: the one that the bundle shows for each)")
	flags.StringVar(&o.mode, "mode", "setup", "\"setup\" makes the bundle's characters first; \"as-is\" makes only the accounts")
	flags.StringVar(&o.serverDB, "server-db", "", "take the captured characters' saves, properties, friends and mail from a server's SQLite `FILE`, which is only read")
	flags.BoolVar(&o.sandbox.RequireIsolation, "require-isolation", false, "fail where the sandbox cannot have a private network")
	flags.BoolVar(&o.sandbox.Keep, "keep", false, "keep each sandbox's folder, with its logs and database")
	flags.BoolVar(&o.keepOnFailure, "keep-on-failure", false, "keep it if the replay stopped early")
	o.addFlags(command)
	o.maker.addFlags(command)
	o.minimise.addFlags(command)
	return command
}

func (o *replayOptions) run(command *cobra.Command, bundles []string) error {
	o.mode, o.hasGMLevel = strings.ToLower(o.mode), command.Flags().Changed("gm-level")
	if o.mode != "setup" && o.mode != "as-is" {
		return cli.UsageError(command, fmt.Errorf("--mode takes setup or as-is, not %q", o.mode))
	}
	bundles, saves, err := o.planRuns(command, bundles)
	if err = cmp.Or(err, o.prepare(bundles)); err != nil {
		return err
	}
	if err := cmp.Or(o.checkMinimise(command, bundles, saves), o.checkServerDatabase(command)); err != nil {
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

func (o *replayOptions) checkServerDatabase(command *cobra.Command) error {
	switch {
	case o.serverDB == "":
		return nil
	case o.mode != "setup":
		return cli.UsageError(command, errors.New("--server-db needs --mode setup"))
	}
	if err := cli.RefuseStandardInput(o.serverDB); err != nil {
		return err
	}
	_, err := load.Belongings(o.serverDB, func([]serverdb.Row) []serverdb.Row { return nil })
	return err
}

func (o *replayOptions) scriptOf(x *index.Index) (*replay.Script, error) {
	if err := refuseSandbox(x); err != nil {
		return nil, err
	}
	script, err := replay.NewScript(x)
	if err == nil && o.serverDB != "" {
		err = script.UseServerDatabase(o.serverDB)
	}
	return script, err
}

func (o *replayOptions) replayOne(ctx context.Context, command *cobra.Command, path, save string) (report sandboxReport, err error) {
	x, file, err := o.Open(command, path)
	if err != nil {
		return report, err
	}
	defer file.Close()
	script, err := o.scriptOf(x)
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
		report.Outcome = replay.Outcome{Connections: script.Connections(), StoppedAt: err.Error(), Notes: append([]string{}, o.notesOnSetup(script)...)}
		result := &diff.Result{}
		if ctx.Err() == nil {
			report.Crash = o.reportCrash(command, box, box.End().Crash)
		}
		if report.Crash != nil {
			result.Add(report.Crash.Finding())
		}
		report.Diff = o.addComparison(path, result, err.Error())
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
	seen, crash, err := o.playToTheEnd(ctx, command, box, script)
	if err != nil {
		return report, err
	}
	defer seen.close()
	report.Crash = o.reportCrash(command, box, crash)
	seen.Notes = append(seen.Notes, o.notesOnSetup(script)...)
	report.replayReport, err = o.judge(command, path, x, seen, save)
	if err != nil || o.minimise.path == "" || ctx.Err() != nil {
		return report, err
	}
	replayed, err := seen.index(ctx, x)
	if err != nil {
		return report, err
	}
	note, err := o.writeShortest(ctx, command, minimise.Run{Seen: replayed, Crash: crash})
	report.Notes = append(report.Notes, note)
	return report, err
}

// playToTheEnd plays, shuts the server down, and adds what that left behind to the transcript. The caller closes it.
func (o *replayOptions) playToTheEnd(ctx context.Context, command *cobra.Command, box *sandbox.Sandbox, script *replay.Script) (*transcript, *aftermath.Crash, error) {
	playing, cancel := context.WithCancelCause(ctx)
	go func() { cancel(box.AwaitFailure(playing)) }()
	seen, err := o.play(playing, command, script, targetOf(box, script))
	cancel(nil)
	if err != nil || ctx.Err() != nil {
		return seen, nil, err
	}
	left := box.End()
	seen.Notes = append(seen.Notes, left.Notes...)
	switch {
	case left.Crash != nil:
		seen.StoppedAt = left.Crash.String()
		err = seen.addMetadata(stream.CrashKey, left.Crash)
	case left.State != nil && seen.StoppedAt == "":
		err = seen.addMetadata(stream.EndStateKey, left.State)
	}
	if err != nil {
		seen.close()
		return nil, nil, err
	}
	return seen, left.Crash, nil
}

// reportCrash keeps the logs, unless the whole sandbox is kept. It is nil if there was no crash.
func (o *replayOptions) reportCrash(command *cobra.Command, box *sandbox.Sandbox, crash *aftermath.Crash) *crashReport {
	if crash == nil {
		return nil
	}
	if o.sandbox.Keep || o.keepOnFailure {
		return &crashReport{crash, filepath.Join(box.Dir, "logs")}
	}
	logs, err := box.KeepLogs()
	if err != nil {
		command.PrintErrln("brickshark: the server crashed, and keeping its logs failed:", cli.EscapeLines(err.Error()))
	} else {
		command.PrintErrln("brickshark: the server crashed, and its logs are kept in", logs)
	}
	return &crashReport{crash, logs}
}

func (o *replayOptions) notesOnSetup(script *replay.Script) []string {
	notes := script.Notes()
	if needed := slices.Max(script.GMLevels); o.hasGMLevel && needed > o.sandbox.GMLevel {
		notes = append(notes, fmt.Sprintf("The recording has GM level %d, which is above --gm-level.", needed))
	}
	return notes
}

func (o *replayOptions) sandboxFor(command *cobra.Command, script *replay.Script) sandbox.Options {
	options := o.sandbox
	options.CDServer, options.Belongings = o.Database, script.Belongings
	options.Warn = func(text string) { command.PrintErrln("brickshark:", text) }
	options.Ready = func(ctx context.Context, box *sandbox.Sandbox) error {
		return replay.TryLogin(ctx, script, targetOf(box, script))
	}
	for k, characters := range script.Characters {
		account := sandbox.Account{Name: "replay", Password: "replay-sandbox"}
		if !o.hasGMLevel {
			account.GMLevel = script.GMLevels[k]
		}
		if k > 0 {
			account.Name += fmt.Sprint(k + 1)
		}
		for _, character := range characters {
			if o.mode == "setup" {
				account.Characters = append(account.Characters, sandbox.Character{
					Name: character.Name, XML: character.XML, Clone: character.Clone, StoredID: character.StoredID,
				})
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
