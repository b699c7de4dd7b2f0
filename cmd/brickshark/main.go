// Command brickshark reads LEGO Universe packet captures.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/connectcmd"
	"brickshark/cmd/brickshark/internal/playcmd"
	"brickshark/cmd/brickshark/internal/readcmd"
	"brickshark/cmd/brickshark/internal/recordcmd"
	"brickshark/cmd/brickshark/internal/replaycmd"
	"brickshark/cmd/brickshark/internal/sandbox"
	"brickshark/cmd/brickshark/internal/writecmd"
)

// version is set by the Makefile.
var version = "development"

func main() {
	sandbox.Supervise()
	cli.CollectEarly()
	if err := rootCommand().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "brickshark:", cli.EscapeLines(err.Error()))
		os.Exit(cli.ExitStatus(err))
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "brickshark",
		Short: "Read game packet captures",
		Long: "Brickshark reads packet captures of LEGO Universe (DarkflameServer's bundles), Asheron's Call and Minecraft 1.8.\n" +
			"To watch one in 3D, run brickshark-serve and drop the bundle on the page.",
		Example: "  brickshark demo demo.bundle\n" +
			"  brickshark info demo.bundle\n" +
			"  brickshark decode capture.bundle --fields --cdserver CDServer.sqlite",
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(cli.UsageError)
	readcmd.AddTo(root)
	writecmd.AddTo(root)
	recordcmd.AddTo(root)
	replaycmd.AddTo(root)
	playcmd.AddTo(root)
	connectcmd.AddTo(root)
	return root
}
