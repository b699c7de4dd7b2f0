package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// Progress is a bar on stderr. It shows only on a terminal, and only once a job has taken a while.
type Progress struct {
	terminal *os.File
	label    string
	started  time.Time
	bar      *progressbar.ProgressBar
}

const progressSteps = 1000

// NewProgress starts the clock of a job.
func NewProgress(command *cobra.Command, label string) *Progress {
	p := &Progress{label: label, started: time.Now()}
	if file, isFile := command.ErrOrStderr().(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

// Show takes the share of the job that is done, from 0 to 1.
func (p *Progress) Show(done float64) {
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

// Finish clears the bar.
func (p *Progress) Finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
