// The buttons beside the timeline.
import { changeSpeed, duration, SPEEDS, step, stepTick, togglePlay } from "../../app/actions";
import { moment, roughly } from "../../app/moments";
import { state, update, watch } from "../../app/state";
import { tickAt, tickLength } from "../../app/ticks";
import { byId, element } from "../../ui/dom";
import { elapsed } from "../../ui/format";

/** Never less than the playhead beside it. From ten minutes on there is no room for decimals. */
const length = () => (duration() < 600 ? elapsed(duration(), 3) : elapsed(Math.ceil(duration()), 0));

function startTicks(): void {
  const counter = byId("tick");
  byId("previous-tick").onclick = () => stepTick(-1);
  byId("next-tick").onclick = () => stepTick(1);
  watch(["summary"], () => {
    for (const id of ["previous-tick", "next-tick", "tick"]) byId(id).hidden = tickLength() === 0;
    byId("controls").classList.toggle("with-ticks", tickLength() > 0);
    counter.title = `Steps of ${tickLength() * 1000} ms since the capture began. The server's own count starts elsewhere, and falls behind when it lags.`;
  });
  watch(["time", "summary"], () => {
    if (tickLength() > 0) counter.textContent = `tick +${tickAt(state.time)}`;
  });
}

export function startTransport(): void {
  startTicks();
  byId("play").onclick = togglePlay;
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  byId("fit").onclick = () => update({ zoom: null });
  byId("clock").onclick = () => update({ wallClock: !state.wallClock });

  const speed = byId<HTMLSelectElement>("speed");
  speed.append(...SPEEDS.map((factor) => new Option(`${factor}×`, String(factor))));
  speed.onchange = () => changeSpeed(speed.selectedIndex - SPEEDS.indexOf(state.speed));
  watch(["speed"], () => {
    speed.value = String(state.speed);
  });
  watch(["playing"], () => {
    byId("play").ariaPressed = String(state.playing);
  });
  watch(["zoom"], () => {
    byId("fit").hidden = state.zoom === null;
  });
  const [now, end] = [element("strong", ""), element("span", "")];
  byId("clock").append(now, end);
  watch(["time", "summary", "wallClock"], () => {
    now.textContent = moment(state.time);
    end.textContent = state.wallClock ? " local" : ` / ${roughly(length())}`;
  });
}
