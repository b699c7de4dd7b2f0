package recorder

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"brickshark/bundle"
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

func (c *capture) wants(who *identity) bool { return c.names(who, c.AnyCase) }

func (c *capture) names(who *identity, anyCase bool) bool {
	same := func(a, b string) bool { return a == b || anyCase && strings.EqualFold(a, b) }
	switch {
	case c.Account != "":
		return who.account != nil && same(who.account.name, c.Account)
	case c.Character != "":
		return same(who.character.name, c.Character) || same(who.character.pending, c.Character)
	}
	return true
}

func (p *Proxy) noteNearMiss(who *identity) {
	for slot := range p.slots {
		if c := p.slots[slot].Load(); c != nil && !c.wants(who) && c.names(who, true) {
			p.warn("someone is not captured, whose name differs only in letter case; see --any-case", "id", c.status.ID, "name", c.status.Name)
		}
	}
}

// Arm starts a capture. For someone who is connected, it starts at once.
func (p *Proxy) Arm(spec CaptureSpec) (Status, error) {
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
	p.arming.Lock()
	defer p.arming.Unlock()
	for c.status.Slot < MaxCaptures && p.slots[c.status.Slot].Load() != nil {
		c.status.Slot++
	}
	if c.status.Slot == MaxCaptures {
		return Status{}, fmt.Errorf("%d captures are running already; stop one first", MaxCaptures)
	}
	c.status.ID = p.armed + 1
	var err error
	c.spool, err = spool.Open(spool.Options{
		Files: spec.Files, Resume: spec.Resume, Buffering: p.Buffering, Failed: func(error) { p.stopLater(c, "its disk failed") }, Wrap: p.wrap,
		Deleted: func(path string) { p.Log.Info("an old file was deleted", "id", c.status.ID, "file", path) },
		Metadata: bundle.Metadata{
			"format": 1, "origin": "dlu-capture", "portable": false, "captureId": c.status.ID, "target": c.status.Target,
			"server": map[string]string{"version": "unknown", "commit": "unknown"}, "recorder": "brickshark " + p.Version,
		},
	})
	if err != nil {
		return Status{}, err
	}
	p.armed++
	if spec.Limit > 0 {
		c.status.Until = c.status.Started.Add(spec.Limit)
		c.timer = time.AfterFunc(spec.Limit, func() { p.stopLater(c, "its time was up") })
	}
	p.slots[c.status.Slot].Store(c)
	if file := c.spool.Totals().File; file != spec.Path && !spec.IsSeries() {
		p.Log.Warn("the capture's file exists, so it goes on in a new one beside it", "existing", spec.Path, "file", file)
	}
	p.Log.Info("a capture was armed", "id", c.status.ID, "target", c.status.Target, "name", c.status.Name, "file", c.spool.Totals().File)
	p.mutex.Lock()
	sessions := slices.Collect(maps.Keys(p.sessions))
	p.mutex.Unlock()
	for _, s := range sessions {
		s.catchUp()
	}
	return c.now(), nil
}

func (c *capture) now() Status {
	status := c.status
	status.Totals = c.spool.Totals()
	return status
}

// stopLater waits for Arm to have finished with the capture.
func (p *Proxy) stopLater(c *capture, why string) {
	p.arming.Lock()
	armed := p.slots[c.status.Slot].Load() == c
	p.arming.Unlock()
	if armed {
		p.stop(c, why)
	}
}

func (p *Proxy) stop(c *capture, why string) Status {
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
		p.mutex.Lock()
		p.stopped = append(p.stopped[max(len(p.stopped)-remembered+1, 0):], c.final)
		p.slots[c.status.Slot].Store(nil)
		p.mutex.Unlock()
		p.Log.Info("a capture stopped", "id", c.final.ID, "why", why, "records", c.final.Records, "lost", c.final.Lost, "file", c.final.File, "error", c.final.Error)
	})
	return c.final
}

// Stop ends the capture with an ID.
func (p *Proxy) Stop(id int) (Status, error) {
	for slot := range p.slots {
		if c := p.slots[slot].Load(); c != nil && c.status.ID == id {
			return p.stop(c, "it was asked to"), nil
		}
	}
	return Status{}, fmt.Errorf("no capture %d is running", id)
}

// List gives the captures in the order in which they were armed.
func (p *Proxy) List() []Status {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	list := append([]Status{}, p.stopped...)
	for slot := range p.slots {
		if c := p.slots[slot].Load(); c != nil {
			list = append(list, c.now())
		}
	}
	slices.SortFunc(list, func(a, b Status) int { return a.ID - b.ID })
	return list
}
