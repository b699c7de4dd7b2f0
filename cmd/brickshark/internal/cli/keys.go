package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"brickshark/bundle/format"
)

// AddKeysFlag adds --keys.
func (in *Input) AddKeysFlag(command *cobra.Command) {
	command.Flags().StringVar(&in.keysPath, "keys", "", "a text `FILE` with the keys of an encrypted pcap, one a line in hex")
}

// Keys is those of --keys, once Opener has been called.
func (in *Input) Keys() []format.Key { return in.keys }

// loadKeys reads the file once, so it may be a pipe.
func (in *Input) loadKeys() error {
	if in.keysPath == "" || in.keys != nil {
		return nil
	}
	if err := RefuseStandardInput(in.keysPath); err != nil {
		return err
	}
	file, err := os.Open(in.keysPath)
	if err != nil && format.IsKeys([]byte(in.keysPath)) {
		return errors.New("--keys takes the name of a file of keys, not a key")
	} else if err != nil {
		return err
	}
	defer file.Close()
	in.keys, err = format.ReadKeys(file)
	return About(in.keysPath, err)
}
