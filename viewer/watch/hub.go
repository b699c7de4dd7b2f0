package watch

import (
	"errors"
	"io"
	"maps"
	"slices"
	"sync"
	"time"
)

// Backlog is how many events may wait for one subscriber.
const Backlog = 8192

// ErrTooSlow ends a subscription whose backlog was full for longer than the hub's patience.
var ErrTooSlow = errors.New("the subscriber fell too far behind the events")

// Hub gives events to subscribers. One goroutine may Publish, while any may Subscribe.
type Hub struct {
	patience time.Duration

	mutex         sync.Mutex
	existing      map[int]Event // the latest of each object, by its number
	latest        Event
	subscriptions []*Subscription
	closed        bool
}

// NewHub makes one whose Publish waits so long for a subscriber with a full backlog to take it. With 0 it never waits.
func NewHub(patience time.Duration) *Hub { return &Hub{patience: patience, existing: map[int]Event{}} }

// Subscription is one subscriber's place in the events.
type Subscription struct {
	arrived, taken chan struct{}
	ended          chan struct{}

	mutex   sync.Mutex
	earlier []Event
	waiting []Event
	err     error // why it has ended
}

// Subscribe first gives a spawn, marked Earlier, for each object that exists, and then all that is published.
func (h *Hub) Subscribe() *Subscription {
	s := &Subscription{arrived: make(chan struct{}, 1), taken: make(chan struct{}, 1), ended: make(chan struct{})}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, number := range slices.Sorted(maps.Keys(h.existing)) {
		s.earlier = append(s.earlier, Event{
			Type: Spawned, Version: Version, Index: h.latest.Index, Time: h.latest.Time, Seconds: h.latest.Seconds,
			World: h.existing[number].World, Object: h.existing[number].Object, Earlier: true,
		})
	}
	if h.closed {
		s.end(io.EOF)
	} else {
		h.subscriptions = append(slices.DeleteFunc(slices.Clone(h.subscriptions), (*Subscription).hasEnded), s)
	}
	return s
}

// Publish gives an event to every subscriber.
func (h *Hub) Publish(event Event) {
	h.mutex.Lock()
	switch event.Type {
	case Spawned, Updated, Moved:
		h.existing[event.Object.Number] = event
	case Despawned:
		delete(h.existing, event.Object.Number)
	}
	h.latest = event
	subscriptions := h.subscriptions
	h.mutex.Unlock()

	for _, s := range subscriptions {
		if !s.offer(event) {
			s.await(event, h.patience)
		}
	}
}

// Close ends each subscription once it has had its events.
func (h *Hub) Close() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, s := range h.subscriptions {
		s.end(io.EOF)
	}
	h.closed, h.subscriptions = true, nil
}

// offer fails if the backlog is full.
func (s *Subscription) offer(event Event) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err != nil {
		return true
	}
	if len(s.waiting) == Backlog {
		return false
	}
	s.waiting = append(s.waiting, event)
	signal(s.arrived)
	return true
}

func (s *Subscription) await(event Event, patience time.Duration) {
	timeout := time.After(patience)
	for !s.offer(event) {
		select {
		case <-s.taken:
		case <-s.ended:
		case <-timeout:
			s.end(ErrTooSlow)
		}
	}
}

func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

func (s *Subscription) end(why error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err == nil {
		s.err = why
		close(s.ended)
	}
	if why != io.EOF {
		s.earlier, s.waiting = nil, nil
	}
}

func (s *Subscription) hasEnded() bool { return s.Err() != nil }

// Next waits for events, and takes all that there are. After the last, its error is that of Err.
func (s *Subscription) Next() ([]Event, error) {
	for {
		s.mutex.Lock()
		events, err := s.waiting, s.err
		if len(s.earlier) > 0 {
			events = append(s.earlier, events...)
		}
		s.earlier, s.waiting = nil, nil
		s.mutex.Unlock()
		if len(events) > 0 {
			signal(s.taken)
			return events, nil
		}
		if err != nil {
			return nil, err
		}
		select {
		case <-s.arrived:
		case <-s.ended:
		}
	}
}

// Ended is closed when no more events will be added.
func (s *Subscription) Ended() <-chan struct{} { return s.ended }

// Err is nil until the subscription has ended. It is then io.EOF if the hub was closed, ErrTooSlow, or after Cancel
// io.ErrClosedPipe.
func (s *Subscription) Err() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err
}

// Cancel ends the subscription at once.
func (s *Subscription) Cancel() { s.end(io.ErrClosedPipe) }
