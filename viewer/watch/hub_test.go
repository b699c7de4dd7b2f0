package watch_test

import (
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"brickshark/viewer/watch"
)

func drain(s *watch.Subscription) (all []watch.Event, err error) {
	for err == nil {
		var events []watch.Event
		events, err = s.Next()
		all = append(all, events...)
	}
	return all, err
}

func TestALateSubscriberIsFirstToldOfAllThatExists(t *testing.T) {
	events, hub := run("two-players").events(t, nil), watch.NewHub(0)
	var late *watch.Subscription
	half := len(events) / 2
	for n, event := range events {
		if n == half {
			late = hub.Subscribe()
		}
		hub.Publish(event)
	}
	hub.Close()
	got, err := drain(late)
	existing := apply(t, events[:half])
	for _, e := range got[:len(existing)] {
		if e.Type != watch.Spawned || !e.Earlier || e.World != existing[e.Object.Number].World || !cmp.Equal(e.Object, existing[e.Object.Number].Object) {
			t.Errorf("got %+v", e)
		}
	}
	demandSame(t, events[half:], got[len(existing):])
	if err != io.EOF || len(apply(t, got)) != len(apply(t, events)) {
		t.Errorf("it ends with %v, or with other objects", err)
	}
}

func TestAStalledSubscriberCostsTheOthersOneWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const events, patience = 5 * watch.Backlog, 5 * time.Second
		hub, began := watch.NewHub(patience), time.Now()
		stalled, reading := hub.Subscribe(), hub.Subscribe()
		go func() {
			for n := range events {
				hub.Publish(watch.Event{Index: n})
			}
			hub.Close()
		}()
		got, err := drain(reading)
		if len(got) != events || got[events-1].Index != events-1 || err != io.EOF || time.Since(began) != patience {
			t.Errorf("%d events and %v after %v", len(got), err, time.Since(began))
		}
		if got, err := drain(stalled); got != nil || err != watch.ErrTooSlow {
			t.Errorf("the stalled one got %d events and %v", len(got), err)
		}
	})
}
