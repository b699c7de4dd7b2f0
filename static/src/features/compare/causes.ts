// The causes of the differences, most frequent first. Choosing one lists only its answers.

import { state } from "../../app/state";
import { type DiffCause, type DiffReport, NONE } from "../../engine/protocol";
import { button, element } from "../../ui/dom";
import { count, plural, shortName } from "../../ui/format";
import { comparison, narrow, watchComparison } from "./comparison";
import { breakable } from "./pair";
import { SIGNS } from "./pairs";

const MOST_LISTED = 12;

function listed(items: (string | number)[]): string {
  const rest = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (rest > 0 ? `, and ${count(rest)} more` : "");
}

function causeButton(cause: DiffCause, place: number): HTMLButtonElement {
  const term = state.summary?.template;
  const lots = cause.lots.length > 0 && !cause.name.includes(` ${term} `) ? `${term} ${listed(cause.lots)}` : "";
  const made = button(
    "",
    () => narrow({ cause: comparison.narrowing.cause === place ? NONE : place }),
    element("span", "name", ...breakable(shortName(cause.name))),
    element("span", `badge ${cause.kind}`, `${SIGNS[cause.kind] ?? ""}${count(cause.count)}`),
    ...[listed(cause.fields), lots].filter(Boolean).map((text) => element("span", "about", text)),
    element("span", "example", cause.example),
  );
  return Object.assign(made, { value: String(place), title: `${count(cause.count)} ${cause.kind}: ${cause.name}` });
}

/** The answers that have no cause. */
function tally({ identical, excused, unreplayable, setAside }: DiffReport): HTMLElement {
  const text = `Besides: ${count(identical)} identical, ${count(excused)} excused, ${count(unreplayable)} unreplayable`;
  const title = setAside.map((aside) => `${count(aside.count)} ${aside.name}, ${aside.kind}: ${aside.reason}`);
  return Object.assign(element("div", "tally", text), { title: title.join("\n") });
}

export function causeList(): HTMLElement {
  const pane = Object.assign(element("aside", ""), { id: "compare-names", ariaLabel: "Causes" });
  let buttons: HTMLButtonElement[] = [];
  watchComparison(["report"], () => {
    const { report } = comparison;
    if (!report) return pane.replaceChildren();
    buttons = report.causes.map(causeButton);
    const title = element("h2", "", buttons.length > 0 ? plural(buttons.length, "cause") : "No differences");
    const every = button("", () => narrow({ cause: NONE }), "Every cause");
    if (buttons.length > 0) buttons.unshift(Object.assign(every, { value: String(NONE) }));
    pane.replaceChildren(...report.notes.map((note) => element("p", "", note)), title, tally(report), ...buttons);
  });
  watchComparison(["report", "narrowing"], () => {
    for (const made of buttons) made.ariaPressed = String(Number(made.value) === comparison.narrowing.cause);
  });
  return pane;
}
