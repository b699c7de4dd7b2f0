// The player that a clip opens in: World 3D, play, a scrubber and the events. clipplayer.css hides the rest.

import { duration, seek } from "../../app/actions";
import { addCommand } from "../../app/commands";
import { moment } from "../../app/moments";
import { isClipPlayer, state, update, watch } from "../../app/state";
import { button, byId, element } from "../../ui/dom";
import { elapsed } from "../../ui/format";
import { startClipEvents } from "./events";

const hasPackets = () => state.summary?.clip === true && state.summary.sceneClip === "";

function scrubber(marks: HTMLElement): HTMLElement {
  const slider = Object.assign(element("input", ""), { type: "range", id: "scrubber", step: "any" });
  slider.ariaLabel = "Playhead";
  slider.oninput = () => seek(slider.valueAsNumber);
  // Playing would pull the thumb from under the finger.
  slider.onpointerdown = () => {
    const wasPlaying = state.playing;
    const held = new AbortController();
    const letGo = () => {
      held.abort();
      if (wasPlaying && state.time < duration()) update({ playing: true });
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo, { signal: held.signal });
    update({ playing: false });
  };
  const [now, end] = [element("time", ""), element("time", "")];
  watch(["time", "summary", "packetsShown", "wallClock"], () => {
    if (!isClipPlayer()) return;
    slider.max = String(duration());
    slider.valueAsNumber = state.time;
    slider.ariaValueText = now.textContent = moment(state.time, 1);
    slider.style.setProperty("--played", String(state.time / (duration() || 1)));
    end.textContent = elapsed(duration(), 1);
  });
  return Object.assign(element("div", "", marks, slider, now, end), { id: "clip-progress" });
}

function startPacketsButton(): void {
  const toggle = () => update({ packetsShown: !state.packetsShown, wholeWindow: null });
  const control = Object.assign(button("", toggle), { id: "show-packets" });
  const none = Object.assign(element("span", "", "This clip has no packets"), { id: "no-packets" });
  byId("show-keys").after(control, none);
  watch(["summary", "packetsShown"], () => {
    control.hidden = isClipPlayer() ? !hasPackets() : !state.summary?.clip;
    control.textContent = isClipPlayer() ? "Show packets" : hasPackets() ? "Hide packets" : "Back to the player";
    none.hidden = !isClipPlayer() || hasPackets();
  });
  addCommand({ name: "Show or hide the clip's packets", available: hasPackets, run: toggle });
}

export function startClipPlayer(): void {
  const marks = Object.assign(element("div", "marks"), { ariaHidden: "true" });
  byId("timeline").after(scrubber(marks));
  const about = element("footer", "");
  watch(["summary"], () => {
    about.textContent = `Names are stand-ins, and typed text is gone. ${state.summary?.sceneClip ?? ""}`.trim();
  });
  const events = element("section", "", element("h2", "", "What happens"), ...startClipEvents(marks), about);
  byId("transport").after(Object.assign(events, { id: "clip-events", ariaLabel: "Events" }));
  startPacketsButton();
  watch(["summary", "packetsShown"], () => document.body.classList.toggle("clip-player", isClipPlayer()));
  // While the engine is fetched, someone who was sent a clip is not asked for files.
  watch(["activity", "capture"], () => {
    const isOnItsWay = state.activity === "Opening the link" && new URLSearchParams(location.hash).has("clip");
    byId("welcome").classList.toggle("opening-clip", isOnItsWay);
  });
}
