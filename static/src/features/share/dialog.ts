// The Share dialog: a clip link, a video, a view link or an exported file.

import { state, update, watch } from "../../app/state";
import { byId } from "../../ui/dom";
import { isWholeInTurn } from "../follow/turns";
import { startVideoPart } from "../video/part";
import { restoreBase, startBase } from "./base";
import { startClipPart } from "./clip";
import { startExportPart } from "./export";
import { startViewPart } from "./view";

const NAMES = ["clip", "video", "view", "export"] as const;
type Name = (typeof NAMES)[number];

const dialog = byId<HTMLDialogElement>("share");
let parts: Record<Name, { show(): void; stop(): void }>;
let shown: Name = "clip";

const canShare = () => state.summary?.model === false && isWholeInTurn();

function showPart(name: Name): void {
  if (name !== shown) parts[shown].stop();
  shown = name;
  for (const other of NAMES) {
    byId(`${other}-part`).hidden = other !== name;
    Object.assign(byId(`${other}-tab`), { ariaSelected: String(other === name), tabIndex: other === name ? 0 : -1 });
  }
  byId("base-part").hidden = name === "export" || name === "video";
  parts[name].show();
}

export function showShare(): void {
  if (!canShare()) return;
  update({ playing: false });
  byId<HTMLInputElement>("view-filter").checked = false;
  restoreBase();
  dialog.showModal();
  showPart(shown);
  byId(`${shown}-tab`).focus();
}

export function startShare(): void {
  parts = { view: startViewPart(), clip: startClipPart(), video: startVideoPart(), export: startExportPart() };
  startBase(() => showPart(shown));
  for (const name of NAMES) byId(`${name}-tab`).onclick = () => showPart(name);
  byId("share-tabs").onkeydown = ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    showPart(NAMES.at((NAMES.indexOf(shown) + (key === "ArrowLeft" ? -1 : 1)) % NAMES.length) ?? shown);
    byId(`${shown}-tab`).focus();
  };
  byId("show-share").onclick = showShare;
  byId("hide-share").onclick = () => dialog.close();
  dialog.onclose = () => {
    if (!dialog.open) parts[shown].stop();
  };
  watch(["capture", "summary"], () => {
    byId("show-share").hidden = state.summary?.model !== false;
    byId<HTMLButtonElement>("show-share").disabled = !canShare();
    if (!canShare()) dialog.close();
  });
  watch(["capture"], () => dialog.close());
}
