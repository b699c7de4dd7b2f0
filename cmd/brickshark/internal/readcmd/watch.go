package readcmd

import (
	"bufio"
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/plugin"
	"brickshark/viewer/watch"
)

type watchOptions struct {
	cli.Input
	follow  bool
	client  string
	plugins []string
}

func watchCommand() *cobra.Command {
	var o watchOptions
	command := &cobra.Command{
		Use:   "watch CAPTURE",
		Short: "Print a JSON line for each object that spawns, changes, moves, speaks or goes",
		Long: "Print a capture's events as JSON lines: spawned, updated, moved, despawned, chat and connection. See docs/json.md.\n" +
			"With --plugin, the events go to the plugins instead.",
		Example: "  brickshark watch capture.bundle --cdserver CDServer.sqlite\n" +
			"  brickshark watch capture.bundle --follow | jq -r 'select(.event == \"chat\") | .text'\n" +
			"  brickshark watch capture.bundle --plugin 'go run docs/examples/plugins/radar/main.go'",
		Args: cli.Arguments(1),
		RunE: o.watch,
	}
	command.Flags().BoolVarP(&o.follow, "follow", "f", false, "go on as records are written, until Ctrl-C")
	command.Flags().StringVar(&o.client, "client", "", "the game client's `FOLDER`, to add the objects of its levels")
	plugin.AddFlag(command, &o.plugins)
	o.AddNameFlags(command)
	return command
}

// A file can wait for a plugin, as a connection cannot.
const patienceWithPlugins = 10 * time.Second

// watching is one run of the command.
type watching struct {
	*watchOptions
	command *cobra.Command
	out     *bufio.Writer
	tell    func(watch.Event)
	levels  *watch.Levels
	watcher *watch.Watcher
}

func (o *watchOptions) watch(command *cobra.Command, args []string) (err error) {
	w := &watching{watchOptions: o, command: command, out: bufio.NewWriter(command.OutOrStdout())}
	if o.client != "" {
		w.levels, err = watch.OpenLevels(o.client, func(notice string) { cli.Warn(command, o.client, []string{notice}) })
		if err != nil {
			return err
		}
	}
	ctx, fail := context.WithCancelCause(command.Context())
	defer fail(nil)
	command.SetContext(ctx)
	w.tell = func(event watch.Event) {
		if err := watch.Write(w.out, event); err != nil {
			fail(err)
		}
	}
	if len(o.plugins) > 0 {
		host, err := plugin.Start(plugin.Options{Commands: o.plugins, Log: command.ErrOrStderr(), Patience: patienceWithPlugins})
		if err != nil {
			return err
		}
		defer host.Close()
		w.tell = host.Publish
	}

	path := args[0]
	if o.follow {
		path = newestOf(path)
	}
	next, err := w.watchFile(path)
	for next != "" && err == nil {
		command.PrintErrln("brickshark: the capture goes on in", next)
		next, err = w.watchFile(next)
	}
	return cmp.Or(w.out.Flush(), err)
}

func (w *watching) watchFile(path string) (next string, err error) {
	open := w.OpenListed
	if w.follow {
		open = w.OpenQuietly // only a whole index can grow
	}
	x, file, err := open(w.command, path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if w.watcher == nil {
		w.watcher = watch.New(x, w.tell)
		w.watcher.Levels = w.levels
		if x.LacksDatabase() {
			w.command.PrintErrln("brickshark: without --cdserver, most objects have no kind, place or health")
		}
	} else {
		w.watcher.GoOnIn(x)
	}
	if w.follow {
		next, err = follow(w.command, path, file, x, func(ctx context.Context) error { return cmp.Or(w.watcher.CatchUp(ctx), w.out.Flush()) })
	} else {
		told := x.Notices()
		cli.Warn(w.command, path, append(file.Notices, told...))
		err = cmp.Or(w.watcher.CatchUp(w.command.Context()), w.out.Flush())
		warnOfNew(w.command, path, w.watcher.Notices(), told)
		err = cli.About(path, cmp.Or(file.Verify(), err))
	}
	if err != nil {
		return "", err
	}
	return next, cli.About(path, w.watcher.Finish())
}
