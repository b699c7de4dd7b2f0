// Package lossy makes a socket as bad as a real network, for tests.
package lossy

import (
	"bytes"
	"math/rand/v2"
	"net"
	"sync"
	"time"
)

// maxDelay ends the wait of a datagram that nothing overtakes.
const maxDelay = 20 * time.Millisecond

type socket struct {
	net.PacketConn
	loss, duplication, reordering float64

	mutex   sync.Mutex
	random  *rand.Rand
	delayed []func()
}

// Wrap loses, duplicates and delays the datagrams written to a socket, each with the given probability. Wrap both ends
// to spoil both directions. The seed fixes the fate of the nth datagram.
func Wrap(inner net.PacketConn, seed uint64, loss, duplication, reordering float64) net.PacketConn {
	return &socket{
		PacketConn: inner, loss: loss, duplication: duplication, reordering: reordering,
		random: rand.New(rand.NewPCG(seed, 0)),
	}
}

func (s *socket) WriteTo(data []byte, to net.Addr) (size int, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	lost, doubled, late := s.random.Float64() < s.loss, s.random.Float64() < s.duplication, s.random.Float64() < s.reordering
	if lost {
		return len(data), nil
	}
	if doubled {
		_, _ = s.PacketConn.WriteTo(data, to)
	}
	if late {
		kept := bytes.Clone(data)
		send := sync.OnceFunc(func() { _, _ = s.PacketConn.WriteTo(kept, to) })
		s.delayed = append(s.delayed, send)
		time.AfterFunc(maxDelay, send)
		return len(data), nil
	}
	defer s.sendDelayed()
	return s.PacketConn.WriteTo(data, to)
}

func (s *socket) sendDelayed() {
	for _, send := range s.delayed {
		send()
	}
	s.delayed = nil
}

// Close lets out what is delayed, which a real network would still deliver.
func (s *socket) Close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.sendDelayed()
	return s.PacketConn.Close()
}
