// Selecting several packets. state.record is the one in the detail, from which the keys go on.
import { NONE } from "../engine/protocol";
import { state, update, withCapture } from "./state";

export const selectedRecords = () => (state.marked.length > 0 || state.record === NONE ? state.marked : [state.record]);

/** Where a range starts: the packet last chosen without Shift. */
let anchor = NONE;

export type Choosing = "only" | "range" | "toggle" | "keep";

export async function choose(record: number, time: number, how: Choosing): Promise<void> {
  const before = selectedRecords();
  if (state.marked.length === 0) anchor = state.record;
  let marked = how === "keep" ? before : [];
  if (how === "range" && anchor !== NONE) {
    await withCapture(async (capture) => {
      marked = await capture.ask("between", { from: anchor, to: record });
    });
  } else {
    anchor = record;
  }
  if (how === "toggle") {
    marked = before.includes(record) ? before.filter((i) => i !== record) : [...before, record].sort((a, b) => a - b);
    if (marked.length === 0) return update({ record: NONE, marked });
  }
  update({ record, time, marked, playing: false });
}
