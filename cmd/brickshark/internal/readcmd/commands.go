// Package readcmd has the commands that print what a capture holds.
package readcmd

import "github.com/spf13/cobra"

// AddTo adds the commands to root.
func AddTo(root *cobra.Command) {
	root.AddCommand(
		infoCommand(), decodeCommand(), searchCommand(), packetCommand(), checkCommand(), auditCommand(), connectionsCommand(),
		eventsCommand(), objectsCommand(), statsCommand(), worldsCommand(), positionsCommand(), propertyCommand(),
		playerCommand(), fileCommand(), watchCommand(),
	)
}
