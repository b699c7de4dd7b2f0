package link

import (
	"fmt"

	"brickshark/decode/asheron/transport"
)

// Assembler joins fragments into messages, and gives those in the order of their sequences. The order of the packets
// is not enough, because ACE fills a packet's spare room with pieces of later messages. Unlike a transport.Reassembler,
// it waits for ever: on a live connection, what is missing is asked for.
type Assembler struct {
	Next uint32 // the message that is due; a server counts from 0 and a client from 1

	waiting map[uint32]*partial
	held    int
}

type partial struct {
	count  uint16
	pieces map[uint16][]byte
}

// Add takes a fragment, whose bytes it keeps, and returns the messages that are now due.
func (a *Assembler) Add(f transport.Fragment) (due [][]byte, err error) {
	if int32(f.Sequence-a.Next) < 0 {
		return nil, nil
	}
	if a.waiting == nil {
		a.waiting = map[uint32]*partial{}
	}
	message := a.waiting[f.Sequence]
	if message == nil {
		message = &partial{f.Count, map[uint16][]byte{}}
		a.waiting[f.Sequence] = message
	}
	if f.Count != message.count {
		return nil, fmt.Errorf("message %d was said to have %d fragments, and then %d", f.Sequence, message.count, f.Count)
	}
	if _, repeated := message.pieces[f.Index]; !repeated {
		message.pieces[f.Index] = f.Data
		a.held += len(f.Data) + entryCost
	}
	for next := a.waiting[a.Next]; next != nil && len(next.pieces) == int(next.count); next = a.waiting[a.Next] {
		due = append(due, a.take(next))
	}
	if a.held > MaxBacklog {
		return due, fmt.Errorf("%w behind message %d, which is not complete", ErrBacklog, a.Next)
	}
	return due, nil
}

func (a *Assembler) take(message *partial) (data []byte) {
	for index := range message.count {
		data = append(data, message.pieces[index]...)
	}
	a.held -= len(data) + int(message.count)*entryCost
	delete(a.waiting, a.Next)
	a.Next++
	return data
}
