// Which game data is in use, on the welcome screen and in the side panel.

import { closeSaved, forgetGameData, rememberGround } from "../../app/opening";
import { state, watch } from "../../app/state";
import type { GameData } from "../../engine/protocol";
import { button, element } from "../../ui/dom";
import { plural } from "../../ui/format";
import { redraw } from "../../ui/redraw";

function inUse({ files, client, ground }: GameData): HTMLElement[] {
  const all = [...files.map(({ name }) => name), ground?.name, client].filter(Boolean);
  if (all.length === 0) return [];
  const names = element("span", "", all.join(", "));
  const details = files.map((file) => [`${file.name}: ${plural(file.objects, "object")}.`, ...file.notices].join(" "));
  if (ground) details.push(`Ground for ${ground.zones.join(", ")}.`);
  names.title = details.join("\n");
  const allRemembered = !client && ground?.remembered !== false && files.every((file) => file.remembered);
  const line = element("p", "in-use", allRemembered ? "Remembered:" : "In use:", names);
  if (ground?.remembered === false) {
    const remember = button("remember", rememberGround, "Remember");
    remember.title = `Keep the ${ground.name} in this browser for later visits`;
    line.append(remember);
  }
  const forget = button("forget", forgetGameData, "Forget");
  forget.title = "Remove the game data from this browser";
  line.append(forget);
  return [line];
}

function content(): HTMLElement[] {
  const { gameData, summary } = state;
  const lines: HTMLElement[] = [];
  if (summary?.done && summary.lacksDatabase && !summary.model && !summary.clip) {
    const text =
      "Drop CDServer.sqlite or cdclient.fdb to add NPCs, enemies and objects, their names and their packets' fields.";
    lines.push(element("p", "missing", element("strong", "", "No game database. "), text));
  }
  lines.push(...inUse(gameData));
  if (gameData.saved) {
    const name = element("span", "", gameData.saved.name);
    name.title = "The server's database. Only its properties are read, and nothing of it is stored or shared";
    lines.push(element("p", "in-use", "In this tab only:", name, button("close", closeSaved, "Close")));
  }
  if (gameData.trouble) lines.push(element("p", "missing", gameData.trouble));
  return lines;
}

export function startGameData(): void {
  watch(["gameData", "summary"], () => {
    const areOfNoUse = state.summary?.usesFiles === false;
    document.body.classList.toggle("no-game-files", areOfNoUse);
    for (const place of document.querySelectorAll(".game-data")) {
      redraw(place, () => place.replaceChildren(...(areOfNoUse && place.closest("#side") ? [] : content())));
    }
  });
}
