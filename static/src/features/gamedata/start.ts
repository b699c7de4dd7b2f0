// Which game data is in use, on the welcome screen and in the side panel.

import { forgetGameData } from "../../app/opening";
import { state, watch } from "../../app/state";
import { button, element } from "../../ui/dom";
import { plural } from "../../ui/format";

function content(): HTMLElement[] {
  const { gameData, summary } = state;
  const lines: HTMLElement[] = [];
  if (summary?.done && summary.lacksDatabase && !summary.model && !summary.clip) {
    const text =
      "Drop CDServer.sqlite or cdclient.fdb to add NPCs, enemies and objects, their names and their packets' fields.";
    lines.push(element("p", "missing", element("strong", "", "No game database. "), text));
  }
  if (gameData.files.length > 0 || gameData.client) {
    const names = element(
      "span",
      "",
      [...gameData.files.map(({ name }) => name), gameData.client].filter(Boolean).join(", "),
    );
    names.title = gameData.files
      .map((file) => [`${file.name}: ${plural(file.objects, "object")}.`, ...file.notices].join(" "))
      .join("\n");
    const label = !gameData.client && gameData.files.every((file) => file.remembered) ? "Remembered:" : "In use:";
    const forget = button("forget", forgetGameData, "Forget");
    forget.title = "Remove the game data from this browser";
    lines.push(element("p", "in-use", label, names, forget));
  }
  if (gameData.trouble) lines.push(element("p", "missing", gameData.trouble));
  return lines;
}

export function startGameData(): void {
  watch(["gameData", "summary"], () => {
    for (const place of document.querySelectorAll(".game-data")) place.replaceChildren(...content());
  });
}
