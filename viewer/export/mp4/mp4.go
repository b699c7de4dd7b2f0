// Package mp4 puts the pictures that a browser has encoded as H.264 into an MP4 file. It is not public API and may change.
package mp4

import (
	"errors"
	"fmt"
	"io"

	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/mp4/codecs"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/pmp4"
)

// ticksPerFrame is large enough that players can seek to times between frames.
const ticksPerFrame = 1000

// Video describes a stream of pictures that lie end to end, each in the format of H.264's Annex B.
type Video struct {
	FramesPerSecond int
	Frames          int // its length
	Pictures        []Picture
}

// Picture stays on screen until the next one, since an encoder may skip frames to keep to its bitrate.
type Picture struct {
	Frame int
	Bytes int
}

// Write puts the index first, so that the file plays while it is still being downloaded. The file holds no date or title.
func Write(out io.Writer, video Video, stream io.Reader) error {
	if len(video.Pictures) == 0 || video.Pictures[0].Frame != 0 || video.FramesPerSecond <= 0 {
		return errors.New("the video has no first picture")
	}
	codec := &codecs.H264{}
	track := &pmp4.Track{ID: 1, TimeScale: uint32(video.FramesPerSecond * ticksPerFrame), Codec: codec}
	for i, picture := range video.Pictures {
		until := video.Frames
		if i+1 < len(video.Pictures) {
			until = video.Pictures[i+1].Frame
		}
		if until <= picture.Frame {
			return fmt.Errorf("picture %d is out of order", i)
		}
		sample, err := readSample(stream, picture.Bytes, codec)
		if err != nil {
			return fmt.Errorf("picture %d: %w", i, err)
		}
		sample.Duration = uint32((until - picture.Frame) * ticksPerFrame)
		track.Samples = append(track.Samples, sample)
	}
	if codec.SPS == nil || codec.PPS == nil || track.Samples[0].IsNonSyncSample {
		return errors.New("the video does not start with a key frame")
	}
	return pmp4.Presentation{Tracks: []*pmp4.Track{track}}.Marshal(out)
}

// readSample moves the first parameter sets into the codec. Later ones, which may differ, stay with their picture.
func readSample(stream io.Reader, size int, codec *codecs.H264) (*pmp4.Sample, error) {
	if size <= 0 || size > h264.MaxAccessUnitSize {
		return nil, fmt.Errorf("it has %d bytes", size)
	}
	encoded := make([]byte, size)
	if _, err := io.ReadFull(stream, encoded); err != nil {
		return nil, err
	}
	var units h264.AnnexB
	if err := units.Unmarshal(encoded); err != nil {
		return nil, err
	}
	var kept h264.AVCC
	for _, unit := range units {
		kind := h264.NALUType(unit[0] & 0x1f)
		switch {
		case kind == h264.NALUTypeSPS && codec.SPS == nil:
			codec.SPS = unit
		case kind == h264.NALUTypePPS && codec.PPS == nil:
			codec.PPS = unit
		case kind == h264.NALUTypeSEI: // where encoders write their name and settings
		default:
			kept = append(kept, unit)
		}
	}
	payload, err := kept.Marshal()
	return &pmp4.Sample{
		IsNonSyncSample: !h264.IsRandomAccess(kept),
		PayloadSize:     uint32(len(payload)),
		GetPayload:      func() ([]byte, error) { return payload, nil },
	}, err
}
