package readcmd

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/index"
)

const followInterval = 100 * time.Millisecond

// follow calls show at first and whenever the index has grown, until Ctrl-C or an error. When a
// rotation or a restart has ended the file, it returns the next.
func follow(command *cobra.Command, path string, file *capturefile.File, x *index.Index, show func(context.Context) error) (next string, err error) {
	if file.Converted() {
		return "", errors.New(path + ": a compressed bundle or a pcap cannot be followed, nor a replay file")
	}
	ctx, stop := cli.UntilInterrupt(command.Context())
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
			warnOfNew(command, path, notices, told)
			told = notices
			if err := show(ctx); err != nil && ctx.Err() == nil {
				return "", err
			}
		}
		select {
		case <-ctx.Done():
			return "", nil
		case <-time.After(followInterval):
		}
		next = successor(path) // first, since the file may grow until then
		if grown, err = file.Grow(); grown {
			x.Grow(file, file.Size())
			err = x.Finish()
		}
		if err != nil {
			return "", cli.About(path, err)
		}
		if !grown && next != "" {
			return next, nil
		}
	}
}

func warnOfNew(command *cobra.Command, path string, notices, told []string) {
	cli.Warn(command, path, slices.DeleteFunc(slices.Clone(notices), func(notice string) bool { return slices.Contains(told, notice) }))
}

// successor is the file that a rotation or a restart of the recorder began after this one, or "".
func successor(path string) string {
	name := spool.SeriesOf(path)
	series := spool.Series(name)
	if name == path {
		return firstSince(path, series)
	}
	if at := slices.Index(series, filepath.Clean(path)); at >= 0 && at+1 < len(series) {
		return series[at+1]
	}
	return ""
}

// firstSince passes over the files of a series that ended before path was last written.
func firstSince(path string, series []string) string {
	own, err := os.Stat(path)
	if err != nil {
		return ""
	}
	for _, file := range series {
		if info, err := os.Stat(file); err == nil && !info.ModTime().Before(own.ModTime()) {
			return file
		}
	}
	return ""
}

// newestOf takes the name that a series was given for its newest file.
func newestOf(path string) string {
	if _, err := os.Stat(path); err != nil {
		if series := spool.Series(path); len(series) > 0 {
			return series[len(series)-1]
		}
	}
	return path
}
