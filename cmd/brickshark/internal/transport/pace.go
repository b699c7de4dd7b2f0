package transport

import "time"

// burst is how far sending may run ahead of the bandwidth, so that small messages still share datagrams.
const burst = 30 * time.Millisecond

// pace keeps a connection to a bandwidth. Its zero value has no limit.
type pace struct {
	bitsPerSecond int
	paidAt        time.Duration // when what has been sent will have had its time
}

func (p *pace) allows(now time.Duration) bool { return p.paidAt <= now+burst }

func (p *pace) charge(now time.Duration, bytes int) {
	if p.bitsPerSecond > 0 {
		p.paidAt = max(p.paidAt, now) + time.Duration(8*bytes)*time.Second/time.Duration(p.bitsPerSecond)
	}
}
