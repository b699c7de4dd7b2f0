// One object: a plot of the chosen value, its changes around the playhead, and the whole state there.

import { duration, seek } from "../../app/actions";
import { addCommand } from "../../app/commands";
import { moment } from "../../app/moments";
import { refresher, state, update, watch } from "../../app/state";
import { NONE, type ObjectState } from "../../engine/protocol";
import type { Capture } from "../../engine/workers";
import { button, clamp, dot, element } from "../../ui/dom";
import { plural } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { Chart } from "./chart";
import { kindAndClass, lifetime } from "./list";
import { stepped } from "./plot";
import { goTo, setText, ValueList } from "./values";

const COLUMNS = 300;

function trouble({ done, progress, unread }: ObjectState): string {
  if (state.summary?.sceneClip) return "A scene clip has no packets, so an object has no values and no ID.";
  if (!done) return `Reading its history: ${Math.floor(progress * 100)}%`;
  if (unread === 0) return "";
  return state.summary?.lacksDatabase
    ? "Components need the game's database."
    : `${plural(unread, "packet")} did not read exactly, so values may be stale.`;
}

export function objectView(close: () => void) {
  let actor = NONE;
  let key = "";
  let shown: ObjectState | null = null;
  /** Changes to go on by, once the engine has said where they are. */
  let steps = 0;
  let plotted = "";
  let listed = "";

  const title = element("strong", "name");
  const facts = element("p", "note");
  const notice = element("p", "note trouble");
  const packets = button("", showPackets);
  packets.title = "Filter the packet list to this object";
  const back = button("", close, "←");
  back.title = back.ariaLabel = "All objects (Esc)";
  const chart = new Chart((time) => {
    update({ playing: false });
    seek(time);
  });
  const changes = Object.assign(element("div", ""), { id: "object-changes" });
  const values = new ValueList(choose);
  const hint = element("p", "note hint", "↑ ↓ plot a value · ← → its changes · Enter its packet");
  const head = element("div", "side-head", back, title, packets);
  const box = element("div", "object-view", head, facts, notice, chart.box, changes, values.box, hint);
  box.id = "object-one";

  function choose(chosen: string): void {
    key = chosen;
    refresh();
  }

  function step(by: number): void {
    steps += by;
    refresh();
  }

  function showPackets(): void {
    if (shown) update({ filter: shown.filter });
  }

  function showChanges(object: ObjectState): void {
    const signature = JSON.stringify([object.key, object.changes, object.current, state.wallClock]);
    if (signature === listed) return;
    listed = signature;
    const jumps = object.changes.map((change, i) => {
      const jump = button("", () => goTo(change), change.text || "–", element("time", "", moment(change.time, 1)));
      return Object.assign(jump, { tabIndex: -1, title: change.note, ariaCurrent: String(i === object.current) });
    });
    changes.replaceChildren(
      element("b", "", object.values.find((value) => value.key === object.key)?.name ?? ""),
      ...jumps,
    );
    const current = jumps[object.current];
    changes.scrollLeft = current ? current.offsetLeft + current.offsetWidth * 1.5 - changes.clientWidth : 0;
  }

  async function showPlot(capture: Capture, object: ObjectState): Promise<void> {
    const [born, gone] = [object.lifetime[0]?.from ?? 0, object.lifetime.at(-1)?.to ?? duration()];
    // Servers send an object's last values after its destruction.
    const [from, to] = state.zoom ?? [born, Math.min(gone + Math.max((gone - born) / 20, 1), duration())];
    const request = { actor: object.actor, key: object.key, from, to, columns: COLUMNS };
    const signature = JSON.stringify([request, object.packets, object.unread, state.wallClock]);
    if (signature === plotted) return;
    plotted = signature;
    const lines = await capture.ask("objectPlot", request);
    chart.box.hidden = lines.length === 0;
    chart.draw(stepped(lines, from, to, COLUMNS));
  }

  const refresh = refresher(async (capture) => {
    if (state.tab !== "objects" || actor === NONE) return;
    const by = steps;
    const object = await capture.ask("object", { actor, key, time: state.time, index: state.record });
    if (capture !== state.capture || (object && object.actor !== actor)) return;
    if (!object) return close();
    if (shown?.actor !== object.actor || shown.name !== object.name)
      title.replaceChildren(dot(object.color), object.name);
    shown = object;
    const hasPackets = !state.summary?.sceneClip;
    packets.hidden = hint.hidden = !hasPackets;
    title.title = hasPackets ? `Object ${object.id}` : "";
    setText(packets, plural(object.packets, "packet"));
    const presence = object.present ? "" : "Not in view now · ";
    setText(facts, `${presence}${kindAndClass(object)} · ${lifetime(object)} · ${object.world}`);
    facts.title = facts.textContent + (hasPackets ? ` · ID ${object.id}` : "");
    setText(notice, trouble(object));
    redraw(values.box, () => values.show(object));
    redraw(changes, () => showChanges(object));
    if (by !== 0 && object.done) {
      steps -= by;
      goTo(object.changes[clamp(object.current + by, 0, object.changes.length - 1)]);
    }
    await showPlot(capture, object);
    if (!object.done) refresh();
  }, 30);

  function moveCursor(by: number): void {
    const keys = shown?.values.map((value) => value.key) ?? [];
    const place = keys.indexOf(keys.includes(key) ? key : (shown?.key ?? ""));
    choose(keys[clamp(place + by, 0, keys.length - 1)] ?? "");
  }
  const keys: Record<string, () => void> = {
    ArrowUp: () => moveCursor(-1),
    ArrowDown: () => moveCursor(1),
    PageUp: () => moveCursor(-10),
    PageDown: () => moveCursor(10),
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    Enter: () => goTo(shown?.values.find((value) => value.key === shown?.key)?.set),
    Escape: close,
  };
  values.box.onkeydown = (event) => {
    if (!keys[event.key] || event.altKey) return;
    event.preventDefault();
    keys[event.key]?.();
  };
  const available = () => state.tab === "objects" && actor !== NONE;
  addCommand({ name: "Show this object's packets", available, run: showPackets });
  addCommand({ name: "Go to the plotted value's next change", available, run: () => step(1) });
  addCommand({ name: "Go to the plotted value's previous change", available, run: () => step(-1) });
  watch(["capture"], () => {
    shown = null;
    key = plotted = "";
  });
  watch(["summary", "time", "record", "tab", "zoom", "wallClock"], refresh);

  return {
    box,
    focus: () => values.box.focus(),
    show(number: number): void {
      actor = number;
      steps = 0;
      refresh();
    },
  };
}
