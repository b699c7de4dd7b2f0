// Which panes are on screen: all of them, one that has the whole window, or the player of a clip.

import { button, byId } from "../ui/dom";
import { addCommand } from "./commands";
import { isClipPlayer, type Pane, state, update, watch } from "./state";

const NAMES: Record<Pane, string> = {
  world: "World 3D",
  side: "the side panel",
  list: "the packet list",
  detail: "the packet's detail",
};

/** The pane that was last pressed or focused. */
let active: Pane = "world";

const canShow = (pane: Pane) => state.summary?.model === false && (pane === "world" || !isClipPlayer());

export function toggleWholeWindow(pane = isClipPlayer() ? "world" : active): void {
  if (byId("workspace").classList.contains("comparing")) return;
  update({ wholeWindow: state.wholeWindow === null && canShow(pane) ? pane : null });
}

/** Brings back a pane that another one, or a clip's player, has put out of sight. */
export function reveal(pane: Pane): void {
  if (state.wholeWindow !== pane) update({ wholeWindow: null, packetsShown: true });
}

/** Controls have their own use for a double click, and so has a word, which it selects. */
function isTaken({ target, clientX, clientY }: MouseEvent): boolean {
  const controls = "button:not([role=tab]), input, select, textarea, label, a, canvas, hr, [popover], #map";
  if ((target as Element).closest(controls)) return true;
  if ((target as Element).closest(".pane-head, .row")) return false;
  const selection = getSelection();
  if (!selection?.toString().trim()) return false;
  return [...selection.getRangeAt(0).getClientRects()].some(
    ({ left, right, top, bottom }) => clientX >= left && clientX <= right && clientY >= top && clientY <= bottom,
  );
}

/** This runs before the page's keys, to which Esc means "select nothing". */
function leaveOnEscape(event: KeyboardEvent): void {
  const hasOwnUse = event.defaultPrevented || document.querySelector("dialog[open]");
  if (event.key !== "Escape" || state.wholeWindow === null || hasOwnUse) return;
  event.preventDefault();
  update({ wholeWindow: null });
}

export function startPanes(): void {
  for (const pane of Object.keys(NAMES) as Pane[]) {
    for (const type of ["pointerdown", "focusin"]) {
      byId(pane).addEventListener(type, () => {
        active = pane;
      });
    }
    byId(pane).addEventListener("dblclick", (event) => {
      if (isTaken(event)) return;
      getSelection()?.removeAllRanges();
      toggleWholeWindow(pane);
    });
    addCommand({
      name: `Give ${NAMES[pane]} the whole window`,
      available: () => canShow(pane) && state.wholeWindow !== pane,
      run: () => update({ wholeWindow: pane }),
    });
  }
  const back = button("", () => update({ wholeWindow: null }), "All panes");
  byId("transport").append(Object.assign(back, { id: "all-panes", title: "Show all panes again (Esc)" }));
  document.addEventListener("keydown", leaveOnEscape);
  watch(["wholeWindow"], () => {
    back.hidden = state.wholeWindow === null;
    if (state.wholeWindow) document.body.dataset.wholeWindow = state.wholeWindow;
    else delete document.body.dataset.wholeWindow;
  });
}
