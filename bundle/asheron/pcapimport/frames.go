package pcapimport

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
)

const (
	pcapMicroseconds = 0xA1B2C3D4
	pcapNanoseconds  = 0xA1B23C4D
	pcapngSection    = 0x0A0D0D0A

	maxFrameSize = 256 << 10 // as in libpcap
)

// Is reports whether a file is a pcap or a pcapng, from its first four bytes.
func Is(start []byte) bool {
	if len(start) < 4 {
		return false
	}
	isMagic := func(n uint32) bool { return n == pcapMicroseconds || n == pcapNanoseconds || n == pcapngSection }
	return isMagic(binary.LittleEndian.Uint32(start)) || isMagic(binary.BigEndian.Uint32(start))
}

// frame is one captured packet. Its data is valid until the next.
type frame struct {
	time    time.Time // zero in pcapng's simple blocks
	link    layers.LinkType
	data    []byte
	snapped bool // it was longer on the wire
}

// readFrames visits the frames of a capture, as far as they can be read.
func readFrames(s *source, visit func(frame) error) (cutShort bool, err error) {
	next, err := openFrames(s)
	if s.failure != nil {
		return false, s.failure
	}
	if err != nil {
		return false, err
	}
	for {
		s.sinceFrame = 0
		f, err := next()
		if s.failure != nil {
			return false, s.failure
		}
		if err != nil {
			return !errors.Is(err, io.EOF), nil
		}
		if err := visit(f); err != nil {
			return false, err
		}
	}
}

func openFrames(s *source) (next func() (frame, error), err error) {
	start := make([]byte, 4)
	if _, err := io.ReadFull(s, start); err != nil || !Is(start) {
		return nil, ErrNotPcap
	}
	s.offset = 0
	open := openPcap
	if binary.LittleEndian.Uint32(start) == pcapngSection {
		open = openPcapng
	}
	if next, err = open(s.buffered()); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotPcap, err)
	}
	return next, nil
}

func openPcap(file io.Reader) (next func() (frame, error), err error) {
	reader, err := pcapgo.NewReader(file)
	if err != nil {
		return nil, err
	}
	reader.SetSnaplen(maxFrameSize)
	return func() (frame, error) {
		data, info, err := reader.ZeroCopyReadPacketData()
		if errors.Is(err, io.EOF) && info.CaptureLength > 0 {
			err = io.ErrUnexpectedEOF
		}
		return frame{info.Timestamp, reader.LinkType(), data, info.Length > len(data)}, err
	}, nil
}

func openPcapng(file io.Reader) (next func() (frame, error), err error) {
	reader, err := pcapgo.NewNgReader(file, pcapgo.NgReaderOptions{WantMixedLinkType: true})
	if err != nil {
		return nil, err
	}
	return func() (frame, error) {
		data, info, err := reader.ZeroCopyReadPacketData()
		if err != nil {
			return frame{}, err
		}
		return frame{info.Timestamp, info.AncillaryData[0].(layers.LinkType), data, info.Length > len(data)}, nil
	}, nil
}
