// The side panel's lists: the players, and the objects of the world on screen.

import { follow, pick } from "../../app/actions";
import { refresher, state, watch } from "../../app/state";
import { addTab, startTabKeys } from "../../app/tabs";
import type { Entry } from "../../engine/protocol";
import { button, byId, dot, element } from "../../ui/dom";
import { count } from "../../ui/format";
import { redraw } from "../../ui/redraw";

/** Keeps each entry's element for as long as it is listed, so that the focus survives a refresh. */
class EntryList {
  private items = new Map<number, HTMLLIElement>();

  constructor(
    private readonly list: HTMLElement,
    private readonly counter: HTMLElement,
    private readonly choose: (number: number) => void,
  ) {}

  show(entries: Entry[], total: number, chosen: number): void {
    const listed = new Set(entries.map(({ number }) => number));
    for (const [number, item] of this.items) {
      if (listed.has(number)) continue;
      item.remove();
      this.items.delete(number);
    }
    entries.forEach((entry, place) => {
      const item = this.item(entry, entry.number === chosen);
      if (this.list.children[place] !== item) this.list.insertBefore(item, this.list.children[place] ?? null);
    });
    this.counter.textContent = total > entries.length ? `${entries.length} of ${count(total)}` : count(total);
  }

  private item(entry: Entry, chosen: boolean): HTMLLIElement {
    const item =
      this.items.get(entry.number) ??
      element(
        "li",
        "",
        button("entry", () => this.choose(entry.number)),
      );
    this.items.set(entry.number, item);
    const control = item.firstElementChild as HTMLElement;
    control.ariaPressed = String(chosen);
    const title = `${entry.name} (${entry.note})`;
    if (control.title !== title) {
      control.title = title;
      control.replaceChildren(
        dot(entry.color),
        element("span", "name", entry.name),
        element("span", "note", entry.note),
      );
    }
    return item;
  }
}

export function startSide(): void {
  startTabKeys();
  addTab("world", "World", byId("lists"));
  const players = new EntryList(byId("players"), byId("player-count"), follow);
  const objects = new EntryList(byId("objects"), byId("object-count"), (actor) => pick({ actor }));
  const refresh = refresher(async (capture) => {
    const roster = await capture.ask("roster", { time: state.time, follow: state.follow });
    redraw(byId("players"), () => players.show(roster.players, roster.playerCount, state.follow));
    redraw(byId("objects"), () => objects.show(roster.objects, roster.objectCount, state.actor));
  }, 120);
  watch(["capture", "summary", "time", "follow", "actor"], refresh);
}
