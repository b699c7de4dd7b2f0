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

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/diff"
	"brickshark/viewer/diff/baseline"
	"brickshark/viewer/game/all/importers"
	"brickshark/viewer/game/lego/aftermath"
	"brickshark/viewer/index"
)

// baselineFlags name saved runs of the unchanged server. With several captures, each finds its own among them.
type baselineFlags struct {
	baselinePaths []string

	baselineFiles []*baselineFile
	chosen        []*baselineFile // the latest capture's
}

type baselineFile struct {
	path     string
	info     os.FileInfo
	isNamed  bool // and not just found in a folder
	isUsed   bool
	requests *baseline.Requests // once it has been read
}

func (b *baselineFlags) addBaselineFlag(command *cobra.Command) {
	command.Flags().StringArrayVar(&b.baselinePaths, "baseline", nil, "a saved run of the unchanged server, or a folder of them; what varies among such `FILE`s is excused (repeatable)")
}

// findBaselines lists the files, each once.
func (b *baselineFlags) findBaselines() (paths []string, err error) {
	for _, given := range b.baselinePaths {
		found := []string{given}
		if isFolder(given) {
			found, err = bundlesIn(given)
		}
		if err = cmp.Or(err, cli.RefuseStandardInput(given)); err != nil {
			return nil, err
		}
		for _, path := range found {
			info, err := os.Stat(path)
			if err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(b.baselineFiles, func(f *baselineFile) bool { return os.SameFile(f.info, info) }) {
				b.baselineFiles, paths = append(b.baselineFiles, &baselineFile{path: path, info: info, isNamed: path == given}), append(paths, path)
			}
		}
	}
	return paths, nil
}

// bundlesIn takes compressed bundles too, since baselines are kept in repositories.
func bundlesIn(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		name := strings.TrimSuffix(strings.ToLower(entry.Name()), ".gz")
		if !entry.IsDir() && filepath.Ext(name) == ".bundle" && !strings.HasPrefix(name, ".") {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	if err == nil && paths == nil {
		err = cli.About(folder, errors.New("it has no .bundle file"))
	}
	return paths, err
}

// refuseAsBaseline keeps a run that is to be judged from becoming part of the baseline.
func (b *baselineFlags) refuseAsBaseline(save string) error {
	for _, given := range b.baselinePaths {
		if save != "" && (isSameFile(given, save) || isSameFile(given, filepath.Dir(save))) {
			return fmt.Errorf("%s would become part of the baseline: save the run elsewhere", save)
		}
	}
	return nil
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// read indexes the file as the recording is indexed.
func (f *baselineFile) read(ctx context.Context, recording *index.Index, use func(*index.Index) error) error {
	file, err := capturefile.Open(f.path, importers.Converter())
	if err != nil {
		return err
	}
	defer file.Close()
	x, err := index.Build(ctx, file, file.Size(), recording.Games(), recording.GameData(), nil)
	if err == nil {
		err = use(x)
	}
	return cli.About(f.path, cmp.Or(file.Verify(), err))
}

// chooseBaseline finds a recording's runs, before any time is spent on a replay. judged is the file of the run to be
// judged, or "".
func (c *checkFlags) chooseBaseline(command *cobra.Command, name string, recording *index.Index, judged string) error {
	c.chosen = nil
	if c.baselineFiles == nil {
		return nil
	}
	requests, err := baseline.RequestsOf(recording)
	if err != nil {
		return cli.About(name, err)
	}
	for _, f := range c.baselineFiles {
		if f.requests == nil {
			err := f.read(command.Context(), recording, func(x *index.Index) error {
				own, err := baseline.RequestsOf(x)
				f.requests = &own
				return err
			})
			if err != nil {
				f.requests = nil
				return err
			}
		}
		switch relation := f.requests.RelationTo(requests); {
		case isSameFile(f.path, judged):
			f.isUsed = true
			cli.Warn(command, f.path, []string{"A run cannot vouch for itself, so it is left out of the baseline."})
		case relation == baseline.WholeReplay:
			c.chosen, f.isUsed = append(c.chosen, f), true
		case relation == baseline.CutShort && !f.isNamed:
			cli.Warn(command, f.path, []string{"It lacks requests of " + name + ", so it is left out of that capture's baseline."})
		case c.several || !f.isNamed:
		case relation == baseline.CutShort:
			return fmt.Errorf("%s cannot be a baseline: it lacks requests of %s, so it stopped early or is of another capture", f.path, name)
		default:
			return fmt.Errorf("%s cannot be a baseline: it is a run of another capture than %s", f.path, name)
		}
	}
	if c.chosen == nil {
		return fmt.Errorf("the baseline has no whole run of %s: make some with replay --make-baseline", name)
	}
	return nil
}

// refuseUnusedBaselines is for several captures, where only the end shows that a file is of none.
func (b *baselineFlags) refuseUnusedBaselines() (err error) {
	for _, f := range b.baselineFiles {
		if f.isNamed && !f.isUsed && f.requests != nil {
			err = errors.Join(err, fmt.Errorf("%s cannot be a baseline: it is no whole run of any of these captures", f.path))
		}
	}
	return err
}

// compare holds a run to the recording, and to the baseline that was chosen for it.
func (b *baselineFlags) compare(command *cobra.Command, recorded, replayed *index.Index) (*diff.Result, error) {
	result, err := compare(command, recorded, replayed)
	if err != nil || b.chosen == nil {
		return result, err
	}
	var learned baseline.Baseline
	var endings []bundle.Metadata
	for _, f := range b.chosen {
		err := f.read(context.WithoutCancel(command.Context()), recorded, func(x *index.Index) error {
			if x.Metadata()[stream.CrashKey] != nil {
				return errors.New("it cannot be a baseline: its server crashed")
			}
			endings = append(endings, x.Metadata())
			unchanged, err := compare(command, recorded, x)
			if err != nil {
				return err
			}
			return learned.Add(unchanged)
		})
		if err != nil {
			return nil, err
		}
	}
	aftermath.JudgeState(result, endings...)
	return result, learned.Judge(result)
}

// baselineMaker is replay's flags that make the runs.
type baselineMaker struct {
	folder string
	runs   int
}

func (m *baselineMaker) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&m.folder, "make-baseline", "", "replay each bundle several times, and save the runs in this `FOLDER` for --baseline")
	command.Flags().IntVar(&m.runs, "runs", 5, "make a baseline of `N` runs")
	command.MarkFlagsMutuallyExclusive("make-baseline", "save")
	command.MarkFlagsMutuallyExclusive("make-baseline", "baseline")
}

// planRuns lists the bundles to replay, each as often as it is to be, and where to save each run.
func (o *replayOptions) planRuns(command *cobra.Command, bundles []string) (plays, saves []string, err error) {
	const mostRuns = 100
	switch {
	case o.maker.folder == "" && command.Flags().Changed("runs"):
		return nil, nil, cli.UsageError(command, errors.New("--runs needs --make-baseline"))
	case o.maker.folder == "":
		saves, err = o.savePaths(bundles)
		return bundles, saves, err
	case o.maker.runs < 2 || o.maker.runs > mostRuns:
		return nil, nil, cli.UsageError(command, fmt.Errorf("--runs takes a number from 2 to %d", mostRuns))
	}
	if err := os.MkdirAll(o.maker.folder, 0o755); err != nil {
		return nil, nil, err
	}
	for _, path := range bundles {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		numbered := func(n int) string { return filepath.Join(o.maker.folder, fmt.Sprintf("%s-%d.bundle", name, n)) }
		if _, err := os.Stat(numbered(o.maker.runs + 1)); err == nil {
			return nil, nil, fmt.Errorf("%s is of an earlier baseline, and would be mixed into this one: remove it", numbered(o.maker.runs+1))
		}
		for n := range o.maker.runs {
			save := numbered(n + 1)
			if slices.Contains(saves, save) {
				return nil, nil, fmt.Errorf("two bundles would be saved as %s", save)
			}
			if err := o.checkSave(save, bundles...); err != nil {
				return nil, nil, err
			}
			plays, saves = append(plays, path), append(saves, save)
		}
	}
	return plays, saves, nil
}
