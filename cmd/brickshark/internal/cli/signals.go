package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// Under nohup a hang-up is ignored, which listening for it would undo.
var survivesHangUp = signal.Ignored(syscall.SIGHUP)

// UntilInterrupt ends at Ctrl-C, so that the command can clean up.
func UntilInterrupt(ctx context.Context) (context.Context, context.CancelFunc) {
	if survivesHangUp {
		return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	}
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
