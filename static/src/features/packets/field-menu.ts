// What can be done with a field.

import type { FieldNode } from "../../engine/protocol";
import { button, byId, clamp } from "../../ui/dom";

export interface FieldAction {
  name: string;
  run: (field: FieldNode) => void;
  /** By default it is offered on every field. */
  available?: (field: FieldNode) => boolean;
}

const actions: FieldAction[] = [];

/** Adds an entry to the menu of a field, which is the chosen one by the time that it runs. */
export function addFieldAction(action: FieldAction): void {
  actions.push(action);
}

export function showFieldMenu(field: FieldNode, x: number, y: number): void {
  const menu = byId<HTMLDialogElement>("field-menu");
  const entry = ({ name, run }: FieldAction) => {
    const choose = () => {
      menu.close();
      run(field);
    };
    return button("", choose, name);
  };
  const entries = actions.filter(({ available }) => available?.(field) ?? true).map(entry);
  if (entries.length === 0) return;
  menu.replaceChildren(...entries);
  menu.onclick = () => menu.close();
  menu.oncontextmenu = (event) => event.preventDefault();
  menu.onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    entries.at((entries.findIndex((entry) => entry.matches(":focus")) + by) % entries.length)?.focus();
  };
  menu.showModal();
  menu.style.left = `${clamp(x, 0, innerWidth - menu.offsetWidth - 8)}px`;
  menu.style.top = `${clamp(y, 0, innerHeight - menu.offsetHeight - 8)}px`;
}
