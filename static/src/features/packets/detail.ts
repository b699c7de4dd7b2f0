// The selected packet: its fields over its bytes.

import { addCommand } from "../../app/commands";
import { refresher, state, update, watch } from "../../app/state";
import { type Detail, type FieldNode, NONE } from "../../engine/protocol";
import { button, byId, element } from "../../ui/dom";
import { redraw } from "../../ui/redraw";
import { addFieldAction, showFieldMenu } from "./field-menu";
import { FieldTree } from "./fields";
import { HexPane } from "./hex";

function whereIs({ start, end, kind }: FieldNode): string {
  const aligned = start % 8 === 0 && end % 8 === 0;
  const [unit, first, last] = aligned ? ["byte", start / 8, end / 8 - 1] : ["bit", start, end - 1];
  const range = first === last ? `${unit} ${first}` : `${unit}s ${first}–${last}`;
  return [kind, end > start && range].filter(Boolean).join(" · ");
}

export { addFieldAction };

let tree: FieldTree | undefined;
let shown: Detail | null = null;

export const chosenField = () => tree?.chosenNode;

export const shownDetail = () => shown;

const showObject = (field?: FieldNode) => update({ object: field?.object ?? "", tab: "objects" });

/** Where a click on a value leads: an ID to its object, and a LOT to its packets. */
function jumpOf(field: FieldNode): { title: string; follow: () => void } | undefined {
  const { object, kind, filter } = field;
  if (object) return { title: "Show this object", follow: () => showObject(field) };
  if (kind === "LOT" && filter) return { title: "Filter by this LOT", follow: () => update({ filter }) };
  return undefined;
}

/** A packet can be selected from the world, an event or a link, and stays selected when the filter changes. */
function startHiddenNotice(): void {
  const clear = button("", () => update({ filter: "" }), "Clear the filter");
  const notice = element("p", "", element("span", "", "The filter hides this packet from the list."), clear);
  byId("detail-problem").before(Object.assign(notice, { id: "detail-hidden", role: "status", hidden: true }));
  const refresh = refresher(async (capture) => {
    const mayBeHidden = state.record !== NONE && state.filter.trim() !== "";
    notice.hidden = !(mayBeHidden && (await capture.ask("hides", { index: state.record })));
  });
  watch(["capture", "record", "filter"], refresh);
}

export function startDetail(): void {
  startHiddenNotice();
  const name = "Show this field's object";
  addFieldAction({ name, run: showObject, available: (field) => Boolean(field.object) });
  addCommand({ name, run: () => showObject(chosenField()), available: () => Boolean(chosenField()?.object) });
  const hex = new HexPane(byId("hex"), (offset) => tree?.chooseByte(offset));
  tree = new FieldTree(
    byId("fields"),
    (node, reveal) => {
      hex.light(node?.start ?? 0, node?.end ?? 0, reveal);
      byId("detail-bits").textContent = node ? whereIs(node) : "";
    },
    { showMenu: showFieldMenu, jumpOf },
  );

  function show(detail: Detail | null): void {
    byId("no-detail").hidden = detail !== null;
    byId("detail-name").textContent = detail ? `${detail.index}  ${detail.name}` : "";
    byId("detail-status").textContent = detail?.status ?? "";
    byId("detail-status").className = `badge ${detail?.status ?? ""}`;
    byId("detail-problem").hidden = !detail?.problem;
    byId("detail-problem").textContent = detail?.problem ?? "";
    hex.show(detail?.hex ?? "");
    shown = detail;
    tree?.show(detail?.fields ?? []);
  }

  const refresh = refresher(async (capture) => {
    const index = state.record;
    if (index === NONE || index >= (state.summary?.records ?? 0)) return redraw(byId("detail"), () => show(null));
    const detail = await capture.ask("detail", { index });
    if (index !== state.record) return;
    redraw(byId("detail"), () => show(detail));
    update({ actor: detail.actor });
  });
  watch(["capture", "record"], refresh);
  // Other game data gives other fields.
  watch(["summary"], () => {
    if (state.summary?.done || shown?.status === "waiting") refresh();
  });
}
