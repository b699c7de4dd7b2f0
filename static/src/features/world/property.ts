// The side panel's Property tab. It is offered if the capture has a property, and comes to the front on entering one.

import { follow, seek, selectRecord } from "../../app/actions";
import { moment } from "../../app/moments";
import { refresher, state, update, watch } from "../../app/state";
import { addTab } from "../../app/tabs";
import { NONE, type Property, type PropertyEvent } from "../../engine/protocol";
import { button, byId, element, factList } from "../../ui/dom";
import { count } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { placeSaved } from "./saved";

function eventLine(event: PropertyEvent): HTMLElement {
  function go(): void {
    if (event.follow !== NONE) follow(event.follow);
    selectRecord(event.index, event.time);
  }
  return element("li", "", button("event", go, element("time", "", moment(event.time, 0)), event.text));
}

let listed = "";

function showEvents({ events, eventCount }: Property): void {
  const list = byId("events");
  // The buttons are kept while the list is the same, so that the focus survives playback.
  const signature = JSON.stringify([events, state.wallClock]);
  if (signature !== listed) {
    listed = signature;
    list.replaceChildren(...events.map(eventLine));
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

/** Says which property is shown, unless it is the only one and on screen. */
function placeHead(onChoice: (number: number | null) => void) {
  const menu = Object.assign(element("select", ""), { id: "property-place", ariaLabel: "Property" });
  menu.onchange = () => onChoice(Number(menu.value));
  const away = element("span", "", "Not on screen");
  const go = Object.assign(element("button", "", "Go there"), { type: "button", id: "property-visit" });
  const box = element("div", "side-head", menu, away, go);
  let names = "";
  function show({ places, shown, elsewhere, visit }: Property): void {
    box.hidden = places.length < 2 && !elsewhere;
    if (names !== JSON.stringify(places)) {
      names = JSON.stringify(places);
      menu.replaceChildren(...places.map(({ number, name }) => new Option(name, String(number))));
    }
    if (menu.value !== String(shown)) menu.value = String(shown);
    away.hidden = !elsewhere || visit !== null;
    go.hidden = visit === null;
    go.onclick = () => {
      if (!visit) return;
      follow(visit.player);
      seek(visit.time);
      onChoice(null);
    };
  }
  return { box, show };
}

export function startProperty(): void {
  const tab = addTab("property", "Property", byId("property"));
  tab.offer(false);
  let chosen: number | null = null;
  const head = placeHead((number) => {
    chosen = number;
    refresh();
  });
  const missing = Object.assign(element("p", ""), { id: "property-missing" });
  byId("property-facts").before(head.box);
  byId("property-facts").after(missing);
  const showSaved = placeSaved(missing);

  let present = false;
  let cameByItself = false;
  function showTab(property: Property): void {
    if (property.places.length === 0) tab.offer(false);
    else tab.button.hidden = false;
    if (present === property.present) return;
    present = property.present;
    if (present && state.tab === "world") {
      update({ tab: "property" });
      cameByItself = true;
    } else if (!present && cameByItself) {
      update({ tab: "world" });
    }
  }
  watch(["tab"], () => {
    cameByItself = false;
  });

  const refresh = refresher(async (capture) => {
    const property = await capture.ask("property", { time: state.time, follow: state.follow, chosen });
    showTab(property);
    head.show(property);
    byId("property-facts").replaceChildren(factList(property.facts));
    missing.hidden = property.missing.length === 0;
    missing.textContent = property.missing.join(" ");
    showSaved(property);
    redraw(byId("events"), () => showEvents(property));
  }, 150);
  watch(["capture", "follow", "gameData"], () => {
    chosen = null;
  });
  watch(["capture", "summary", "time", "follow", "wallClock", "gameData"], refresh);
}
