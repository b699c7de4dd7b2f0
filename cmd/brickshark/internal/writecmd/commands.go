// Package writecmd has the commands that write bundles and tables.
package writecmd

import "github.com/spf13/cobra"

// AddTo adds the commands to root.
func AddTo(root *cobra.Command) {
	root.AddCommand(anonymiseCommand(), exportCommand(), tableCommand(), importLiveCommand(), demoCommand())
}
