package page

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"time"
)

// job is long work, written as a plain loop and run a slice at a time. The page asks until it is done.
//
// A capture has one job at most. Other requests are answered while it pauses, and they use the same decoder, so a job
// must not pause while it holds decoded values. The record that it is visiting does stay whole.
type job struct {
	number   int
	resume   func() (progress float64, more bool)
	stop     func()
	deadline time.Time
	declared reflect.Type // of its result, in Operations
	outcome  Outcome
	err      error
}

// Outcome is what a job made.
type Outcome struct {
	Result any       `json:"result"`
	File   io.Writer `json:"-"` // from Session.NewFile, or nil
}

// JobState is the answer to "job".
type JobState struct {
	Outcome
	Done     bool    `json:"done"`
	Progress float64 `json:"progress"`
}

type jobRequest struct{ Job int }

var errStopped = errors.New("it was stopped, because the game data changed or other work began")

// startJob returns the job's number. work calls pause often, with its progress from 0 to 1, and gives up on an error.
func (c *capture) startJob(work func(pause func(done float64) error) (Outcome, error)) (int, error) {
	if !c.Done() {
		return 0, errors.New("the capture is still being read")
	}
	c.stopJob()
	c.jobs++
	j := &job{number: c.jobs}
	j.resume, j.stop = iter.Pull(func(yield func(float64) bool) {
		j.outcome, j.err = work(func(done float64) error {
			if time.Now().Before(j.deadline) || yield(done) {
				return nil
			}
			return errStopped
		})
	})
	c.job = j
	return j.number, nil
}

func (c *capture) continueJob(request jobRequest) (JobState, error) {
	j := c.job
	if j == nil || j.number != request.Job {
		return JobState{}, errStopped
	}
	j.deadline = time.Now().Add(sliceTime)
	if progress, more := j.resume(); more {
		return JobState{Progress: progress}, nil
	}
	c.job = nil
	if j.err == nil && reflect.TypeOf(j.outcome.Result) != j.declared {
		return JobState{}, fmt.Errorf("the job made a %T, and the page expects a %v", j.outcome.Result, j.declared)
	}
	return JobState{Outcome: j.outcome, Done: true, Progress: 1}, j.err
}

func (c *capture) cancelJob(request jobRequest) (bool, error) {
	if c.job != nil && c.job.number == request.Job {
		c.stopJob()
	}
	return true, nil
}

func (c *capture) stopJob() {
	if j := c.job; j != nil {
		c.job, j.deadline = nil, time.Time{}
		j.stop()
	}
}
