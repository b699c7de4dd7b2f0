import { elapsed, pad } from "../ui/format";
import { state } from "./state";

export const dateAt = (seconds: number) => new Date((state.summary?.startMs ?? 0) + seconds * 1000 + 1e-3);

/** Marks a time or a duration of the capture, if that is an estimate. */
export const roughly = (time: string) => (state.summary?.estimatedTimes ? `≈${time}` : time);

/** A moment of the capture, as elapsed or local wall-clock time, whichever is chosen. */
export const moment = (seconds: number, decimals = 3) => roughly(onChosenClock(seconds, decimals));

function onChosenClock(seconds: number, decimals: number): string {
  const date = dateAt(seconds);
  if (!state.wallClock || Number.isNaN(date.getTime())) return elapsed(seconds, decimals);
  const fraction = decimals > 0 ? `.${pad(date.getMilliseconds(), 3).slice(0, decimals)}` : "";
  return `${pad(date.getHours())}:${pad(date.getMinutes())}:${pad(date.getSeconds())}${fraction}`;
}
