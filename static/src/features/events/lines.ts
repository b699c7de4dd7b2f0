// The lines of the Events tab: an event, or a burst of them that opens.

import { selectRecord } from "../../app/actions";
import { moment } from "../../app/moments";
import type { EventListing, GameEvent } from "../../engine/protocol";
import { button, element } from "../../ui/dom";
import { feedLine } from "./feed";

export type EventEntry = EventListing["items"][number];

const timeOf = (seconds: number) => element("time", "", moment(seconds, 0));

function eventLine({ i, seconds, text, failed }: GameEvent): HTMLElement {
  return feedLine(failed ? "timed failed" : "timed", () => selectRecord(i, seconds), timeOf(seconds), text);
}

function burstLine({ seconds, text }: GameEvent, folded: GameEvent[]): HTMLElement {
  function show(open: boolean): void {
    line.ariaExpanded = String(open);
    line.nextElementSibling?.remove();
    if (!open) return;
    const lines = folded.map((event) => Object.assign(eventLine(event), { tabIndex: -1 }));
    line.after(element("ul", "folded", ...lines.map((one) => element("li", "", one))));
  }
  const line = button("feed-line timed burst", () => show(line.ariaExpanded !== "true"), timeOf(seconds), text);
  line.ariaExpanded = "false";
  line.onkeydown = (event) => {
    if (event.key !== "ArrowRight" && event.key !== "ArrowLeft") return;
    event.preventDefault();
    event.stopPropagation();
    show(event.key === "ArrowRight");
  };
  return line;
}

export const entryLine = (entry: EventEntry) => (entry.folded ? burstLine(entry, entry.folded) : eventLine(entry));
