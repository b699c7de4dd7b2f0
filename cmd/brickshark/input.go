package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"brickshark/viewer"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/index"
	"brickshark/viewer/terminal"
)

// input is the flags of every command that reads a bundle.
type input struct {
	database, locale string
	loaded           []*viewer.GameData
}

func (in *input) addDatabaseFlag(command *cobra.Command) {
	command.Flags().StringVar(&in.database, "cdserver", "", "the game's database, a CDServer.sqlite or cdclient.fdb `FILE`")
}

func (in *input) addNameFlags(command *cobra.Command) {
	in.addDatabaseFlag(command)
	command.Flags().StringVar(&in.locale, "locale", "", "the client's locale.xml `FILE`, for the names that players see")
}

func (in *input) gameData(command *cobra.Command) (all []*viewer.GameData, err error) {
	for _, file := range []struct {
		path, wanted string
		isDatabase   bool
	}{{in.database, "--cdserver takes a CDServer.sqlite or cdclient.fdb", true}, {in.locale, "--locale takes a locale.xml", false}} {
		if file.path == "" {
			continue
		}
		if err := refuseStandardInput(file.path); err != nil {
			return nil, err
		}
		data, err := viewer.LoadGameData(file.path)
		if err != nil {
			return nil, err
		}
		if data.IsDatabase() != file.isDatabase {
			return nil, fmt.Errorf("%s: it is the wrong kind of game data: %s", file.path, file.wanted)
		}
		warn(command, file.path, data.Notices())
		all = append(all, data)
	}
	return all, nil
}

// run makes a command's RunE, which opens the bundle named by the first argument.
func (in *input) run(use func(command *cobra.Command, capture *viewer.Capture) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		capture, file, err := in.open(command, args[0])
		if err != nil {
			return err
		}
		defer file.File.Close()
		err = use(command, capture)
		return cmp.Or(about(args[0], file.Verify()), err)
	}
}

// openBundle warns, when it is closed, if its file has changed meanwhile.
type openBundle struct {
	*capturefile.File
	command *cobra.Command
	path    string
}

func (b *openBundle) Close() error {
	if err := b.Verify(); err != nil {
		warn(b.command, b.path, []string{index.Sentence(err.Error())})
	}
	return b.File.Close()
}

// open indexes a bundle, and says what is wrong with it. The caller closes the file.
func (in *input) open(command *cobra.Command, path string) (*viewer.Capture, *openBundle, error) {
	capture, file, err := in.openQuietly(command, path)
	if err != nil {
		return nil, nil, err
	}
	warn(command, path, append(file.Notices, capture.Notices()...))
	return capture, &openBundle{file, command, path}, nil
}

func (in *input) openQuietly(command *cobra.Command, path string) (capture *viewer.Capture, file *capturefile.File, err error) {
	if file, err = openCapture(path); err != nil {
		return nil, nil, err
	}
	if in.loaded == nil {
		in.loaded, err = in.gameData(command)
	}
	if err == nil {
		bar := newProgress(command, "Reading")
		capture, err = viewer.Open(command.Context(), file, file.Size(), viewer.Options{GameData: in.loaded, Progress: bar.show})
		bar.finish()
		err = about(path, cmp.Or(file.Verify(), err))
	}
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return capture, file, nil
}

func openCapture(path string) (*capturefile.File, error) {
	if err := refuseStandardInput(path); err != nil {
		return nil, err
	}
	return capturefile.Open(path)
}

// refuseStandardInput explains "-", unless a file has that name.
func refuseStandardInput(paths ...string) error {
	if _, err := os.Stat("-"); err != nil && slices.Contains(paths, "-") {
		return errors.New("this needs a file, and cannot read standard input (-); save the data and give the file's name")
	}
	return nil
}

// about names the file that an error, if there is one, is about.
func about(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}

func openFile(path string) (file *os.File, size int64, err error) {
	file, info, err := capturefile.OpenRegular(path)
	if err != nil {
		return nil, 0, err
	}
	return file, info.Size(), nil
}

func warn(command *cobra.Command, path string, notices []string) {
	for _, notice := range notices {
		command.PrintErrf("brickshark: %s: %s\n", terminal.Escape(path), escapeLines(notice))
	}
}
