// Package recordcmd has the commands that run and control the recording proxy.
package recordcmd

import "github.com/spf13/cobra"

// AddTo adds the commands to root.
func AddTo(root *cobra.Command) {
	root.AddCommand(recordCommand(), captureCommand())
}
