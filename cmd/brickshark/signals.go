package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// Under nohup a hang-up is ignored, which listening for it would undo.
var survivesHangUp = signal.Ignored(syscall.SIGHUP)

// interruptible ends at Ctrl-C, so that the command can clean up.
func interruptible(command *cobra.Command) (context.Context, context.CancelFunc) {
	return untilInterrupt(command.Context())
}

func untilInterrupt(ctx context.Context) (context.Context, context.CancelFunc) {
	if survivesHangUp {
		return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	}
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// writingProgress shows progress, and fails at Ctrl-C also in a pass that writes nothing.
func writingProgress(command *cobra.Command) (progress func(done float64) error, finish func()) {
	bar := newProgress(command, "Writing")
	ctx, stop := interruptible(command)
	context.AfterFunc(ctx, stop)
	return func(done float64) error {
			bar.show(done)
			return context.Cause(ctx)
		}, func() {
			bar.finish()
			stop()
		}
}
