// The command palette: type a few letters of any action, and press Enter.
import { CONTROL, type Command, commands } from "../../app/commands";
import { state } from "../../app/state";
import { button, byId, element } from "../../ui/dom";
import { addButtonCommands } from "./buttons";
import { match } from "./fuzzy";

const input = Object.assign(element("input", ""), {
  id: "palette-query",
  type: "text",
  role: "combobox",
  placeholder: "Type a command",
  ariaLabel: "Command",
  ariaExpanded: "true",
  autocomplete: "off",
  spellcheck: false,
});
const list = Object.assign(element("div", ""), {
  id: "palette-list",
  role: "listbox",
  ariaLabel: "Commands",
  tabIndex: -1,
});
const dialog = Object.assign(element("dialog", "sheet", input, list), { id: "palette", ariaLabel: "Commands" });

/** The latest last. They come first among equal matches. */
const used: Command[] = [];
let listed: Command[] = [];
let chosen = 0;

const isOffered = ({ available, withoutCapture }: Command) =>
  (state.capture !== null || withoutCapture === true) && (available?.() ?? true);

function run(command: Command | undefined): void {
  if (!command) return;
  used.push(command);
  // Closing gives the focus back first, so a command can move it.
  dialog.close();
  command.run();
}

function choose(place: number): void {
  chosen = place;
  for (const [at, option] of list.querySelectorAll("[role=option]").entries())
    option.ariaSelected = String(at === place);
  list.children[place]?.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
}

function option(command: Command, places: number[], at: number): HTMLElement {
  const letters = command.name.split("").map((letter, n) => (places.includes(n) ? element("b", "", letter) : letter));
  const keys = command.keys?.split(" ").map((key) => element("kbd", "", key)) ?? [];
  const made = element("div", "", element("span", "", ...letters), ...keys);
  made.onclick = () => run(command);
  made.onpointermove = () => choose(at);
  return Object.assign(made, { id: `palette-${at}`, role: "option" });
}

function draw(): void {
  const found = commands.filter(isOffered).flatMap((command) => {
    const fit = match(input.value, command.name);
    return fit ? [{ command, ...fit }] : [];
  });
  found.sort((a, b) => b.score - a.score || used.lastIndexOf(b.command) - used.lastIndexOf(a.command));
  listed = found.map(({ command }) => command);
  list.replaceChildren(...found.map(({ command, places }, at) => option(command, places, at)));
  if (found.length === 0) {
    list.append(element("p", "quiet", `No command matches.${state.capture ? "" : " Most need an open capture."}`));
  }
  choose(0);
}

export function showPalette(query = ""): void {
  input.value = query;
  dialog.showModal();
  input.setSelectionRange(query.length, query.length);
  draw();
}

function key(event: KeyboardEvent): void {
  const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }[event.key];
  if (event.isComposing || (!by && event.key !== "Enter")) return;
  event.preventDefault();
  if (!by) run(listed[chosen]);
  else if (Math.abs(by) === 1) choose((chosen + by + listed.length) % Math.max(listed.length, 1));
  else choose(Math.max(0, Math.min(chosen + by, listed.length - 1)));
}

export function startPalette(): void {
  addButtonCommands();
  document.body.append(dialog);
  input.setAttribute("aria-controls", list.id);
  input.oninput = draw;
  dialog.onkeydown = key;
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close();
  };
  const title = `Find and run any command (${CONTROL}+K)`;
  byId("show-keys").before(
    Object.assign(
      button("", () => showPalette(), "Commands"),
      { id: "show-palette", title },
    ),
  );
  document.addEventListener("keydown", (event) => {
    if (event.key?.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    event.preventDefault();
    if (dialog.open) dialog.close();
    else if (!document.querySelector("dialog[open]")) showPalette();
  });
}
