package mp4_test

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bluenviron/mediacommon/v2/pkg/formats/pmp4"

	"brickshark/decode/fixtures"
	"brickshark/viewer/export/mp4"
)

// fivePictures is ffmpeg's test pattern as x264 encoded it, with a key frame every three and a delimiter before each.
func fivePictures(frames ...int) (mp4.Video, []byte) {
	stream := fixtures.Must(os.ReadFile("testdata/five.h264"))
	delimiter := []byte{0, 0, 0, 1, 9}
	video := mp4.Video{FramesPerSecond: 30, Frames: 8}
	for i, rest := range bytes.Split(stream, delimiter)[1:] {
		video.Pictures = append(video.Pictures, mp4.Picture{Frame: frames[i], Bytes: len(delimiter) + len(rest)})
	}
	return video, stream
}

func TestSkippedFramesKeepTheLength(t *testing.T) {
	video, stream := fivePictures(0, 1, 4, 5, 6)
	var file bytes.Buffer
	var read pmp4.Presentation
	if err := mp4.Write(&file, video, bytes.NewReader(stream)); err != nil {
		t.Fatal(err)
	}
	if err := read.Unmarshal(bytes.NewReader(file.Bytes())); err != nil {
		t.Fatal(err)
	}
	var frames []uint32
	var keys []int
	for i, sample := range read.Tracks[0].Samples {
		frames = append(frames, sample.Duration*30/read.Tracks[0].TimeScale)
		if !sample.IsNonSyncSample {
			keys = append(keys, i)
		}
	}
	if !slices.Equal(frames, []uint32{1, 3, 1, 1, 2}) || !slices.Equal(keys, []int{0, 3}) {
		t.Errorf("the pictures last %v frames, and %v are key frames", frames, keys)
	}
	if bytes.Index(file.Bytes(), []byte("moov")) > bytes.Index(file.Bytes(), []byte("mdat")) {
		t.Error("the index comes last")
	}
	if encoder := []byte("x264"); !bytes.Contains(stream, encoder) || bytes.Contains(file.Bytes(), encoder) {
		t.Error("the encoder's name must be in the stream alone")
	}
}

func TestABrokenStreamIsRefused(t *testing.T) {
	good, stream := fivePictures(0, 1, 2, 3, 4)
	reordered, _ := fivePictures(0, 2, 1, 3, 4)
	second := mp4.Video{FramesPerSecond: 30, Frames: 1, Pictures: []mp4.Picture{{Bytes: good.Pictures[1].Bytes}}}
	for want, err := range map[string]error{
		"no first picture": mp4.Write(io.Discard, mp4.Video{}, bytes.NewReader(nil)),
		"out of order":     mp4.Write(io.Discard, reordered, bytes.NewReader(stream)),
		"picture 4":        mp4.Write(io.Discard, good, bytes.NewReader(stream[:len(stream)-1])),
		"picture 0":        mp4.Write(io.Discard, good, bytes.NewReader(bytes.Repeat([]byte{7}, len(stream)))),
		"key frame":        mp4.Write(io.Discard, second, bytes.NewReader(stream[good.Pictures[0].Bytes:])),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
