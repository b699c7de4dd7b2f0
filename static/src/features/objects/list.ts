// Every object of the capture, searchable. The focus stays in the search box, whose arrow keys move a cursor.

import { moment } from "../../app/moments";
import { refresher, state, watch } from "../../app/state";
import type { ObjectRow } from "../../engine/protocol";
import { clamp, dot, element } from "../../ui/dom";
import { plural } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { VirtualList } from "../../ui/virtual";

const ROW_HEIGHT = 36;

export const kindAndClass = (row: ObjectRow) =>
  row.class === row.kind ? row.kind : `${row.kind} · ${row.class ?? `${state.summary?.template} ${row.lot}`}`;

export function lifetime({ lifetime: spans }: ObjectRow): string {
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return "never constructed";
  const whole = `${moment(first.from, 0)}–${last.to === null ? "end" : moment(last.to, 0)}`;
  return spans.length > 1 ? `${whole} (${spans.length}×)` : whole;
}

export function objectList(open: (actor: number) => void) {
  const search = element("input", "");
  Object.assign(search, { id: "object-search", type: "search", spellcheck: false, autocomplete: "off" });
  search.placeholder = search.ariaLabel = "Search name, kind or number";
  const counter = element("span", "note");
  const scroller = Object.assign(element("div", ""), {
    id: "object-list",
    role: "listbox",
    ariaLabel: "Objects",
    tabIndex: -1,
  });
  search.setAttribute("aria-controls", scroller.id);
  const box = element("div", "object-view", element("div", "side-head", search, counter), scroller);
  let cursor = 0;
  let total = 0;
  let opening = false;
  let drawn = "";

  function line(row: ObjectRow, place: number): HTMLElement {
    const made = element(
      "div",
      row.present ? "object-row" : "object-row absent",
      element("span", "name", dot(row.color), row.name),
      element("span", "note", lifetime(row)),
      element("span", "note", kindAndClass(row)),
      element("span", "note", row.world),
    );
    Object.assign(made, {
      id: `object-row-${place}`,
      role: "option",
      ariaSelected: String(place === cursor),
      title: state.summary?.sceneClip ? "" : row.id,
    });
    made.onclick = () => {
      cursor = place;
      open(row.actor);
    };
    return made;
  }

  const refresh = refresher(async (capture) => {
    if (state.tab !== "objects" || box.hidden) return;
    const [text, wanted] = [search.value, opening];
    const page = await capture.ask("objects", { search: text, time: state.time, ...list.range });
    total = page.total;
    list.setTotal(total);
    counter.textContent = plural(total, "object");
    // The rows are kept while they are the same, so that a tooltip survives playback.
    const signature = JSON.stringify([page, cursor, state.wallClock]);
    if (signature !== drawn) {
      const lines = page.rows.map((row, i) => line(row, page.from + i));
      redraw(scroller, () => list.draw(page.from, lines));
    }
    drawn = signature;
    search.setAttribute("aria-activedescendant", `object-row-${cursor}`);
    const chosen = page.rows[cursor - page.from];
    if (wanted) opening = false;
    if (wanted && chosen) open(chosen.actor);
  }, 60);
  const list: VirtualList = new VirtualList(scroller, ROW_HEIGHT, refresh);

  function moveCursor(to: number): void {
    cursor = clamp(to, 0, total - 1);
    list.reveal(cursor);
    refresh();
  }
  search.oninput = () => moveCursor(0);
  search.onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Enter: 0 }[event.key];
    if (event.key === "Escape" && search.value === "") search.blur();
    if (by === undefined) return;
    event.preventDefault();
    // Enter waits for the rows of what has been typed by now.
    opening = event.key === "Enter";
    moveCursor(cursor + by);
  };
  watch(["capture"], () => {
    search.value = "";
    moveCursor(0);
  });
  watch(["summary", "time", "tab", "wallClock"], refresh);
  return { box, search, refresh };
}
