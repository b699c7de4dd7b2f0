package transport

// MaxSize is the largest datagram that a side may send, in bytes. A server's has room for one full fragment. A
// client's must fit ACE's receive buffer.
func MaxSize(from Side) int {
	if from == Server {
		return headerSize + fragmentHeaderSize + MaxFragmentData
	}
	return 1024
}

// Trouble is what went wrong in one direction of a session, and left no message. Times are in Unix microseconds.
type Trouble struct {
	Session    uint32 `json:"session"`
	FromClient bool   `json:"fromClient"`

	Resends
	FirstRequest int64 `json:"firstRequest,omitempty"`

	Oversized      int   `json:"oversized"` // datagrams beyond MaxSize
	Largest        int   `json:"largest,omitempty"`
	FirstOversized int64 `json:"firstOversized,omitempty"`
}
