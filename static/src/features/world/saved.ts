// The Property tab's part about the server's own database: the property as it is saved, and how that differs.

import { state, update, watch } from "../../app/state";
import { NONE, type Property, type SavedDifference, type SavedMode } from "../../engine/protocol";
import { button, element, factList } from "../../ui/dom";
import { count, plural } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { nudgeCamera } from "./world";

const MODES: [SavedMode, string][] = [
  ["both", "Show both"],
  ["captured", "Show captured"],
  ["saved", "Show saved"],
];

function differenceLine({ name, change, actor }: SavedDifference, isOnScreen: boolean): HTMLElement {
  function show(): void {
    update({ actor, savedModels: "both" });
    nudgeCamera({ focus: true });
  }
  const line = button("event", show, element("span", "name", name), element("span", "change", change));
  line.disabled = actor === NONE || !isOnScreen;
  return element("li", "", line);
}

/** Adds it after an element, and gives the function that fills it. */
export function placeSaved(after: HTMLElement): (property: Property) => void {
  const mode = Object.assign(element("select", ""), { id: "saved-mode", ariaLabel: "Models in World 3D" });
  mode.append(...MODES.map(([value, name]) => new Option(name, value)));
  mode.onchange = () => update({ savedModels: mode.value as SavedMode });
  watch(["savedModels"], () => {
    mode.value = state.savedModels;
  });
  const content = element("div", "");
  const head = element("div", "saved-head", element("h2", "", "As saved"), mode);
  const section = Object.assign(element("section", "", head, content), { id: "property-saved", hidden: true });
  const offer = element("p", "saved-offer", "Drop a copy of the server's own SQLite database to see it as it is now.");
  after.after(section, offer);

  let shown = "";
  function show({ saved, elsewhere }: Property): void {
    section.hidden = !saved;
    offer.hidden = Boolean(saved || state.summary?.clip || state.summary?.demo);
    // The buttons are kept while nothing changes, so that the focus survives playback.
    const signature = JSON.stringify([saved, elsewhere]);
    if (signature === shown) return;
    shown = signature;
    if (!saved) {
      content.replaceChildren();
      return;
    }
    mode.hidden = !saved.found;
    const { facts, remarks, differences } = saved;
    const listed = saved.count > differences.length ? `, of which ${count(differences.length)} are listed` : "";
    const verdict = saved.count === 0 ? "none" : plural(saved.count, "model") + listed;
    content.replaceChildren(
      factList(saved.found ? [...facts, ["Differences", verdict]] : []),
      element("ul", "", ...differences.map((difference) => differenceLine(difference, !elsewhere))),
      ...remarks.map((remark) => element("p", "remark", remark)),
    );
  }
  return (property) => redraw(content, () => show(property));
}
