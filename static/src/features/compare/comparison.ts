// The open capture against a second bundle: what is known, and what the user can do.

import { asBundle, job } from "../../app/opening";
import { state, tell, update, watch, withCapture } from "../../app/state";
import { finishJob } from "../../engine/jobs";
import { type DiffReport, type FoundPair, type Narrowing, NONE } from "../../engine/protocol";
import { Capture } from "../../engine/workers";
import { withdrawOffer } from "./offer";
import type { Side } from "./sides";

const fresh = {
  second: null as Capture | null,
  /** It is on screen, in place of the capture's panes. */
  shown: false,
  /** The open capture is the replayed side. */
  swapped: false,
  /** From 0 to 1 while comparing. */
  progress: null as number | null,
  report: null as DiffReport | null,
  narrowing: { cause: NONE, all: false } as Narrowing,
  pair: null as FoundPair | null,
};

type Comparison = typeof fresh;

const current = { ...fresh };

export const comparison: Readonly<Comparison> = current;

const watchers: { keys: (keyof Comparison)[]; react: () => void }[] = [];

export function change(patch: Partial<Comparison>): void {
  Object.assign(current, patch);
  for (const { keys, react } of watchers) if (keys.some((key) => key in patch)) react();
}

/** Calls react now, and whenever one of the keys is set. */
export function watchComparison(keys: (keyof Comparison)[], react: () => void): void {
  watchers.push({ keys, react });
  react();
}

const openSide = (): Side => (current.swapped ? 1 : 0);

export const captureOn = (side: Side) => (side === openSide() ? state.capture : current.second);

let running = new AbortController();

export function compare(): void {
  const { capture } = state;
  const { second, swapped } = current;
  running.abort();
  if (!capture || !second) return;
  running = new AbortController();
  const { signal } = running;
  change({ report: null, pair: null, progress: 0, narrowing: { ...current.narrowing, cause: NONE } });
  void job("Comparing", second.name, async () => {
    try {
      for (const side of [capture, second]) {
        for (let done = false; !done; signal.throwIfAborted()) {
          const summary = await side.ask("index", {});
          for (const text of summary.notices) tell({ kind: "notice", subject: side.name, text });
          done = summary.done;
        }
      }
      const started = await capture.ask("compare", { swapped });
      const { result } = await finishJob(capture, started, signal, (progress) => change({ progress }));
      change({ report: result, progress: null });
      if (current.shown) await goTo(NONE, 1, true);
    } catch (reason) {
      if (signal.aborted) return;
      change({ progress: null });
      throw reason;
    }
  });
}

export function closeComparison(): void {
  running.abort();
  void current.second?.ask("close", {}).catch(() => {});
  change(fresh);
}

/** A comparison stays until the new file has proved to be a bundle. */
export function compareWith(file: File): void {
  const { capture } = state;
  void job(`Reading ${file.name}`, file.name, async () => {
    update({ messages: [] });
    withdrawOffer();
    const bundle = await asBundle(file);
    const second = new Capture(bundle.name, bundle);
    await second.ask("openSecond", {}, [bundle]);
    if (capture !== state.capture) return void (await second.ask("close", {}));
    closeComparison();
    update({ playing: false });
    change({ second, shown: true });
    compare();
  });
}

export function swapSides(): void {
  change({ swapped: !current.swapped, report: null, pair: null });
  compare();
}

async function goTo(number: number, step: number, difference: boolean): Promise<void> {
  const { report, narrowing } = current;
  if (!report) return;
  await withCapture(async (capture) => {
    const pair = await capture.ask("pair", { ...narrowing, number, step, difference });
    if (!pair || report !== current.report) return;
    change({ pair });
    update({ record: pair.records[openSide()], marked: [], time: pair.time, playing: false });
  });
}

let stepping = Promise.resolve();

/** Quick presses add up, since each waits for the one before. */
export function stepPairs(rows: number, difference = false): void {
  stepping = stepping.then(() => goTo(current.pair?.number ?? NONE, rows, difference));
}

export const stepDifference = (sign: number) => stepPairs(sign, true);

export const selectPair = (number: number) => void goTo(number, 0, false);

/** The selected pair stays if it is still listed, and otherwise gives way to the next that is. */
export function narrow(patch: Partial<Narrowing>): void {
  const number = (patch.cause ?? NONE) !== NONE ? NONE : (current.pair?.number ?? NONE);
  change({ narrowing: { ...current.narrowing, ...patch }, pair: null });
  selectPair(number);
}

export function startComparison(): void {
  watch(["capture"], closeComparison);
  watch(["gameData"], compare);
}
