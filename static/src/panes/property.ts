// The side panel's Property tab. It is offered while the world on screen is a property, and then comes to the front.
import { selectRecord } from "../actions";
import { button, byId, element, factList } from "../dom";
import { count, moment } from "../format";
import type { Property } from "../protocol";
import { refresher, state, watch } from "../state";
import { addTab } from "./tabs";

let present = false;
let listed = "";

function showEvents({ events, eventCount }: Property): void {
  const list = byId("events");
  // The buttons are kept while the list is the same, so that a click survives playback.
  const signature = JSON.stringify([events, state.wallClock]);
  if (signature !== listed) {
    listed = signature;
    const line = ({ index, time, text }: Property["events"][number]) =>
      element(
        "li",
        "",
        button("event", () => selectRecord(index, time), element("time", "", moment(time, 0)), text),
      );
    list.replaceChildren(...events.map(line));
  }
  const latest = events.findLastIndex(({ time }) => time <= state.time);
  list.querySelectorAll<HTMLElement>(".event").forEach((control, i) => {
    control.classList.toggle("future", i > latest);
    if (i === latest && !control.classList.contains("latest") && !list.matches(":hover")) {
      list.scrollTop = control.offsetTop + control.offsetHeight - list.clientHeight;
    }
    control.classList.toggle("latest", i === latest);
  });
  byId("event-count").textContent =
    eventCount > events.length ? `${events.length} of ${count(eventCount)}` : count(eventCount);
}

export function startProperty(): void {
  const tab = addTab("property", "Property", byId("property"));
  tab.offer(false);
  const refresh = refresher(async (capture) => {
    const property = await capture.ask("property", { time: state.time, follow: state.follow });
    if (present !== property.present) tab.offer(property.present);
    present = property.present;
    byId("property-facts").replaceChildren(factList(property.facts));
    showEvents(property);
  }, 150);
  watch(["capture", "summary", "time", "follow", "wallClock"], refresh);
}
