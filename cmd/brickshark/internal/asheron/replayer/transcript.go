package replayer

import (
	"cmp"
	"io"
	"sync"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/asheron/pairing"
)

// transcript writes down all sessions' records, and learns the target's objects from them.
type transcript struct {
	news chan struct{} // has a value once an answer has come

	mutex          sync.Mutex
	writer         *bundle.Writer
	err            error
	isOver         bool
	decoder        message.Decoder
	objects        pairing.Objects
	sessions, seq  uint32
	latest         int64 // time
	sent, received int
	awaited        int
}

func newTranscript(out io.Writer) (*transcript, error) {
	metadata := pcapimport.LiveMetadata(diff.OriginReplay)
	metadata["startedAt"] = time.Now().Unix()
	writer, err := bundle.NewWriter(out, metadata)
	return &transcript{news: make(chan struct{}, 1), writer: writer}, err
}

// attempt is one login's records. They are held back until it is known that it will not be tried again.
type attempt struct {
	*transcript
	number uint32 // 0 until kept
	held   []bundle.Record
}

func (a *attempt) add(record bundle.Record) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.number == 0 {
		a.held = append(a.held, record)
	} else {
		a.write(record)
	}
}

func (a *attempt) keep() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.sessions++
	a.number = a.sessions
	for _, record := range a.held {
		a.write(record)
	}
	a.held = nil
}

func (a *attempt) write(record bundle.Record) {
	if a.isOver {
		return
	}
	a.latest = max(a.latest, record.Time)
	record.Time, record.Seq, record.Account, record.Instance, record.Clone = a.latest, a.seq, a.number, uint16(a.number), a.number>>16
	a.seq++
	a.err = cmp.Or(a.err, a.writer.Write(record))
	if record.FromClient() {
		a.sent++
		return
	}
	a.received++
	if isAwaited(&record) {
		a.awaited++
	}
	a.learn(diff.Replayed, record.Data)
	select {
	case a.news <- struct{}{}:
	default:
	}
}

// learn needs the mutex.
func (t *transcript) learn(side diff.Side, answer []byte) {
	if id := message.Identify(answer); id != message.IDCreateObject && id != message.IDCharacterList {
		return
	}
	if m, status := t.decoder.Decode(answer, wire.ToClient); status == wire.Exact {
		t.objects.Note(side, m)
	}
}

func (t *transcript) locked(do func()) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	do()
}

// finish leaves out all that comes later.
func (t *transcript) finish() error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.isOver = true
	return cmp.Or(t.err, t.writer.Flush())
}
