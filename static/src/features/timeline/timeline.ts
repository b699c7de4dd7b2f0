// The timeline's behaviour; timeline-canvas.ts paints it.

import { duration, follow, seek, selectRecord, showTimes, zoomTimeline } from "../../app/actions";
import { moment } from "../../app/moments";
import { refresher, state, watch } from "../../app/state";
import { NONE } from "../../engine/protocol";
import { byId, drag, wheelPixels } from "../../ui/dom";
import { BUCKET_WIDTH, TimelineCanvas } from "./timeline-canvas";

const canvas = byId<HTMLCanvasElement>("timeline");
const picture = new TimelineCanvas(canvas);

const shownTimes = (): [number, number] => state.zoom ?? [0, Math.max(duration(), 0.001)];

function timeAt(x: number): number {
  const [from, to] = shownTimes();
  return from + picture.shareAt(x) * (to - from);
}

const refresh = refresher(async (capture) => {
  const [from, to] = shownTimes();
  const buckets = Math.ceil(canvas.clientWidth / BUCKET_WIDTH);
  picture.paint(from, to, await capture.ask("traffic", { from, to, buckets, follow: state.follow }));
});

function press(start: PointerEvent): void {
  if (start.button !== 0) return;
  // Each press on pins that lie together goes to the next of them.
  const marks = picture.marksAt(start.offsetX, start.offsetY).sort((a, b) => a.time - b.time);
  const mark = marks.find(({ time }) => time > state.time) ?? marks[0];
  if (!mark) {
    seek(timeAt(start.offsetX));
    drag(canvas, start, (event) => seek(timeAt(event.offsetX)));
  } else if (mark.index !== NONE) {
    selectRecord(mark.index, mark.time);
  } else {
    follow(mark.player);
    seek(mark.time);
  }
}

function wheel(event: WheelEvent): void {
  event.preventDefault();
  const [from, to] = shownTimes();
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
    showTimes(from + ((event.deltaX || wheelPixels(event)) / canvas.clientWidth) * (to - from), to - from);
  } else {
    zoomTimeline(2 ** (wheelPixels(event) / 250), timeAt(event.offsetX));
  }
}

export function startTimeline(): void {
  canvas.onpointerdown = press;
  canvas.addEventListener("wheel", wheel, { passive: false });
  canvas.onmousemove = (event) => {
    const marks = picture.marksAt(event.offsetX, event.offsetY);
    canvas.title = marks.map(({ label, time }) => `${label} (${moment(time)})`).join("\n");
    canvas.style.cursor = marks.length > 0 ? "pointer" : "";
  };
  new ResizeObserver(refresh).observe(canvas);
  watch(["capture", "summary", "zoom", "follow", "filter", "dark", "wallClock"], refresh);
  watch(["time", "summary"], () => {
    canvas.ariaValueMax = String(duration());
    canvas.ariaValueNow = String(state.time);
    canvas.ariaValueText = moment(state.time);
    picture.paintPlayhead();
  });
  watch(["time"], () => {
    const [from, to] = shownTimes();
    if (state.time < from || state.time > to)
      showTimes(state.time - (to - from) * (state.time < from ? 0.9 : 0.1), to - from);
  });
}
