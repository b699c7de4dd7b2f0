import { sentence } from "../../app/state";
import type { Copied, FieldNode, OnepacketStep } from "../../engine/protocol";
import { element } from "../../ui/dom";

const SHOWN_MS = 4000;
const toast = Object.assign(element("p", ""), { id: "toast", role: "status", popover: "manual" });
let hiding = 0;

/** Says something for a moment, above any dialog. */
export function mention(text: string): void {
  document.body.append(toast);
  toast.textContent = text;
  toast.showPopover();
  clearTimeout(hiding);
  hiding = window.setTimeout(() => toast.hidePopover(), SHOWN_MS);
}

/** Safari allows a write only during the click or key, so it is begun before the engine has the text. */
async function write(text: Promise<string>): Promise<void> {
  if (!isSecureContext) throw new Error("the browser has no clipboard for a page on plain HTTP");
  if (!("ClipboardItem" in globalThis)) return navigator.clipboard.writeText(await text);
  const blob = text.then((made) => new Blob([made], { type: "text/plain" }));
  // The engine's reason for failing comes first, and says more than the clipboard's.
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
}

/** Nothing may be awaited between the user's gesture and this call. */
export async function copy(what: string, asked: Promise<Copied>): Promise<void> {
  try {
    const text = asked.then((copied) => copied.text);
    const [{ masked }] = await Promise.all([asked, text, write(text)]);
    mention(`Copied ${what}${masked ? ", without passwords and keys" : ""}.`);
  } catch (reason) {
    mention(`Not copied. ${sentence((reason as Error).message.replace(/\.$/, ""))}`);
  }
}

/** The way from the top of a tree to one of its nodes. */
export function pathTo(wanted: FieldNode, nodes: FieldNode[]): OnepacketStep[] | undefined {
  for (const node of nodes) {
    const below = node === wanted ? [] : pathTo(wanted, node.children ?? []);
    if (below)
      return [{ name: node.name, nth: nodes.filter(({ name }) => name === node.name).indexOf(node) }, ...below];
  }
  return undefined;
}
