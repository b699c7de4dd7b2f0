// The Share dialog's Video tab.

import { duration } from "../../app/actions";
import { state, update, watch } from "../../app/state";
import { byId } from "../../ui/dom";
import { elapsed, formatSize } from "../../ui/format";
import { isChecked, offerFile, Task } from "../share/parts";
import { RangeFields } from "../share/range";
import { whyNoEncoder } from "./encoder";
import { drawFrame, film, type Shot } from "./film";
import { bitrateFor, countFrames, DISCORD_BYTES, lowerQuality } from "./plan";

const DEFAULT_SECONDS = 10;
const MOST_TRIES = 3;

const task = new Task(byId("video-problem"));
const range = new RangeFields(byId("video-range"), () => {
  isRangeChosen = true;
  preview();
});
const canvas = byId<HTMLCanvasElement>("video-picture");
const player = byId<HTMLVideoElement>("video-player");
const progress = byId<HTMLProgressElement>("video-progress");
const status = byId("video-status");
/** A range that the user set outlasts the dialog, so that its two ends can be taken from the playhead in turn. */
let isRangeChosen = false;

const chosenSize = () => byId<HTMLSelectElement>("video-size").value.split("x").map(Number) as [number, number];

/** What is offered always matches the choices on screen. */
function offer(file?: Blob, name = ""): void {
  offerFile("video-save", file, name);
  player.hidden = !file;
  canvas.hidden = !player.hidden;
  status.textContent = "";
  if (file) player.src = byId<HTMLAnchorElement>("video-save").href;
  else if (player.src) {
    player.removeAttribute("src");
    player.load();
  }
}

/** The engine keeps one zone at a time, so World 3D stands still meanwhile. */
function withShot(work: (shot: Shot, signal: AbortSignal) => Promise<void>): Promise<void> {
  offer();
  return task.run(async (signal) => {
    const { capture } = state;
    const [width, height] = chosenSize();
    const obstacle = await whyNoEncoder(width, height);
    byId("video-no-encoder").textContent = obstacle;
    byId("video-maker").hidden = obstacle !== "";
    if (!capture || obstacle || signal.aborted) return;
    Object.assign(canvas, { width, height });
    const { from, to } = range.read();
    const shot = { capture, canvas, from, frames: countFrames(from, to), realNames: isChecked("video-names") };
    update({ filming: true });
    try {
      await work(shot, signal);
    } finally {
      update({ filming: false });
    }
  });
}

const preview = () => void withShot((shot, signal) => drawFrame(shot, 0, signal));

function showRunning(running: boolean): void {
  byId<HTMLFieldSetElement>("video-choices").disabled = byId("video-start").hidden = running;
  progress.hidden = byId("video-cancel").hidden = !running;
  progress.value = 0;
}

/** A capture's file name often holds a character's. */
function nameOf({ capture, realNames, from }: Shot): string {
  return `${realNames ? capture.name.replace(/\.\w+$/, "") : "video"} ${elapsed(from, 0).replaceAll(":", "-")}.mp4`;
}

async function make(shot: Shot, signal: AbortSignal): Promise<void> {
  const showProgress = (done: number) => {
    progress.value = done;
  };
  let quality = { width: canvas.width, height: canvas.height, bitrate: bitrateFor(shot.frames) };
  let file = await film(shot, quality, signal, showProgress);
  for (let tries = 1; tries < MOST_TRIES; tries++) {
    const lower = lowerQuality(quality, shot.frames, file.size);
    if (!lower) break;
    quality = lower;
    status.textContent = `It came to ${formatSize(file.size)}, so it is being made again, smaller.`;
    file = await film(shot, quality, signal, showProgress);
  }
  offer(file, nameOf(shot));
  const limit = `Discord's limit of ${DISCORD_BYTES / 1e6} MB`;
  const verdict = file.size < DISCORD_BYTES ? `within ${limit}.` : `over ${limit}. Try a shorter range.`;
  status.textContent = `It is ${quality.width} × ${quality.height}, and ${verdict}`;
}

async function start(): Promise<void> {
  showRunning(true);
  byId("video-cancel").focus();
  await withShot(make);
  showRunning(false);
  if (player.hidden) status.textContent = "";
  byId(player.hidden ? "video-start" : "video-save").focus();
}

function show(): void {
  range.refresh();
  if (!isRangeChosen && player.hidden) {
    const from = Math.max(Math.min(state.time, duration() - DEFAULT_SECONDS), 0);
    range.set(...(state.zoom ?? [from, from + DEFAULT_SECONDS]));
  }
  // A video takes long to make, so it is kept until it has been saved or the choices change.
  if (player.hidden) preview();
}

export function startVideoPart() {
  let isSaved = false;
  byId("video-size").onchange = byId("video-names").onchange = preview;
  byId("video-start").onclick = () => {
    isSaved = false;
    void start();
  };
  byId("video-cancel").onclick = () => task.stop();
  byId("video-save").onclick = () => {
    isSaved = true;
  };
  watch(["capture"], () => {
    isRangeChosen = byId<HTMLInputElement>("video-names").checked = false;
    offer();
  });
  const stop = () => {
    task.stop();
    player.pause();
    if (isSaved) offer();
  };
  return { show, stop };
}
