// The inspector, for one or two packets on their own, and the ways of getting packets in and out.

import { addCommand, CONTROL } from "../../app/commands";
import { state, watch, withCapture } from "../../app/state";
import { type FieldNode, NONE } from "../../engine/protocol";
import { askSession } from "../../engine/workers";
import { button, byId, element } from "../../ui/dom";
import { markedNodes } from "../compare/marks";
import { fieldTable } from "../compare/pair";
import { SIDES } from "../compare/sides";
import { addFieldAction, chosenField, shownDetail } from "../packets/detail";
import { showPalette } from "../palette/start";
import { copy, mention, pathTo } from "./copy";
import { FORMATS, type Format } from "./formats";
import { Side } from "./side";
import { startTable } from "./table";

const sides = [new Side("A", false, redraw), new Side("B", true, redraw)] as const;
const [a, b] = sides;
const summary = Object.assign(element("p", "quiet"), { id: "packet-inspector-summary", role: "status" });
const table = Object.assign(element("div", ""), { id: "packet-inspector-fields", tabIndex: 0 });
const dialog = Object.assign(element("dialog", "sheet"), { id: "packet-inspector", ariaLabel: "Packet inspector" });

async function redraw(): Promise<void> {
  const found = a.detail && b.detail ? await askSession("compareInspected", {}) : null;
  summary.textContent =
    found?.summary ??
    (a.detail || b.detail
      ? "Paste or pin a second packet to compare."
      : "Takes bare hex, C arrays, escaped strings, and dumps of Wireshark, xxd or hexdump -C.");
  compare.hidden = !a.detail;
  table.hidden = !found?.fields.length;
  table.replaceChildren(fieldTable(found?.fields ?? [], found?.more ?? 0, ["A", "B"]));
  dialog.classList.toggle("filled", Boolean(a.detail || b.detail));
  for (const side of SIDES) sides[side].draw(markedNodes(sides[side].detail?.fields ?? [], found?.fields ?? [], side));
}

function show(side: Side): void {
  if (!dialog.open) dialog.showModal();
  void redraw();
  side.input.focus();
}

/** A pinned packet is kept for comparing, and a pasted one gives way to the next. */
const sideForPaste = () => (a.detail && !a.text ? b : a);

function pasteAnywhere(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text") ?? "";
  const target = event.target instanceof Element ? event.target : document.body;
  if (
    !text.trim() ||
    target.closest("input, textarea") ||
    document.querySelector("dialog[open]:not(#packet-inspector)")
  )
    return;
  event.preventDefault();
  const side = (dialog.open && sides.find(({ pane }) => pane.contains(document.activeElement))) || sideForPaste();
  if (!dialog.open) show(side);
  void side.paste(text);
}

const hasRecord = () => state.record !== NONE;

const pin = () =>
  withCapture(async (capture) => {
    await a.pin(capture, state.record);
    mention("Pinned. Select another packet, in any capture, and press Compare; or paste hex.");
  });

const compareWithPinned = () =>
  withCapture(async (capture) => {
    await b.pin(capture, state.record);
    show(b);
  });

const control = (id: string, text: string, title: string, act: () => void) =>
  Object.assign(button("", act, text), { id, title });

const compare = control("compare-pinned", "Compare", "Compare with the pinned or pasted packet", compareWithPinned);

function addDetailButtons(): void {
  compare.hidden = true;
  const tools = element(
    "span",
    "",
    control("copy-packet", "Copy…", "Copy this packet or the chosen field", () => showPalette("copy ")),
    control("pin-packet", "Pin", "Keep this packet to compare with another, in any capture", pin),
    compare,
  );
  byId("detail-bits").after(Object.assign(tools, { id: "packet-tools" }));
  watch(["record"], () => {
    tools.hidden = !hasRecord();
  });
}

function copyField(format: Format, name: string): void {
  const [field, detail] = [chosenField(), shownDetail()];
  const path = field && detail && pathTo(field, detail.fields);
  if (!path) return;
  void withCapture((capture) =>
    copy(`${field.name} as ${name}`, capture.ask("copy", { index: detail.index, format, path })),
  );
}

/** The last line of the tree is the record's header. */
function isCopyable(field: FieldNode | undefined, format: Format): boolean {
  const inPacket = field && pathTo(field, shownDetail()?.fields.slice(0, -1) ?? []);
  return Boolean(inPacket && (format === "json" || field.end > field.start));
}

function addCopyCommands(): void {
  for (const [format, name] of FORMATS) {
    const run = () => copyField(format, name);
    addFieldAction({ name: `Copy as ${name}`, run, available: (field) => isCopyable(field, format) });
    addCommand({ name: `Copy the chosen field as ${name}`, run, available: () => isCopyable(chosenField(), format) });
    addCommand({
      name: `Copy packet as ${name}`,
      available: hasRecord,
      run: () =>
        withCapture((capture) =>
          copy(`the packet as ${name}`, capture.ask("copy", { index: state.record, format, path: [] })),
        ),
    });
  }
}

export function startPacketInspector(): void {
  const header = element(
    "header",
    "",
    element("h2", "", "Packet inspector"),
    summary,
    button("", () => dialog.close(), "Close"),
  );
  dialog.append(header, table, element("div", "halves", a.pane, b.pane));
  document.body.append(dialog);
  document.addEventListener("paste", pasteAnywhere);
  const paste = () => show(sideForPaste());
  byId("ways-in").append(Object.assign(button("", paste, "Paste a packet's hex…"), { id: "paste-hex" }));
  addDetailButtons();
  addCopyCommands();
  startTable();
  addCommand({ name: "Paste hex to decode a packet…", keys: `${CONTROL} V`, run: paste, withoutCapture: true });
  addCommand({ name: "Pin this packet, to compare it with another", run: pin, available: hasRecord });
  addCommand({
    name: "Compare this packet with the pinned one",
    run: compareWithPinned,
    available: () => hasRecord() && a.detail !== null,
  });
  watch(["gameData"], () => {
    for (const side of sides) side.decodeAgain();
  });
}
