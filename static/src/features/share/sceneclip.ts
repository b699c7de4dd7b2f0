// An opened scene clip has no packets. The panes that are made of them say so, lest they read as "nothing happened".

import { addCommand } from "../../app/commands";
import { state, update, watch } from "../../app/state";
import { byId, element } from "../../ui/dom";

/** What each pane lacks, by its ID. The packet list says what the clip is. */
const LACKING = {
  list: "",
  detail: "there are no fields or bytes to show",
  problems: "nothing was checked",
  stats: "there is nothing to count",
  player: "coins, items and missions are not known",
};

export function startSceneClips(): void {
  for (const [id, lack] of Object.entries(LACKING)) {
    const note = element("p", "no-packets");
    byId(id).classList.add("of-packets");
    byId(id).append(note);
    watch(["summary"], () => {
      const about = state.summary?.sceneClip ?? "";
      note.textContent = about && lack ? `A scene clip has no packets, so ${lack}.` : about;
    });
  }
  addCommand({
    name: "Switch between the scene clip's player and all panes",
    available: () => Boolean(state.summary?.sceneClip && state.summary.clip),
    run: () => update({ packetsShown: !state.packetsShown, wholeWindow: null }),
  });
  watch(["summary"], () => byId("workspace").classList.toggle("scene-clip", Boolean(state.summary?.sceneClip)));
}
