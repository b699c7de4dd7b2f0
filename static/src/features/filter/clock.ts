// The time zone in which the page shows the capture's times, for the engine to read a filter's by.

import { state } from "../../app/state";
import type { Clock } from "../../engine/protocol";

const DAY = 86_400;
/** A damaged time can make a capture last for ages. */
const LATEST = Date.UTC(2200, 0) / 1000;

const eastAt = (seconds: number) => Math.round(-60 * new Date(seconds * 1000).getTimezoneOffset()) || 0;

/** The first second after from that has another offset, given that to has one. */
function changeBetween(from: number, to: number): number {
  if (to - from <= 1) return to;
  const middle = Math.floor((from + to) / 2);
  return eastAt(middle) === eastAt(from) ? changeBetween(middle, to) : changeBetween(from, middle);
}

export function captureClock(): Clock {
  const { startMs = 0, duration = 0 } = state.summary ?? {};
  const start = Math.max(Math.floor(startMs / 1000), 0);
  const end = Math.min(startMs / 1000 + duration, LATEST);
  const changes: Clock["changes"] = [];
  for (let day = start; day < end; day += DAY) {
    if (eastAt(day) === eastAt(day + DAY)) continue;
    const at = changeBetween(day, day + DAY);
    changes.push({ at, east: eastAt(at) });
  }
  return { east: eastAt(start), changes };
}
