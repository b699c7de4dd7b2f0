import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, selectedRecords } from "../src/app/selection";
import { refresher, state, update, watch } from "../src/app/state";
import type { Capture } from "../src/engine/workers";

test("a watcher is called at once, and then only when one of its keys changes", () => {
  const seen: number[] = [];
  watch(["speed"], () => seen.push(state.speed));
  update({ speed: 1, time: 5 });
  update({ speed: 2 });
  assert.deepEqual(seen, [1, 2]);
});

test("refreshes that come during a run make one more, which sees the latest state", async () => {
  update({ capture: {} as Capture, time: 0 });
  const seen: number[] = [];
  const refresh = refresher(async () => void seen.push(state.time));
  for (const time of [1, 2, 3]) {
    update({ time });
    refresh();
  }
  await new Promise(setImmediate);
  assert.deepEqual(seen, [1, 3]);
});

test("toggling keeps the selection in order, and can empty it", async () => {
  await choose(10, 0, "only");
  await choose(9, 0, "toggle");
  assert.deepEqual(selectedRecords(), [9, 10]);
  await choose(10, 0, "toggle");
  await choose(9, 0, "toggle");
  assert.deepEqual(selectedRecords(), []);
});
