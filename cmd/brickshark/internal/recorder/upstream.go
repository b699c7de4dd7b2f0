package recorder

import (
	"cmp"
	"time"

	"brickshark/cmd/brickshark/internal/transport"
)

// watchUpstream logs when the auth server stops taking clients and when it starts again, before a player has to find out.
func (p *Proxy) watchUpstream() {
	ticks := time.NewTicker(cmp.Or(p.checkEvery, 30*time.Second))
	defer ticks.Stop()
	for wasUp := true; ; {
		err := p.probe()
		switch {
		case p.ctx.Err() != nil:
			return
		case err != nil && wasUp:
			p.Log.Warn("the upstream server does not answer, so nobody can log in", "server", p.Upstream, "reason", err)
		case err == nil && !wasUp:
			p.Log.Info("the upstream server answers again", "server", p.Upstream)
		}
		wasUp = err == nil
		select {
		case <-p.ctx.Done():
			return
		case <-ticks.C:
		}
	}
}

// probe tries several times, since a datagram may be lost.
func (p *Proxy) probe() (err error) {
	for range 3 {
		if err = transport.Probe(p.ctx, p.Upstream, time.Second); err == nil {
			break
		}
	}
	return err
}
