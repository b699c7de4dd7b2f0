package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"brickshark/viewer/capturefile"
	"brickshark/viewer/index"
)

const followInterval = 100 * time.Millisecond

// follow calls show at first and whenever the index has grown, until Ctrl-C or an error.
func follow(command *cobra.Command, path string, file *capturefile.File, x *index.Index, show func(context.Context) error) error {
	if file.Converted() {
		return errors.New(path + ": a compressed bundle or a pcap cannot be followed")
	}
	ctx, stop := interruptible(command)
	defer stop()
	// A write to a full pipe does not see ctx, so a second Ctrl-C must end the program.
	context.AfterFunc(ctx, stop)
	var told []string
	for grown := true; ; {
		if grown {
			notices := x.Notices()
			if cut := x.Truncation(); cut != nil && !cut.Damaged {
				notices = slices.DeleteFunc(notices, func(notice string) bool { return notice == index.TruncationNotice(cut) })
			}
			warn(command, path, slices.DeleteFunc(slices.Clone(notices), func(notice string) bool { return slices.Contains(told, notice) }))
			told = notices
			if err := show(ctx); err != nil && ctx.Err() == nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(followInterval):
		}
		var err error
		if grown, err = file.Grow(); grown {
			x.Grow(file, file.Size())
			err = x.Finish()
		}
		if err != nil {
			return about(path, err)
		}
	}
}
