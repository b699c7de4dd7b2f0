// Commands for the controls that have no key.
import { addCommand } from "../../app/commands";
import { forgetGameData, openDemo } from "../../app/opening";
import { state } from "../../app/state";
import { DEMOS } from "../../engine/protocol";
import { byId } from "../../ui/dom";
import { comparison } from "../compare/comparison";
import { showShare } from "../share/dialog";

const press = (id: string) => () => byId(id).click();

export function addButtonCommands(): void {
  for (const { title, link } of DEMOS) {
    addCommand({ name: `Try the demo of ${title}`, run: () => openDemo(link), withoutCapture: true });
  }
  addCommand({ name: "Close this capture", run: press("close") });
  addCommand({ name: "Add your game client's folder…", run: press("pick-folder"), withoutCapture: true });
  addCommand({
    name: "Forget the game data",
    run: forgetGameData,
    available: () => state.gameData.files.length > 0 || state.gameData.client !== "",
    withoutCapture: true,
  });
  for (const [part, name] of [
    ["view", "Share a link to this view…"],
    ["clip", "Share an anonymised clip as a link…"],
    ["video", "Save as video…"],
    ["export", "Export an anonymised or portable bundle…"],
  ] as const) {
    addCommand({
      name,
      available: () => byId("show-share").matches(":enabled:not([hidden])"),
      run: () => {
        showShare();
        byId(`${part}-tab`).click();
        byId(`${part}-tab`).focus();
      },
    });
  }
  for (const [id, name] of [
    ["swap-sides", "Comparison: swap sides"],
    ["compare-all", "Comparison: show or hide matches"],
    ["change-second", "Comparison: choose another bundle…"],
    ["close-comparison", "End the comparison"],
  ] as const) {
    addCommand({ name, run: press(id), available: () => Boolean(comparison.second) });
  }
  for (const box of byId("layer-list").querySelectorAll("input")) {
    const layer = box.parentElement?.textContent?.toLowerCase();
    addCommand({ name: `Hide layer: ${layer}`, run: () => box.click(), available: () => box.checked });
    addCommand({ name: `Show layer: ${layer}`, run: () => box.click(), available: () => !box.checked });
  }
}
