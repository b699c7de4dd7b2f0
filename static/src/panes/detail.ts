// The selected packet: its fields over its bytes.
import { byId } from "../dom";
import { type Detail, type FieldNode, NONE } from "../protocol";
import { refresher, state, update, watch } from "../state";
import { FieldTree } from "./fields";
import { HexPane } from "./hex";

function whereIs({ start, end, kind }: FieldNode): string {
  const aligned = start % 8 === 0 && end % 8 === 0;
  const [unit, first, last] = aligned ? ["byte", start / 8, end / 8 - 1] : ["bit", start, end - 1];
  const range = first === last ? `${unit} ${first}` : `${unit}s ${first}–${last}`;
  return [kind, end > start && range].filter(Boolean).join(" · ");
}

export interface FieldAction {
  name: string;
  run: (field: FieldNode) => void;
  /** By default it is offered on every field. */
  available?: (field: FieldNode) => boolean;
}

const fieldActions: FieldAction[] = [];
let tree: FieldTree | undefined;
let shown: Detail | null = null;

/** Adds an entry to the menu of a field, which is the chosen one by the time that it runs. */
export function addFieldAction(action: FieldAction): void {
  fieldActions.push(action);
}

export const chosenField = () => tree?.chosenNode;

export const shownDetail = () => shown;

export function startDetail(): void {
  const hex = new HexPane(byId("hex"), (offset) => tree?.chooseByte(offset));
  tree = new FieldTree(byId("fields"), (node, reveal) => {
    hex.light(node?.start ?? 0, node?.end ?? 0, reveal);
    byId("detail-bits").textContent = node ? whereIs(node) : "";
  });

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
    if (index === NONE || index >= (state.summary?.records ?? 0)) return show(null);
    const detail = await capture.ask("detail", { index });
    if (index !== state.record) return;
    show(detail);
    update({ actor: detail.actor });
  });
  watch(["capture", "record"], refresh);
  // Other game data gives other fields.
  watch(["summary"], () => {
    if (state.summary?.done) refresh();
  });
}
