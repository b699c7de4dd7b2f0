package recordcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/viewer/terminal"
)

// specFlags describe one capture.
type specFlags struct {
	wanted          recorder.CaptureSpec
	rotate, diskCap sizeFlag
	command         *cobra.Command
}

func (o *specFlags) add(command *cobra.Command) {
	flags := command.Flags()
	o.command = command
	flags.StringVarP(&o.wanted.Path, "output", "o", "", "write the capture to this new `FILE`; with rotation, a time joins its name")
	flags.StringVar(&o.wanted.Account, "account", "", "capture only the account with this `NAME`")
	flags.StringVar(&o.wanted.Character, "character", "", "capture only the character, or the Minecraft player, with this `NAME`")
	flags.BoolVar(&o.wanted.AnyCase, "any-case", false, "match that name in any letter case, as a server on MySQL does")
	flags.Var((*durationFlag)(&o.wanted.Limit), "for", "stop the capture after this long, such as 30m")
	flags.Var(&o.rotate, "rotate-size", "start a new file at this size")
	flags.Var((*durationFlag)(&o.wanted.RotateEvery), "rotate-every", "start a new file after this long")
	flags.Var((*durationFlag)(&o.wanted.KeepFor), "keep-for", "delete the capture's files at this age")
	flags.Var(&o.diskCap, "disk-cap", "delete its oldest files to stay under this size")
}

func (o *specFlags) spec() (spec recorder.CaptureSpec, err error) {
	spec = o.wanted
	spec.RotateSize, spec.DiskCap = int64(o.rotate), int64(o.diskCap)
	spec.Account, spec.Character = strings.TrimSpace(spec.Account), strings.TrimSpace(spec.Character)
	// An empty name, as from a script's unset variable, must not mean everyone.
	for _, name := range []string{"account", "character"} {
		if o.command.Flags().Changed(name) && spec.Account+spec.Character == "" {
			return spec, fmt.Errorf("--%s needs a name", name)
		}
	}
	if info, err := os.Stat(spec.Path); err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(spec.Path), "/") {
		return spec, fmt.Errorf("%s is a folder; -o takes a file, such as %s", spec.Path, filepath.Join(spec.Path, "all.bundle"))
	}
	if spec.Path != "" {
		spec.Path, err = filepath.Abs(spec.Path)
	}
	return spec, err
}

func addControlFlag(command *cobra.Command, path *string) {
	command.PersistentFlags().StringVar(path, "control", "", "the control socket's `PATH` (default: in the user's cache folder)")
}

func controlFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "brickshark"), err
}

func (o *recordOptions) openControl(proxy recorder.Proxy) (io.Closer, error) {
	if o.control != "" {
		return proxy.Control(o.control)
	}
	folder, err := controlFolder()
	if err != nil {
		return nil, err
	}
	return proxy.Control(filepath.Join(folder, fmt.Sprintf("record-%d.sock", proxy.Addr().Port())))
}

// findControl is the socket of the one proxy that this user runs.
func findControl() (string, error) {
	folder, err := controlFolder()
	if err != nil {
		return "", err
	}
	entries, _ := os.ReadDir(folder) // without the folder there is no proxy
	var running []string
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); recorder.Answers(path) {
			running = append(running, path)
		}
	}
	if len(running) != 1 {
		return "", fmt.Errorf("%d proxies of this user are running %q; start `brickshark record`, or choose with --control", len(running), running)
	}
	return running[0], nil
}

type captureOptions struct {
	specFlags
	control string
	json    bool
}

func captureCommand() *cobra.Command {
	var o captureOptions
	command := &cobra.Command{Use: "capture", Short: "Arm, list and stop the captures of a running `brickshark record`"}
	addControlFlag(command, &o.control)
	command.PersistentFlags().BoolVar(&o.json, "json", false, "print the captures as JSON")
	arm := &cobra.Command{
		Use: "arm -o FILE", Short: "Start a capture; for someone who is connected, at once", Args: cli.Arguments(0),
		Example: "  brickshark capture arm --account tamsin_q --for 30m -o tamsin.bundle",
		RunE: func(command *cobra.Command, _ []string) error {
			spec, err := o.spec()
			if err != nil || spec.Path == "" {
				return cli.UsageError(command, cmp.Or(err, errors.New("a capture needs its file")))
			}
			return o.ask(command, recorder.Request{Arm: &spec})
		},
	}
	o.add(arm)
	command.AddCommand(arm, &cobra.Command{
		Use: "list", Short: "List the captures that run, and the last that stopped", Args: cli.Arguments(0),
		RunE: func(command *cobra.Command, _ []string) error { return o.ask(command, recorder.Request{}) },
	}, &cobra.Command{
		Use: "stop ID", Short: "Stop a capture; nobody is disconnected", Args: cli.Arguments(1),
		RunE: func(command *cobra.Command, args []string) error {
			id, err := strconv.Atoi(args[0])
			if err != nil || id < 1 {
				return cli.UsageError(command, errors.New("`brickshark capture list` gives the IDs"))
			}
			return o.ask(command, recorder.Request{Stop: id})
		},
	})
	return command
}

func (o *captureOptions) ask(command *cobra.Command, request recorder.Request) (err error) {
	if o.control == "" {
		o.control, err = findControl()
		if err != nil {
			return err
		}
	}
	captures, err := recorder.Ask(o.control, request)
	if err != nil {
		return err
	}
	if o.json {
		return cli.PrintJSON(command.OutOrStdout(), map[string]any{"captures": captures}, "  ")
	}
	table := cli.NewTable(command.OutOrStdout(), 0)
	fmt.Fprintln(table, "ID\tOF\tRECORDS\tLOST\tSIZE\tFILE\tSTATE")
	for _, c := range captures {
		state := "running"
		if c.Stopped != "" {
			state = strings.TrimSuffix("stopped, as "+c.Stopped+": "+c.Error, ": ")
		} else if !c.Until.IsZero() {
			state += " until " + c.Until.Format("2006-01-02 15:04:05")
		}
		fmt.Fprintf(table, "%d\t%s %s\t%d\t%d\t%s\t%s\t%s\n", c.ID, c.Target, terminal.Escape(c.Name), c.Records, c.Lost, humanize.IBytes(uint64(c.Bytes)), terminal.Escape(c.File), terminal.Escape(state))
	}
	return table.Flush()
}
