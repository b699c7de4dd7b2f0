// The side panel's tabs. state.tab names the one in front.
import { addCommand } from "../commands";
import { button, byId } from "../dom";
import { state, update, watch } from "../state";

export interface Tab {
  button: HTMLButtonElement;
  /** A tab that comes on offer takes the place of the first one. */
  offer(offered: boolean): void;
}

const FIRST = "world";
const names: string[] = [];

export function addTab(name: string, label: string, panel: HTMLElement): Tab {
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
  addCommand({
    name: `Show ${label}`,
    available: () => !tab.hidden,
    run: () => {
      update({ tab: name });
      (panel.querySelector<HTMLElement>("input, button, [tabindex]") ?? tab).focus();
    },
  });
  return {
    button: tab,
    offer(offered) {
      tab.hidden = !offered;
      if (state.tab === (offered ? FIRST : name)) update({ tab: offered ? name : FIRST });
    },
  };
}
