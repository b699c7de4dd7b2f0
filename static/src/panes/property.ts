// The side panel's Property tab. It is offered while the world on screen is a property, and then comes to the front.
import { selectRecord } from "../actions";
import { button, byId, element, factList } from "../dom";
import { count, moment } from "../format";
import type { Property } from "../protocol";
import { refresher, state, watch } from "../state";

let present = false;
let wanted = true;
let listed = "";

function showTabs(): void {
  const inFront = present && wanted;
  byId("tabs").hidden = !present;
  byId("property").hidden = !inFront;
  byId("lists").hidden = inFront;
  byId("property-tab").ariaSelected = String(inFront);
  byId("world-tab").ariaSelected = String(!inFront);
}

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
  for (const tab of ["world-tab", "property-tab"]) {
    byId(tab).onclick = () => {
      wanted = tab === "property-tab";
      showTabs();
    };
  }
  const refresh = refresher(async (capture) => {
    const property = await capture.ask("property", { time: state.time, follow: state.follow });
    present = property.present;
    showTabs();
    byId("property-facts").replaceChildren(factList(property.facts));
    showEvents(property);
  }, 150);
  watch(["capture", "summary", "time", "follow", "wallClock"], refresh);
}
