// Draws a video frame by frame at exact times, so that a slow machine makes the same one as a fast one.

import { state } from "../../app/state";
import type { Frame } from "../../engine/protocol";
import type { Capture } from "../../engine/workers";
import { byId, element, penOf } from "../../ui/dom";
import { elapsed } from "../../ui/format";
import { cutNote } from "../world/blocks";
import { drawLabels } from "../world/labels";
import { paintLabels } from "../world/paint";
import { stillView } from "../world/world";
import { Encoder } from "./encoder";
import { FRAMES_PER_SECOND, type Quality } from "./plan";

/** Labels are laid out as in a pane whose shorter side is this long, so that they can be read on a phone. */
const LABELLED_SIDE = 450;
const LOST_CONTEXT_MS = 500;

export interface Shot {
  capture: Capture;
  from: number;
  frames: number;
  realNames: boolean;
  /** Its size is the video's. */
  canvas: HTMLCanvasElement;
}

/** Where and when the picture is, and why the followed player is not in it. */
function titles({ world, address, note, blocks }: Frame, time: number): HTMLElement[] {
  const { estimatedTimes, inventedTimes } = state.summary ?? {};
  const doubt = inventedTimes ? ` (${estimatedTimes ? "estimated" : "invented"})` : "";
  const title = [world, address, elapsed(time, 1) + doubt, cutNote(blocks)].filter(Boolean).join(" · ");
  return [element("span", "", title), ...(note ? [element("span", "below", note)] : [])];
}

function paint(canvas: HTMLCanvasElement, picture: ImageBitmap, frame: Frame, time: number): void {
  const pen = penOf(canvas);
  if (!pen) throw new Error("the browser has no canvas to draw the video on");
  pen.drawImage(picture, 0, 0);
  const scale = Math.max(Math.min(canvas.width, canvas.height) / LABELLED_SIDE, 1);
  const [width, height] = [canvas.width / scale, canvas.height / scale];
  const [labels, words] = [byId("video-labels"), byId("video-titles")];
  Object.assign(byId("video-layers").style, { width: `${width}px`, height: `${height}px` });
  drawLabels(state.hidden.labels ? [] : frame.labels, frame.selected?.number, width, height, labels);
  words.replaceChildren(...titles(frame, time));
  paintLabels(pen, labels);
  paintLabels(pen, words);
}

/** Draws one frame onto the shot's canvas, once all that is in it has loaded. */
export async function drawFrame(shot: Shot, number: number, signal: AbortSignal): Promise<void> {
  const { capture, canvas, realNames } = shot;
  const time = shot.from + number / FRAMES_PER_SECOND;
  const view = stillView(time, canvas.width, canvas.height);
  for (;;) {
    const frame = await capture.ask("videoFrame", { view, first: number === 0, realNames });
    const picture = frame.attachment;
    const isWhole = picture !== undefined && !frame.unfinished;
    if (isWhole && !signal.aborted) paint(canvas, picture, frame, time);
    picture?.close();
    signal.throwIfAborted();
    if (isWhole) return;
    if (!frame.unfinished) throw new Error("a video needs WebGL 2, which this browser does not offer");
    if (!picture) await new Promise((resume) => setTimeout(resume, LOST_CONTEXT_MS));
  }
}

export async function film(
  shot: Shot,
  { width, height, bitrate }: Quality,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Blob> {
  Object.assign(shot.canvas, { width, height });
  const encoder = await Encoder.start(shot.canvas, bitrate);
  try {
    for (let number = 0; number < shot.frames; number++) {
      await drawFrame(shot, number, signal);
      await encoder.add();
      onProgress((number + 1) / shot.frames);
    }
    const file = await encoder.finish();
    signal.throwIfAborted();
    return file;
  } finally {
    encoder.close();
  }
}
