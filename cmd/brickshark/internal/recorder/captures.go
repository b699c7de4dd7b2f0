package recorder

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"brickshark/cmd/brickshark/internal/spool"
)

// MaxCaptures is how many run at once: a record's header has a bit for each.
const MaxCaptures = 8

// CaptureSpec says whom to capture, and where to. With neither name it is everyone.
type CaptureSpec struct {
	spool.Files
	Account   string        `json:"account,omitempty"`
	Character string        `json:"character,omitempty"`
	AnyCase   bool          `json:"anyCase,omitempty"` // on SQLite, names that differ in letter case are different people's
	Limit     time.Duration `json:"limit,omitempty"`
	Resume    bool          `json:"-"` // as spool.Options has it
}

// Status is a capture that runs, or that lately stopped.
type Status struct {
	spool.Totals
	ID      int       `json:"id"`
	Slot    int       `json:"slot"`
	Target  string    `json:"target"` // "account", "character" or "everything"
	Name    string    `json:"name"`
	Started time.Time `json:"started"`
	Until   time.Time `json:"until,omitzero"`
	Stopped string    `json:"stopped,omitempty"` // why
	Error   string    `json:"error,omitempty"`
}

type capture struct {
	CaptureSpec
	spool    *spool.Spool
	status   Status
	timer    *time.Timer
	stopping sync.Once
	final    Status
}

func (c *capture) names(owner Owner, anyCase bool) bool {
	same := func(a, b string) bool { return a == b || anyCase && strings.EqualFold(a, b) }
	switch {
	case c.Account != "":
		return same(owner.Account, c.Account)
	case c.Character != "":
		return same(owner.Character, c.Character) || same(owner.Pending, c.Character)
	}
	return true
}

// NoteNearMiss logs it if a capture would want an owner but for the letter case.
func (r *Recorder) NoteNearMiss(owner Owner) {
	for slot := range r.slots {
		if c := r.slots[slot].Load(); c != nil && !c.names(owner, c.AnyCase) && c.names(owner, true) {
			r.Warn("someone is not captured, whose name differs only in letter case; see --any-case", "id", c.status.ID, "name", c.status.Name)
		}
	}
}

// Arm starts a capture. For someone who is connected, it starts at once.
func (r *Recorder) Arm(spec CaptureSpec) (Status, error) {
	c := &capture{CaptureSpec: spec, status: Status{Target: "everything", Name: spec.Account + spec.Character, Started: time.Now()}}
	switch {
	case spec.Account != "" && spec.Character != "" || spec.Limit < 0:
		return Status{}, errors.New("a capture is of an account or of a character, and its time limit is not negative")
	case spec.Account != "":
		c.status.Target = "account"
	case spec.Character != "":
		c.status.Target = "character"
	}
	// A slow disk must not hold up the mutex that logins need.
	r.arming.Lock()
	defer r.arming.Unlock()
	for c.status.Slot < MaxCaptures && r.slots[c.status.Slot].Load() != nil {
		c.status.Slot++
	}
	if c.status.Slot == MaxCaptures {
		return Status{}, fmt.Errorf("%d captures are running already; stop one first", MaxCaptures)
	}
	c.status.ID = r.armed + 1
	metadata := r.game.Metadata()
	metadata["captureId"], metadata["target"], metadata["recorder"] = c.status.ID, c.status.Target, "brickshark "+r.Version
	var err error
	c.spool, err = spool.Open(spool.Options{
		Files: spec.Files, Resume: spec.Resume, Buffering: r.Buffering, Failed: func(error) { r.stopLater(c, "its disk failed") }, Wrap: r.Wrap,
		Deleted:  func(path string) { r.Log.Info("an old file was deleted", "id", c.status.ID, "file", path) },
		Metadata: metadata, ContextBesideHold: r.game.LargeEntryState,
	})
	if err != nil {
		return Status{}, err
	}
	r.armed++
	if spec.Limit > 0 {
		c.status.Until = c.status.Started.Add(spec.Limit)
		c.timer = time.AfterFunc(spec.Limit, func() { r.stopLater(c, "its time was up") })
	}
	r.slots[c.status.Slot].Store(c)
	if file := c.spool.Totals().File; file != spec.Path && !spec.IsSeries() {
		r.Log.Warn("the capture's file exists, so it goes on in a new one beside it", "existing", spec.Path, "file", file)
	}
	r.Log.Info("a capture was armed", "id", c.status.ID, "target", c.status.Target, "name", c.status.Name, "file", c.spool.Totals().File)
	r.mutex.Lock()
	taps := slices.Collect(maps.Keys(r.taps))
	r.mutex.Unlock()
	for _, t := range taps {
		t.connection.CatchUp()
	}
	return c.now(), nil
}

func (c *capture) now() Status {
	status := c.status
	status.Totals = c.spool.Totals()
	return status
}

// stopLater waits for Arm to have finished with the capture.
func (r *Recorder) stopLater(c *capture, why string) {
	r.arming.Lock()
	armed := r.slots[c.status.Slot].Load() == c
	r.arming.Unlock()
	if armed {
		r.stop(c, why)
	}
}

func (r *Recorder) stop(c *capture, why string) Status {
	c.stopping.Do(func() {
		if c.timer != nil {
			c.timer.Stop()
		}
		err := c.spool.Close()
		c.final = c.now()
		c.final.Stopped = why
		if err != nil {
			c.final.Error = err.Error()
		}
		const remembered = 16
		r.mutex.Lock()
		r.stopped = append(r.stopped[max(len(r.stopped)-remembered+1, 0):], c.final)
		r.slots[c.status.Slot].Store(nil)
		r.mutex.Unlock()
		r.Log.Info("a capture stopped", "id", c.final.ID, "why", why, "records", c.final.Records, "lost", c.final.Lost, "file", c.final.File, "error", c.final.Error)
	})
	return c.final
}

// Stop ends the capture with an ID.
func (r *Recorder) Stop(id int) (Status, error) {
	for slot := range r.slots {
		if c := r.slots[slot].Load(); c != nil && c.status.ID == id {
			return r.stop(c, "it was asked to"), nil
		}
	}
	return Status{}, fmt.Errorf("no capture %d is running", id)
}

// List gives the captures in the order in which they were armed.
func (r *Recorder) List() []Status {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	list := append([]Status{}, r.stopped...)
	for slot := range r.slots {
		if c := r.slots[slot].Load(); c != nil {
			list = append(list, c.now())
		}
	}
	slices.SortFunc(list, func(a, b Status) int { return a.ID - b.ID })
	return list
}
