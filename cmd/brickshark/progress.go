package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// progress is a bar on stderr. It shows only on a terminal, and only once a job has taken a while.
type progress struct {
	terminal *os.File
	label    string
	started  time.Time
	bar      *progressbar.ProgressBar
}

const progressSteps = 1000

func newProgress(command *cobra.Command, label string) *progress {
	p := &progress{label: label, started: time.Now()}
	if file, isFile := command.ErrOrStderr().(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

func (p *progress) show(done float64) {
	if p.terminal == nil || time.Since(p.started) < 200*time.Millisecond {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(progressSteps, progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription(p.label), progressbar.OptionThrottle(50*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(int(done * (progressSteps - 1)))
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
