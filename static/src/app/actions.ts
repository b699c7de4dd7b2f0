// What the user can do to the playhead and the selection, from any pane or key.

import { NONE } from "../engine/protocol";
import { clamp } from "../ui/dom";
import { type Choosing, choose } from "./selection";
import { isClipPlayer, state, update, watch, withCapture } from "./state";
import { tickAt, tickLength } from "./ticks";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];

export const duration = () => state.summary?.duration ?? 0;

export function seek(time: number): void {
  update({ time: clamp(time, 0, duration()) });
}

export function togglePlay(): void {
  const restart = !state.playing && state.time >= duration();
  update({ playing: !state.playing, time: restart ? 0 : state.time });
}

export function changeSpeed(steps: number): void {
  update({ speed: SPEEDS[SPEEDS.indexOf(state.speed) + steps] ?? state.speed });
}

export function selectRecord(index: number, time: number): void {
  update({ record: index, marked: [], time, playing: false });
}

let stepping = Promise.resolve();

/** Selects the packet some rows on from the playhead. Quick presses add up, since each waits for the one before. */
export function step(rows: number, how: Choosing = "only"): void {
  update({ playing: false });
  stepping = stepping.then(() =>
    withCapture(async (capture) => {
      const found = await capture.ask("locate", { time: state.time, index: state.record, step: rows });
      if (found.index !== NONE) await choose(found.index, found.time, how);
    }),
  );
}

export function toggleRecord(): void {
  stepping = stepping.then(() => (state.record === NONE ? undefined : choose(state.record, state.time, "toggle")));
}

/** Goes to the next or the previous tick. Without a fixed tick, that is the end of a burst that the world on screen sent. */
export function stepTick(sign: number): void {
  update({ playing: false });
  if (tickLength() > 0) {
    seek((tickAt(state.time) + sign) * tickLength());
    return;
  }
  stepping = stepping.then(() =>
    withCapture(async (capture) => {
      const found = await capture.ask("tick", { time: state.time, follow: state.follow, back: sign < 0 });
      if (found.index !== NONE) selectRecord(found.index, found.time);
    }),
  );
}

export function follow(player: number): void {
  update({ follow: player, tracking: true, camera: state.camera === "fly" ? "orbit" : state.camera });
}

/** Selects a thing in the world and, where packets show, the latest one about it. Returns its player, or NONE. */
export async function pick(what: { actor: number } | { x: number; y: number }): Promise<number> {
  let picked = NONE;
  await withCapture(async (capture) => {
    const { actor, index, player } = await capture.ask("pick", { time: state.time, ...what });
    update({ actor, record: isClipPlayer() ? NONE : index, marked: [] });
    picked = player;
  });
  return picked;
}

/** Zooms the timeline by a factor, keeping one moment in its place. */
export function zoomTimeline(factor: number, around = state.time): void {
  const [from, to] = state.zoom ?? [0, duration()];
  const span = Math.max((to - from) * factor, 0.01);
  const share = to > from ? clamp((around - from) / (to - from), 0, 1) : 0;
  showTimes(around - span * share, span);
}

export function showTimes(from: number, span: number): void {
  const start = clamp(from, 0, duration() - span);
  update({ zoom: span >= duration() ? null : [start, start + span] });
}

export function startPlayback(): void {
  let frame = 0;
  let last = 0;
  function advance(now: number): void {
    // A hidden tab gets no frames, and should carry on from where it was.
    const time = state.time + clamp((now - last) / 1000, 0, 0.5) * state.speed;
    last = now;
    frame = requestAnimationFrame(advance);
    update({ time: Math.min(time, duration()), playing: time < duration() || state.summary?.done === false });
  }
  watch(["playing"], () => {
    cancelAnimationFrame(frame);
    last = performance.now();
    if (state.playing) frame = requestAnimationFrame(advance);
  });
}
