// Package pcap reads the frames of a pcap or pcapng file, for any game. It is not public API and may change.
package pcap

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"brickshark/bundle/format"
)

const maxFrameSize = 256 << 10 // as in libpcap

// Frames reads the first size bytes of a file.
func Frames(file io.ReaderAt, size int64) format.Frames {
	return func(progress func(float64) error, visit func(*format.Frame) error) (bool, error) {
		return readFrames(&source{file: file, size: size, progress: progress}, visit)
	}
}

// rawFrame is a frame as the file has it.
type rawFrame struct {
	time    time.Time
	link    layers.LinkType
	data    []byte
	snapped bool // it was longer on the wire
}

func (f rawFrame) obstacle() error {
	switch {
	case firstLayer(f) == gopacket.LayerTypeZero:
		return fmt.Errorf("%w: its link type is %d; capture Ethernet, PPP, raw IP, loopback or Linux cooked frames", format.ErrNotPcap, f.link)
	case f.snapped:
		return fmt.Errorf("%w: its packets were cut to %d bytes; capture them whole (tcpdump -s 0)", format.ErrNotPcap, len(f.data))
	}
	return nil
}

func readFrames(s *source, visit func(*format.Frame) error) (cutShort bool, err error) {
	next, err := openFrames(s)
	if err := cmp.Or(s.failure, err); err != nil {
		return false, err
	}
	var frame format.Frame
	unwrapper := newUnwrapper()
	for {
		s.sinceFrame = 0
		raw, err := next()
		if s.failure != nil {
			return false, s.failure
		}
		if err != nil {
			return !errors.Is(err, io.EOF), nil
		}
		frame.Time, frame.SnapLength = raw.time, 0
		if raw.snapped {
			frame.SnapLength = len(raw.data)
		}
		unwrapper.unwrap(raw, &frame)
		if frame.Obstacle == nil {
			frame.Obstacle = raw.obstacle()
		}
		if err := visit(&frame); err != nil {
			return false, err
		}
	}
}

func openFrames(s *source) (next func() (rawFrame, error), err error) {
	file := bufio.NewReaderSize(s, readSize)
	start, _ := file.Peek(format.StartSize) // the source keeps its failure
	switch format.Of(start) {
	case format.Pcap:
		next, err = openPcap(file)
	case format.Pcapng:
		next, err = openPcapng(file)
	default:
		return nil, format.ErrNotPcap
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", format.ErrNotPcap, err)
	}
	return next, nil
}

func openPcap(file io.Reader) (next func() (rawFrame, error), err error) {
	reader, err := pcapgo.NewReader(file)
	if err != nil {
		return nil, err
	}
	reader.SetSnaplen(maxFrameSize)
	return func() (rawFrame, error) {
		data, info, err := reader.ZeroCopyReadPacketData()
		if errors.Is(err, io.EOF) && info.CaptureLength > 0 {
			err = io.ErrUnexpectedEOF
		}
		return rawFrame{info.Timestamp, reader.LinkType(), data, info.Length > len(data)}, err
	}, nil
}

func openPcapng(file io.Reader) (next func() (rawFrame, error), err error) {
	reader, err := pcapgo.NewNgReader(file, pcapgo.NgReaderOptions{WantMixedLinkType: true})
	if err != nil {
		return nil, err
	}
	return func() (rawFrame, error) {
		data, info, err := reader.ZeroCopyReadPacketData()
		if err != nil {
			return rawFrame{}, err
		}
		return rawFrame{info.Timestamp, info.AncillaryData[0].(layers.LinkType), data, info.Length > len(data)}, nil
	}, nil
}
