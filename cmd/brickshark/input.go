package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"brickshark/viewer"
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
		defer file.Close()
		return use(command, capture)
	}
}

// open indexes a bundle. The caller closes the file.
func (in *input) open(command *cobra.Command, path string) (capture *viewer.Capture, file *os.File, err error) {
	file, size, err := openFile(path)
	if err != nil {
		return nil, nil, err
	}
	if in.loaded == nil {
		in.loaded, err = in.gameData(command)
	}
	if err == nil {
		bar := newProgress(command, "Reading")
		capture, err = viewer.Open(command.Context(), file, size, viewer.Options{GameData: in.loaded, Progress: bar.show})
		if bar.finish(); err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	warn(command, path, capture.Notices())
	return capture, file, nil
}

func openFile(path string) (file *os.File, size int64, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s: it is a folder or a pipe, not a file", path)
	}
	file, err = os.Open(path)
	return file, info.Size(), err
}

func warn(command *cobra.Command, path string, notices []string) {
	for _, notice := range notices {
		command.PrintErrf("brickshark: %s: %s\n", path, notice)
	}
}
