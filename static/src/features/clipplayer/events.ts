// The player's events: a list that follows the playhead, and marks on the scrubber.

import { duration, seek } from "../../app/actions";
import { moment } from "../../app/moments";
import { isClipPlayer, refresher, state, watch } from "../../app/state";
import type { EventListing, GameEvent } from "../../engine/protocol";
import { button, element } from "../../ui/dom";
import { count } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { walkWithArrows } from "../events/feed";

const MOST_LINES = 500;

const list = element("ol", "");
const remark = Object.assign(element("p", ""), { role: "status" });
let events: GameEvent[] = [];
let lines: HTMLElement[] = [];
let latest: number | undefined;

/** The player has room for every event of a burst, unless the clip is a long one. */
function linesOf({ items, events: total }: EventListing): GameEvent[] {
  if (total > MOST_LINES) return items;
  return items.flatMap((item) => item.folded ?? [item]).sort((a, b) => a.seconds - b.seconds);
}

function lineOf({ seconds, text, kind }: GameEvent, place: number): HTMLElement {
  const line = button("", () => seek(seconds), element("time", "", moment(seconds, 0)), element("span", "", text));
  line.dataset.kind = kind;
  return Object.assign(line, { tabIndex: place === 0 ? 0 : -1 });
}

function markOf({ seconds, kind }: GameEvent): HTMLElement {
  const mark = element("i", "");
  mark.dataset.kind = kind;
  mark.style.left = `${(100 * seconds) / (duration() || 1)}%`;
  return mark;
}

function followPlayhead(): void {
  const now = events.findLastIndex(({ seconds }) => seconds <= state.time);
  if (now === latest) return;
  latest = now;
  lines.forEach((line, i) => {
    line.classList.toggle("future", i > now);
    line.ariaCurrent = i === now ? "true" : null;
  });
  const line = lines[Math.max(now, 0)];
  const isBeingRead = matchMedia("(hover: hover)").matches && list.matches(":hover");
  if (line && !isBeingRead) list.scrollTo({ top: line.offsetTop + (line.offsetHeight - list.clientHeight) / 2 });
}

function remarkOn({ total, items }: EventListing): string {
  if (total === 0) return "This clip holds no events, such as chat, hits or loot.";
  return total > items.length ? `These are the first ${count(items.length)} of ${count(total)} lines.` : "";
}

/** Returns the list and the remark below it. */
export function startClipEvents(marks: HTMLElement): HTMLElement[] {
  function show(listing?: EventListing): void {
    events = listing ? linesOf(listing) : [];
    lines = events.map(lineOf);
    list.replaceChildren(...lines.map((line) => element("li", "", line)));
    marks.replaceChildren(...events.map(markOf));
    remark.textContent = listing ? remarkOn(listing) : "";
    latest = undefined;
    followPlayhead();
  }
  const refresh = refresher(async (capture) => {
    if (!isClipPlayer() || !state.summary?.done) return;
    const listing = await capture.ask("events", { from: 0, count: MOST_LINES, search: "", kind: "", player: "" });
    if (capture !== state.capture) return;
    if (listing.done) redraw(list, () => show(listing));
    else refresh();
  });
  walkWithArrows(list);
  watch(["capture"], () => redraw(list, show));
  watch(["summary", "packetsShown", "wallClock"], refresh);
  watch(["time"], followPlayhead);
  return [list, remark];
}
