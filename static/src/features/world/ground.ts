// What World 3D says about its ground.

import { state } from "../../app/state";
import type { Frame } from "../../engine/protocol";
import { byId } from "../../ui/dom";

export function showGround({ hasGround, groundAdvice, drawn }: Frame): void {
  const advice = byId("ground-advice");
  // Whoever was sent a clip is not expected to have a server's files.
  advice.hidden = groundAdvice === "" || !drawn || state.summary?.clip === true;
  advice.textContent = groundAdvice;
  byId("layers").classList.toggle("no-ground", !hasGround);
}
