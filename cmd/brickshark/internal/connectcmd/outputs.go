package connectcmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/plugin"
	"brickshark/viewer/game/all"
	"brickshark/viewer/watch"
)

const (
	origin = "brickshark-connect"
	// waitingRecords is how far the disk and the events may fall behind before the connection waits for them.
	waitingRecords = 1 << 16
)

// outputs takes the session's records to the bundle, and their events to the plugins and standard output.
type outputs struct {
	records chan bundle.Record
	done    sync.WaitGroup
	err     error

	file   *os.File // nil without -o, as is writer
	writer *bundle.Writer
	events *watch.Live // nil if nobody wants them
	hub    *watch.Hub
}

func (o *options) openOutputs(command *cobra.Command, plugins *plugin.Host) (out *outputs, err error) {
	metadata := pcapimport.LiveMetadata(origin)
	out = &outputs{records: make(chan bundle.Record, waitingRecords), hub: watch.NewHub(0)}
	if !o.quiet || len(o.plugins) > 0 {
		out.events, err = watch.NewLive(metadata, all.Games, func(event watch.Event) {
			plugins.Publish(event)
			out.hub.Publish(event)
		})
		if err != nil {
			return nil, err
		}
	}
	if o.output != "" {
		if out.file, err = os.OpenFile(o.output, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err != nil {
			return nil, err
		}
		if out.writer, err = bundle.NewWriter(out.file, metadata); err != nil {
			return nil, errors.Join(err, out.file.Close())
		}
	}
	if !o.quiet {
		subscription := out.hub.Subscribe()
		out.done.Go(func() { printEvents(command, subscription) })
	}
	out.done.Go(func() { out.run(command) })
	return out, nil
}

func (out *outputs) add(record bundle.Record) { out.records <- record }

// run says at once when an output fails, and goes on with the other.
func (out *outputs) run(command *cobra.Command) {
	defer out.hub.Close()
	fail := func(what string, err error) {
		err = fmt.Errorf("%s: %w", what, err)
		command.PrintErrln("brickshark:", cli.EscapeLines(err.Error()))
		out.err = errors.Join(out.err, err)
	}
	for record := range out.records {
		if err := out.save(record); err != nil {
			fail("the rest of the session is not saved", err)
			out.writer = nil
		}
		if out.events == nil {
			continue
		}
		if err := out.events.Add(record); err != nil {
			fail("the events have stopped", err)
			out.events = nil
		}
	}
}

// save flushes whenever it has caught up, for those who follow the file.
func (out *outputs) save(record bundle.Record) error {
	if out.writer == nil {
		return nil
	}
	if err := out.writer.Write(record); err != nil || len(out.records) > 0 {
		return err
	}
	return out.writer.Flush()
}

func printEvents(command *cobra.Command, subscription *watch.Subscription) {
	defer subscription.Cancel()
	for {
		events, err := subscription.Next()
		if err == nil {
			err = watch.Write(command.OutOrStdout(), events...)
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				command.PrintErrln("brickshark: no more events are printed:", err)
			}
			return
		}
	}
}

// close is for when no more records will come.
func (out *outputs) close() error {
	close(out.records)
	out.done.Wait()
	if out.file == nil {
		return out.err
	}
	return errors.Join(out.err, out.file.Close())
}
