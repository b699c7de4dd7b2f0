// The list of pairs: the recorded answer on the left, and the replayed on the right.

import { refresher } from "../../app/state";
import type { DiffOutcome, PairRow, Row } from "../../engine/protocol";
import { dot, element } from "../../ui/dom";
import { elapsed, shortName } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { VirtualList } from "../../ui/virtual";
import { comparison, selectPair, watchComparison } from "./comparison";

const ROW_HEIGHT = 22;

export const SIGNS: Partial<Record<DiffOutcome, string>> = {
  same: "=",
  equivalent: "≈",
  differing: "≠",
  missing: "−",
  extra: "+",
};

function half(row: Row | null, name: string): HTMLElement {
  if (!row) return element("span", "half lacking");
  const made = element(
    "span",
    "half",
    element("span", "number", String(row.index)),
    element("span", "time", elapsed(row.time, 3)),
    dot(row.color),
    element("span", "name", shortName(name)),
    element("span", "subject", row.subject),
    element("span", "gist", row.gist),
  );
  made.title = `${name}, to ${row.peer}\n${row.gist}`;
  return made;
}

function line({ number, outcome, name, sides }: PairRow): HTMLElement {
  const sign = Object.assign(element("span", "sign", SIGNS[outcome] ?? ""), { title: outcome, ariaLabel: outcome });
  const made = element("div", `row ${outcome}`, half(sides[0], name), sign, half(sides[1], name));
  made.role = "option";
  made.ariaSelected = String(number === comparison.pair?.number);
  made.onclick = () => selectPair(number);
  return made;
}

export function pairList(): HTMLElement {
  const scroller = element("div", "");
  Object.assign(scroller, { id: "pairs", role: "listbox", ariaLabel: "Pairs of answers", tabIndex: 0 });
  const list = new VirtualList(scroller, ROW_HEIGHT, () => refresh());
  let revealed = comparison.pair;
  const refresh = refresher(async (capture) => {
    const { report, narrowing, pair } = comparison;
    if (!report) return redraw(scroller, () => list.draw(0, []));
    list.noticeUserScroll();
    list.setTotal((await capture.ask("pairs", { ...narrowing, from: 0, count: 0 })).total);
    if (pair && pair !== revealed) list.reveal(pair.row, 1);
    revealed = pair;
    const { from, rows } = await capture.ask("pairs", { ...narrowing, ...list.range });
    redraw(scroller, () => list.draw(from, rows.map(line)));
  });
  watchComparison(["report", "narrowing", "pair"], refresh);
  watchComparison(["shown"], () => {
    revealed = null;
  });
  return scroller;
}
