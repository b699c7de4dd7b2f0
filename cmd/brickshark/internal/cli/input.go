package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"brickshark/bundle/format"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/game"
	"brickshark/viewer/game/all"
	"brickshark/viewer/game/all/importers"
	"brickshark/viewer/index"
	"brickshark/viewer/terminal"
)

// Input is the flags of every command that reads a bundle.
type Input struct {
	Database, Locale string
	RosterOnly       bool // the command has no use for the scene
	loaded           []game.Data
	keysPath         string
	keys             []format.Key
}

// AddDatabaseFlag adds --cdserver and --keys.
func (in *Input) AddDatabaseFlag(command *cobra.Command) {
	command.Flags().StringVar(&in.Database, "cdserver", "", "the game's database, a CDServer.sqlite or cdclient.fdb `FILE`")
	in.AddKeysFlag(command)
}

// AddNameFlags adds --cdserver, --keys and --locale.
func (in *Input) AddNameFlags(command *cobra.Command) {
	in.AddDatabaseFlag(command)
	command.Flags().StringVar(&in.Locale, "locale", "", "the client's locale.xml `FILE`, for the names that players see")
}

// loadGameData hands load the file of each flag that is given, and checks what load says of it.
func (in *Input) loadGameData(command *cobra.Command, load func(path string) (isDatabase bool, notices []string, err error)) error {
	for _, file := range []struct {
		path, wanted string
		isDatabase   bool
	}{{in.Database, "--cdserver takes a CDServer.sqlite or cdclient.fdb", true}, {in.Locale, "--locale takes a locale.xml", false}} {
		if file.path == "" {
			continue
		}
		if err := RefuseStandardInput(file.path); err != nil {
			return err
		}
		isDatabase, notices, err := load(file.path)
		if err != nil {
			return err
		}
		if isDatabase != file.isDatabase {
			return fmt.Errorf("%s: it is the wrong kind of game data: %s", file.path, file.wanted)
		}
		Warn(command, file.path, notices)
	}
	return nil
}

// gameData loads the files at its first call.
func (in *Input) gameData(command *cobra.Command) ([]game.Data, error) {
	if in.loaded != nil {
		return in.loaded, nil
	}
	var layers []game.Data
	if in.RosterOnly {
		layers = append(layers, game.RosterOnly{})
	}
	err := in.loadGameData(command, func(path string) (bool, []string, error) {
		tables, err := load.Path(path)
		if err != nil {
			return false, nil, err
		}
		layers = append(layers, tables)
		return tables.Components != nil, tables.Notices, nil
	})
	if err == nil {
		in.loaded = layers
	}
	return in.loaded, err
}

// Opener loads the game data and the keys. What it returns may be called from several goroutines.
func (in *Input) Opener(command *cobra.Command) (func(io.ReaderAt, int64) (*index.Index, error), error) {
	if err := in.loadKeys(); err != nil {
		return nil, err
	}
	data, err := in.gameData(command)
	return func(file io.ReaderAt, size int64) (*index.Index, error) {
		return index.Build(command.Context(), file, size, all.Games, data, nil)
	}, err
}

// Run makes a command's RunE, which indexes the capture named by the first argument.
func (in *Input) Run(use func(*cobra.Command, *index.Index) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		x, file, err := in.Open(command, args[0])
		if err != nil {
			return err
		}
		defer file.File.Close()
		err = use(command, x)
		return cmp.Or(About(args[0], file.Verify()), err)
	}
}

// RunOnViewer is Run for a command that prints what the public API returns.
func (in *Input) RunOnViewer(use func(*cobra.Command, *viewer.Capture) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		file, err := in.openCapture(command, args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		bar := NewProgress(command, "Reading")
		options := viewer.Options{Progress: bar.Show}
		err = in.loadGameData(command, func(path string) (bool, []string, error) {
			data, err := viewer.LoadGameData(path)
			if err != nil {
				return false, nil, err
			}
			options.GameData = append(options.GameData, data)
			return data.IsDatabase(), data.Notices(), nil
		})
		if err != nil {
			return err
		}
		capture, err := viewer.Open(command.Context(), file, file.Size(), options)
		bar.Finish()
		if err := cmp.Or(file.Verify(), err); err != nil {
			return About(args[0], err)
		}
		Warn(command, args[0], append(file.Notices, capture.Notices()...))
		err = use(command, capture)
		return cmp.Or(About(args[0], file.Verify()), err)
	}
}

// File is a capture's file.
type File struct {
	*capturefile.File
	command *cobra.Command
	path    string
}

// Close warns if the file has changed since it was opened.
func (f *File) Close() error {
	if err := f.Verify(); err != nil {
		Warn(f.command, f.path, []string{index.Sentence(err.Error())})
	}
	return f.File.Close()
}

// Open indexes a capture, and says what is wrong with it. The caller closes the file.
func (in *Input) Open(command *cobra.Command, path string) (*index.Index, *File, error) {
	x, file, err := in.OpenQuietly(command, path)
	if err != nil {
		return nil, nil, err
	}
	Warn(command, path, append(file.Notices, x.Notices()...))
	return x, &File{file, command, path}, nil
}

// OpenQuietly is Open without the warnings.
func (in *Input) OpenQuietly(command *cobra.Command, path string) (*index.Index, *capturefile.File, error) {
	return in.open(command, path, func(file *capturefile.File, data []game.Data, progress func(float64)) (*index.Index, error) {
		return index.Build(command.Context(), file, file.Size(), all.Games, data, progress)
	})
}

// OpenListed is OpenQuietly for a command that has the game read the records itself. The index only lists them.
func (in *Input) OpenListed(command *cobra.Command, path string) (*index.Index, *capturefile.File, error) {
	return in.open(command, path, func(file *capturefile.File, data []game.Data, progress func(float64)) (*index.Index, error) {
		x, err := index.Open(file, file.Size(), all.Games, data...)
		if err != nil {
			return nil, err
		}
		return x, x.ListAll(command.Context(), progress)
	})
}

type indexer func(file *capturefile.File, data []game.Data, progress func(done float64)) (*index.Index, error)

func (in *Input) open(command *cobra.Command, path string, build indexer) (x *index.Index, file *capturefile.File, err error) {
	if file, err = in.openCapture(command, path); err != nil {
		return nil, nil, err
	}
	data, err := in.gameData(command)
	if err == nil {
		bar := NewProgress(command, "Reading")
		x, err = build(file, data, bar.Show)
		bar.Finish()
		err = About(path, cmp.Or(file.Verify(), err))
	}
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return x, file, nil
}

func (in *Input) openCapture(command *cobra.Command, path string) (*capturefile.File, error) {
	if err := RefuseStandardInput(path); err != nil {
		return nil, err
	}
	if err := in.loadKeys(); err != nil {
		return nil, err
	}
	file, err := capturefile.Open(path, importers.Converter(in.keys...))
	if err != nil {
		return nil, err
	}
	Warn(command, path, file.KeyNotices)
	if file.IsTrafficZip {
		Warn(command, path, []string{InventedTimes})
	}
	return file, nil
}

// InventedTimes is the notice for traffic zips whose times are not estimated.
const InventedTimes = "Times are invented: a traffic zip has none, so packets are a millisecond apart. " +
	"`brickshark import-live --estimate-times` estimates them, as the page does."

// RefuseStandardInput explains "-", unless a file has that name.
func RefuseStandardInput(paths ...string) error {
	if _, err := os.Stat("-"); err != nil && slices.Contains(paths, "-") {
		return errors.New("this needs a file, and cannot read standard input (-); save the data and give the file's name")
	}
	return nil
}

// About names the file that an error, if there is one, is about.
func About(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Warn prints what is wrong with a file.
func Warn(command *cobra.Command, path string, notices []string) {
	for _, notice := range notices {
		command.PrintErrf("brickshark: %s: %s\n", terminal.Escape(path), EscapeLines(notice))
	}
}
