import assert from "node:assert/strict";
import { test } from "node:test";
import { showTimes, zoomTimeline } from "../src/app/actions";
import { moment } from "../src/app/moments";
import { state, update } from "../src/app/state";
import type { Summary } from "../src/engine/protocol";
import { captureClock } from "../src/features/filter/clock";
import { parseRange } from "../src/features/share/range";

process.env.TZ = "Europe/Berlin";

const open = (startMs: number, duration: number) => update({ summary: { startMs, duration } as Summary, zoom: null });

test("a range is read in seconds or as a clock, and takes in its last millisecond", () => {
  assert.deepEqual(parseRange(" 1,5 ", "1:00:00", 9999), { from: 1.5, to: 3600.000999 });
  assert.deepEqual(parseRange("1:02.25", "500", 100), { from: 62.25, to: 100 });
});

test("a wrong range says what is wrong", () => {
  for (const text of ["", "-1", "1e3", "1:2:3:4", "1.5:00"])
    assert.throws(() => parseRange(text, "9", 9), /not a time/);
  assert.throws(() => parseRange("5", "4", 9), /ends before it starts/);
  assert.throws(() => parseRange("10", "11", 9), /ends at 0:09.000/);
});

test("zooming keeps one moment in place, and stays within the capture", () => {
  open(0, 100);
  zoomTimeline(0.5, 20);
  assert.deepEqual(state.zoom, [10, 60]);
  showTimes(90, 50);
  assert.deepEqual(state.zoom, [50, 100]);
  zoomTimeline(4, 60);
  assert.equal(state.zoom, null);
});

test("a moment is on the wall clock if that is chosen and the capture's date is possible", () => {
  open(Date.UTC(2024, 0, 1, 12), 100);
  assert.equal(moment(61.25), "1:01.250");
  update({ wallClock: true });
  assert.equal(moment(61.25, 1), "13:01:01.2");
  open(1e18, 100);
  assert.equal(moment(61.25), "1:01.250");
});

test("the engine is told the second at which summer time begins", () => {
  open(Date.UTC(2024, 2, 30, 7), 3 * 86_400);
  assert.deepEqual(captureClock(), { east: 3600, changes: [{ at: Date.UTC(2024, 2, 31, 1) / 1000, east: 7200 }] });
});
