package recorder

import (
	"cmp"
	"context"
	"sync"
	"time"
)

// logLimiter keeps strangers from filling the log.
type logLimiter struct {
	mutex  sync.Mutex
	second int64
	count  int
}

// Warn logs what anyone who connects can cause, at a limited rate.
func (r *Recorder) Warn(message string, details ...any) {
	const mostEachSecond = 10
	l := &r.warnings
	l.mutex.Lock()
	if now := time.Now().Unix(); now != l.second {
		if l.count > mostEachSecond {
			details = append(details, "unlogged", l.count-mostEachSecond)
		}
		l.second, l.count = now, 0
	}
	l.count++
	allowed := l.count <= mostEachSecond
	l.mutex.Unlock()
	if allowed {
		r.Log.Warn(message, details...)
	}
}

// WatchUpstream logs when the server stops taking clients and when it starts again, before a player has to find out.
// It returns once ctx has ended.
func (r *Recorder) WatchUpstream(ctx context.Context, probe func() error) {
	ticks := time.NewTicker(cmp.Or(r.CheckEvery, 30*time.Second))
	defer ticks.Stop()
	for wasUp := true; ; {
		err := probe()
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && wasUp:
			r.Log.Warn("the upstream server does not answer, so nobody can log in", "server", r.Upstream, "reason", err)
		case err == nil && !wasUp:
			r.Log.Info("the upstream server answers again", "server", r.Upstream)
		}
		wasUp = err == nil
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		}
	}
}
