// Package replaycmd has the commands that replay captures and compare servers' answers.
package replaycmd

import "github.com/spf13/cobra"

// AddTo adds the commands to root.
func AddTo(root *cobra.Command) {
	root.AddCommand(replayCommand(), replayTargetCommand(), diffCommand())
}
