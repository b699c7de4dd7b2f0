// The selected pair: its differing fields over both field trees.

import { refresher } from "../../app/state";
import { type DiffOutcome, type FoundPair, NONE, type PairField } from "../../engine/protocol";
import { element } from "../../ui/dom";
import { plural } from "../../ui/format";
import { FieldTree } from "../packets/fields";
import { captureOn, comparison, watchComparison } from "./comparison";
import { markedNodes } from "./marks";
import { SIDE_NAMES, SIDES, type Side } from "./sides";

const MEANINGS: Partial<Record<DiffOutcome, string>> = {
  same: "The same, apart from IDs that pair up, passwords and keys, and values that change in every run.",
  equivalent: "Equivalent.",
  missing: "Missing: only the recorded side has this answer.",
  extra: "Extra: only the replayed side has this answer.",
};

/** A name that may wrap after a dot, an underscore or a small letter before a capital, and elsewhere only if it must. */
export const breakable = (name: string) =>
  name.split(/(?<=[._])|(?<=[a-z])(?=[A-Z])/).flatMap((part) => [part, element("wbr", "")]);

export function fieldTable(fields: PairField[], more: number, titles: [string, string]): HTMLElement {
  const rows = fields.map(({ path, values }) =>
    element(
      "tr",
      "",
      element("th", "", ...breakable(path)),
      ...values.map((v) => element("td", v ? "" : "absent", v || "absent")),
    ),
  );
  if (more > 0) rows.push(element("tr", "", element("td", "absent", `and ${plural(more, "more field")}`)));
  const head = element("tr", "columns", ...["Field", ...titles].map((text) => element("th", "", text)));
  return element("table", "", head, ...rows);
}

function differences({ fields, more, outcome, excuse, unreplayable }: FoundPair): HTMLElement[] {
  const remarks = [
    MEANINGS[outcome],
    excuse && `Excused: ${excuse}.`,
    unreplayable && `Unreplayable: it depends on ${unreplayable}.`,
  ].filter(Boolean);
  const parts = remarks.length > 0 ? [element("p", "", remarks.join(" "))] : [];
  return fields.length > 0 ? [...parts, fieldTable(fields, more, SIDE_NAMES)] : parts;
}

function treePane(side: Side) {
  const title = element("strong", "");
  const problem = element("p", "problem");
  const fields = Object.assign(element("div", "tree"), { role: "tree", tabIndex: 0 });
  fields.ariaLabel = `${SIDE_NAMES[side]} fields`;
  const tree = new FieldTree(fields, () => {});
  async function show(pair: FoundPair | null): Promise<void> {
    const index = pair?.records[side] ?? NONE;
    const detail = index === NONE ? null : await captureOn(side)?.ask("detail", { index });
    if (pair !== comparison.pair) return;
    const record = detail ? `${detail.index}  ${detail.name}` : element("span", "", "has no such answer");
    title.replaceChildren(...(pair ? [element("span", "", SIDE_NAMES[side]), record] : []));
    problem.textContent = detail?.problem ?? "";
    const nodes = detail?.fields ?? [];
    tree.show(nodes, markedNodes(nodes, pair?.fields ?? [], side));
  }
  return { pane: element("div", "side", title, problem, fields), show };
}

export function pairPane(): HTMLElement {
  const table = Object.assign(element("div", ""), { id: "pair-fields" });
  const trees = SIDES.map(treePane);
  const refresh = refresher(async () => {
    const { pair, report } = comparison;
    const hint = element("p", "", report ? "No pair is selected." : "");
    table.replaceChildren(...(pair ? differences(pair) : [hint]));
    await Promise.all(trees.map(({ show }) => show(pair)));
  });
  watchComparison(["pair", "shown"], refresh);
  const pane = element("div", "", table, element("div", "halves", ...trees.map(({ pane }) => pane)));
  return Object.assign(pane, { id: "pair" });
}
