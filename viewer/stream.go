package viewer

import (
	"context"
	"io"
	"iter"
	"time"

	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/watch"
)

// Event is one thing that happened to an object. Its JSON is a line of `brickshark watch`, which docs/json.md describes, and
// its fields are named after the keys; Type is "event". Subscribers share what it points to, and must not change that.
type Event = watch.Event

// ErrTooSlow ends a subscription that left 8,192 events waiting for five seconds.
var ErrTooSlow = watch.ErrTooSlow

// Stream gives the events of one capture to subscribers. Only Subscribe is safe for concurrent use.
type Stream struct {
	options Options
	hub     *watch.Hub
	index   *index.Index
	watcher *watch.Watcher
	notices []string
}

// NewStream has read nothing yet. It makes no use of the options' Progress.
func NewStream(options Options) *Stream {
	return &Stream{options: options, hub: watch.NewHub(5 * time.Second)}
}

// Subscribe gives a "spawned" event, marked Earlier, for each object that exists now, and then every event until Close.
// Range over it once, in another goroutine than Read. The only error is ErrTooSlow, which comes last.
func (s *Stream) Subscribe() iter.Seq2[Event, error] {
	subscription := s.hub.Subscribe()
	return func(yield func(Event, error) bool) {
		defer subscription.Cancel()
		for {
			events, err := subscription.Next()
			if err == ErrTooSlow {
				yield(Event{}, err)
			}
			if err != nil {
				return
			}
			for _, event := range events {
				if !yield(event, nil) {
					return
				}
			}
		}
	}
}

// Read sends the events of the bundle in the first size bytes of file. To follow a file that grows, call it again with the
// new size.
func (s *Stream) Read(ctx context.Context, file io.ReaderAt, size int64) error {
	if s.watcher == nil {
		if err := s.open(file, size); err != nil {
			return err
		}
		return s.watcher.CatchUp(ctx)
	}
	if err := s.watcher.CatchUp(ctx); err != nil { // the last call may have been cancelled
		return err
	}
	s.index.Grow(file, size)
	return s.watcher.CatchUp(ctx)
}

func (s *Stream) open(file io.ReaderAt, size int64) (err error) {
	s.index, err = index.Open(file, size, all.Games, s.options.layers()...)
	if err != nil {
		return err
	}
	watcher := watch.New(s.index, s.hub.Publish)
	if s.options.ClientFolder != "" {
		watcher.Levels, err = watch.OpenLevels(s.options.ClientFolder, func(notice string) { s.notices = append(s.notices, notice) })
		if err != nil {
			return err
		}
	}
	s.watcher = watcher
	return nil
}

// Notices are sentences about what is wrong with the file so far, and about levels that could not be read.
func (s *Stream) Notices() []string {
	if s.watcher == nil {
		return nil
	}
	return append(s.watcher.Notices(), s.notices...)
}

// Close sends what only the end of the capture shows, for which it may read the file again, and ends the subscriptions.
func (s *Stream) Close() error {
	defer s.hub.Close()
	if s.watcher == nil {
		return nil
	}
	return s.watcher.Finish()
}
