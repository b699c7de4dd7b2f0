// Tabs share the remembered game data, so each tells the others when it may have changed that.
import { state, update, watch } from "../../app/state";
import { askSession } from "../../engine/workers";

async function recheck(): Promise<void> {
  if (state.gameData.files.length === 0 && !state.gameData.ground) return;
  const gameData = await askSession("recheckGameData", {});
  if (JSON.stringify(gameData) !== JSON.stringify(state.gameData)) update({ gameData });
}

export function watchRememberedGameData(): void {
  const otherTabs = new BroadcastChannel("brickshark-game-data");
  otherTabs.onmessage = () => void recheck().catch(() => {}); // an engine that has stopped is told of elsewhere
  watch(["gameData"], () => {
    // Without an activity, it was only read from the store.
    if (state.activity) otherTabs.postMessage("changed");
  });
}
