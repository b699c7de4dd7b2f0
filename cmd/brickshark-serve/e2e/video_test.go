package e2e

import (
	"math"
	"testing"
)

// makeVideo makes one of a range, and waits until the dialog's player has read it.
func (b *tab) makeVideo(from, to string) {
	b.t.Helper()
	b.fill("#video-range [name=from]", from)
	b.fill("#video-range [name=to]", to)
	b.click("#video-start", 0.5)
	b.await(`!$("#video-save").hidden && $("#video-player").readyState >= 2`)
}

// videoChanges counts the pixels that clearly differ between each of some times and the next.
const videoChanges = `(async (times) => {
	const video = $("#video-player"), pictures = [];
	const pen = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
	for (const time of times) {
		await new Promise((done) => Object.assign(video, { onseeked: done, currentTime: time }));
		pen.drawImage(video, 0, 0);
		pictures.push(pen.getImageData(0, 0, video.videoWidth, video.videoHeight).data);
	}
	return pictures.slice(1).map((next, n) => next.filter((red, i) => i %% 4 === 0 && Math.abs(red - pictures[n][i]) > 30).length);
})`

func TestAVideoPlaysBackWithItsLengthAndAChangingPicture(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	b.drop("ready", twoPlayers, database)
	b.pause()
	b.openShare("video")
	evaluate[bool](b, `$("#video-size").value = "640x360"; $("#video-size").dispatchEvent(new Event("change"))`)

	b.fill("#video-range [name=from]", "0")
	b.fill("#video-range [name=to]", "2:00")
	b.click("#video-start", 0.5)
	b.await(`$("#video-progress").value > 0`)
	b.click("#video-cancel", 0.5)
	b.await(`!$("#video-start").hidden && $("#video-save").hidden && $("#video-problem").textContent === ""`)

	b.makeVideo("15", "16")
	if seconds := evaluate[float64](b, `$("#video-player").duration`); math.Abs(seconds-1) > 0.001 {
		t.Errorf("the video lasts %v s", seconds)
	}
	b.await(`$("#video-player").videoWidth === 640 && $("#video-save").download === "video 0-15.mp4"`)
	b.await(`/Player 2/.test($("#video-layers").textContent) && !/Bexley|Orrin/.test($("#video-layers").textContent)`)
	if changes := evaluate[[]int](b, videoChanges+`([0.01, 0.02, 0.5, 0.99])`); changes[0] != 0 || changes[1] < 300 || changes[2] < 300 {
		t.Errorf("%v pixels change: within a frame, and in each half", changes)
	}
	evaluate[bool](b, `$("#video-player").currentTime = 0; $("#video-player").play().then(() => true)`)
	b.await(`$("#video-player").ended && !$("#video-player").error`)
	b.assertNothingLeft()

	evaluate[bool](b, `delete window.VideoEncoder`)
	b.click("#video-names", 0.5)
	b.awaitText("#video-no-encoder", "cannot make videos")
	b.await(`$("#video-maker").hidden`)
}
