// The side panel's Stats tab: the traffic that the filter selects, over time and in a table.

import { duration, selectRecord } from "../../app/actions";
import { addCommand } from "../../app/commands";
import { refresher, state, update, watch } from "../../app/state";
import { addTab } from "../../app/tabs";
import { NONE, type StatsCount, type StatsRow, type StatsTable } from "../../engine/protocol";
import { button, element } from "../../ui/dom";
import { count, plural, shortName } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { listedFilter } from "../filter/start";
import { askInTurn } from "../follow/turns";
import { Chart, shortNumber } from "../objects/chart";

const GROUPINGS = ["name", "direction", "object", "connection"];

let measure: keyof StatsCount = "packets";
let shown: StatsTable | null = null;

const by = element("select", "", ...GROUPINGS.map((name) => new Option(`By ${name}`, name)));
const total = element("span", "total");
const rows = element("div", "");
const sorters = (["packets", "bytes"] as const).map((name) =>
  Object.assign(
    button("", () => chooseMeasure(name), name),
    { value: name, title: `Sort and graph by ${name}` },
  ),
);
const chart = new Chart((time) => {
  const slices = shown?.traffic ?? [];
  const distance = (i: number) => Math.abs(((i + 0.5) / slices.length) * duration() - time);
  const [nearest] = [...slices.keys()].filter((i) => slices[i]?.i !== NONE).sort((a, b) => distance(a) - distance(b));
  goTo(slices[nearest ?? NONE]);
});

function goTo(slice: StatsTable["traffic"][number] | undefined): void {
  if (slice) selectRecord(slice.i, slice.seconds);
}

function chooseMeasure(name: keyof StatsCount): void {
  measure = name;
  refresh();
}

function narrow(term: string): void {
  const filter = shown?.filter.trim() ?? "";
  if (!filter.endsWith(`and ${term}`) && filter !== term) update({ filter: filter ? `(${filter}) and ${term}` : term });
}

function line(row: StatsRow, all: StatsCount): HTMLElement {
  const name = element("span", "name", shortName(row.name) || "(empty)");
  if (row.world) name.append(element("span", "world", row.world));
  const numbers = [row.packets, row.bytes].map((number) => element("span", "", count(number)));
  const made = button("stats-row", () => narrow(row.filter), name, ...numbers);
  const share = `${((row[measure] / Math.max(all[measure], 1)) * 100).toFixed(1)}%`;
  made.style.setProperty("--share", share);
  made.title = `${row.name}${row.world ? ` in ${row.world}` : ""}: ${share} of the ${measure}\nNarrow the filter to ${row.filter}`;
  made.tabIndex = -1;
  return made;
}

function drawRows(): void {
  if (!shown) {
    rows.replaceChildren();
    return;
  }
  const all = shown.total;
  const focused = [...rows.children].indexOf(document.activeElement ?? rows);
  const lines = shown.rows.map((row) => line(row, all));
  const more = shown.rowCount - lines.length;
  rows.replaceChildren(...lines, ...(more > 0 ? [element("p", "", `${count(more)} more: see brickshark stats`)] : []));
  if (lines[0]) lines[0].tabIndex = 0;
  if (focused >= 0) (lines[focused] ?? lines[0])?.focus();
}

function drawTraffic({ traffic }: StatsTable): void {
  const peak = Math.max(...traffic.map((slice) => slice[measure]));
  // The smallest count still shows.
  const bars = traffic.map((slice, i) =>
    slice[measure] > 0 ? `M${i} 1v-${Math.max(slice[measure] / peak, 0.03)}h.8V1z` : "",
  );
  const perSecond = duration() > 0 ? traffic.length / duration() : 1;
  const lines = [{ name: `${measure} a second`, path: bars.join("") }];
  chart.draw({
    from: 0,
    to: duration(),
    columns: traffic.length,
    high: shortNumber(peak * perSecond),
    low: "0",
    lines,
  });
}

function showProgress(done: number): void {
  total.textContent = `Counting: ${Math.floor(done * 100)}%`;
}

const refresh = refresher(async (capture) => {
  if (state.tab !== "stats") return;
  const ask = () => capture.ask("stats", { filter: listedFilter(), by: by.value, bytes: measure === "bytes" });
  shown = await askInTurn(capture, ask, showProgress);
  chart.box.hidden = !shown;
  if (!shown) {
    total.textContent = "Reading the capture…";
    return redraw(rows, drawRows);
  }
  if (shown.done) total.textContent = `${plural(shown.total.packets, "packet")} · ${plural(shown.total.bytes, "byte")}`;
  else showProgress(shown.progress);
  for (const sorter of sorters) sorter.ariaPressed = String(sorter.value === measure);
  redraw(rows, drawRows);
  drawTraffic(shown);
  if (!shown.done) refresh();
}, 10);

export function startStats(): void {
  Object.assign(by, { id: "stats-by", ariaLabel: "Count by", onchange: refresh });
  Object.assign(chart.box, {
    id: "stats-traffic",
    tabIndex: 0,
    role: "group",
    ariaLabel: "Traffic; ← and → step through it",
  });
  chart.box.onkeydown = (event) => {
    const busy = shown?.traffic.filter((slice) => slice.i !== NONE) ?? [];
    if (event.key === "ArrowRight") goTo(busy.find((slice) => slice.seconds > state.time));
    else if (event.key === "ArrowLeft") goTo(busy.findLast((slice) => slice.seconds < state.time));
    else return;
    event.preventDefault();
  };
  rows.id = "stats-rows";
  rows.onkeydown = (event) => {
    const { previousElementSibling, nextElementSibling } = event.target as HTMLElement;
    const next = { ArrowUp: previousElementSibling, ArrowDown: nextElementSibling }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    (next as HTMLElement | null)?.focus();
  };
  const head = element("div", "side-head", by, total);
  const columns = element("div", "stats-columns", element("span", ""), ...sorters);
  addTab("stats", "Stats", Object.assign(element("div", "", head, chart.box, columns, rows), { id: "stats" }), () =>
    by.focus(),
  );
  for (const name of GROUPINGS) {
    addCommand({
      name: `Statistics: count packets by ${name}`,
      run: () => {
        by.value = name;
        update({ tab: "stats" });
        by.focus();
        refresh();
      },
    });
  }
  watch(["capture", "summary", "filter", "tab", "wallClock"], refresh);
}
