// The side panel's tabs. state.tab names the one in front.

import { button, byId, element } from "../ui/dom";
import { addCommand } from "./commands";
import { reveal } from "./panes";
import { state, update, watch } from "./state";

export interface Tab {
  button: HTMLButtonElement;
  /** A tab that comes on offer takes the place of the first one. */
  offer(offered: boolean): void;
}

const FIRST = "world";
const names: string[] = [];

/** The tabs of the digit keys, from 1 on. Further tabs take the next digits. */
const byDigit = ["world", "property", "objects", "events", "problems", "stats"];
const labels = new Map<string, string>();
const openers = new Map<string | undefined, () => void>();
const lastDigit = element("kbd", "");
const keyHelp = element("dd", "");

/** A digit shows its tab and moves the focus into it. */
export function startTabKeys(): void {
  byId("key-list").append(element("dt", "", element("kbd", "", "1"), "…", lastDigit), keyHelp);
  document.addEventListener("keydown", (event) => {
    const open = openers.get(byDigit[Number(event.key) - 1]);
    const taken =
      event.ctrlKey || event.metaKey || event.altKey || (event.target as HTMLElement).matches("input, textarea");
    if (!open || taken || !state.capture || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    open();
  });
}

/** focus is for a panel where the keyboard should not start at the first control. */
export function addTab(name: string, label: string, panel: HTMLElement, focus?: () => void): Tab {
  const tab = button("", () => update({ tab: name }), label);
  Object.assign(tab, { id: `${name}-tab`, role: "tab" });
  panel.role = "tabpanel";
  panel.setAttribute("aria-labelledby", tab.id);
  byId("tabs").append(tab);
  if (!panel.isConnected) byId("tabs").after(panel);
  names.push(name);
  tab.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const offered = names.filter((other) => !byId(`${other}-tab`).hidden);
    update({ tab: offered.at((offered.indexOf(name) + by) % offered.length) ?? FIRST });
    byId(`${state.tab}-tab`).focus();
  };
  watch(["tab"], () => {
    panel.hidden = state.tab !== name;
    Object.assign(tab, { ariaSelected: String(!panel.hidden), tabIndex: panel.hidden ? -1 : 0 });
  });
  function open(): void {
    if (tab.hidden) return;
    update({ tab: name });
    reveal("side");
    const controls = [...panel.querySelectorAll<HTMLElement>("input, button, [tabindex]")];
    if (focus) focus();
    else (controls.find((control) => control.checkVisibility()) ?? tab).focus();
  }
  openers.set(name, open);
  labels.set(name, label);
  if (!byDigit.includes(name)) byDigit.push(name);
  lastDigit.textContent = String(byDigit.length);
  keyHelp.textContent = `Side panel: ${byDigit.map((other) => labels.get(other)).join(", ")}`;
  tab.ariaKeyShortcuts = String(byDigit.indexOf(name) + 1);
  tab.title = `${label} (${tab.ariaKeyShortcuts})`;
  addCommand({ name: `Show ${label}`, available: () => !tab.hidden, run: open });
  return {
    button: tab,
    offer(offered) {
      tab.hidden = !offered;
      if (state.tab === (offered ? FIRST : name)) update({ tab: offered ? name : FIRST });
    },
  };
}
