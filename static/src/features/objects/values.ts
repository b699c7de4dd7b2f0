// An object's merged state: one line for each value, kept and changed in place as playback goes on.

import { selectRecord } from "../../app/actions";
import { moment } from "../../app/moments";
import type { ObjectState, ObjectValue, ValueChange } from "../../engine/protocol";
import { element } from "../../ui/dom";
import { count, plural } from "../../ui/format";

export const goTo = (change: ValueChange | null | undefined) => change && selectRecord(change.index, change.time);

export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

const GROUPS: Record<string, string> = { Claimed: "Claimed by the client", parentChild: "Parent and children" };

function groupTitle({ group, count: changes }: ObjectValue, isPlayer: boolean): string {
  const title = isPlayer && group.endsWith("_PHYSICS") ? "The server's word" : (GROUPS[group] ?? group);
  return title.replaceAll("_", " ") + (changes > 1 ? "" : " · never changes");
}

class Line {
  private readonly text = element("span", "value");
  private readonly jump = Object.assign(element("span", "jump"), { onclick: () => goTo(this.set) });
  private set: ValueChange | null = null;
  readonly box: HTMLElement;

  constructor(value: ObjectValue, place: number, choose: (key: string) => void) {
    this.box = element("div", "object-value", element("span", "name", value.name), this.text, this.jump);
    Object.assign(this.box, { id: `object-value-${place}`, role: "option", onclick: () => choose(value.key) });
    this.box.dataset.key = value.key;
  }

  show({ name, set, count: changes }: ObjectValue, chosen: boolean): void {
    this.set = set;
    const text = set ? set.text + (set.note && ` (${set.note})`) : "–";
    setText(this.text, text);
    setText(this.jump, set ? moment(set.time, 1) : "");
    this.jump.title = set ? `Go to packet ${set.index}, which set it` : "";
    this.box.title = `${name}: ${text}\n${plural(changes - 1, "change")}`;
    this.box.ariaSelected = String(chosen);
  }
}

export class ValueList {
  readonly box = Object.assign(element("div", ""), {
    id: "object-values",
    role: "listbox",
    ariaLabel: "Values",
    tabIndex: 0,
  });
  private lines: Line[] = [];
  private listed = "";
  private chosen = "";

  constructor(private readonly choose: (key: string) => void) {}

  private addGroup(title: string): void {
    const heading = Object.assign(element("h3", "", title), { ariaHidden: "true" });
    this.box.append(Object.assign(element("div", "", heading), { role: "group", ariaLabel: title }));
  }

  show({ actor, kind, values, omitted, key }: ObjectState): void {
    const signature = JSON.stringify([actor, omitted, values.map((value) => [value.key, value.count > 1])]);
    if (signature !== this.listed) {
      this.listed = signature;
      this.chosen = "";
      this.lines = [];
      this.box.replaceChildren();
      let heading = "";
      values.forEach((value, i) => {
        const title = groupTitle(value, kind === "player");
        if (title !== heading) this.addGroup(title);
        heading = title;
        const line = new Line(value, i, this.choose);
        this.lines.push(line);
        this.box.lastElementChild?.append(line.box);
      });
      if (omitted > 0) this.addGroup(`${count(omitted)} more: see brickshark objects`);
    }
    values.forEach((value, i) => {
      const line = this.lines[i];
      line?.show(value, value.key === key);
      if (!line || value.key !== key || key === this.chosen) return;
      this.chosen = key;
      this.box.setAttribute("aria-activedescendant", line.box.id);
      line.box.scrollIntoView({ block: "nearest" });
    });
  }
}
