import { element } from "../dom";
import type { FieldNode } from "../protocol";
import { sentence } from "../state";
import type { Copied, Step } from "./protocol";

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

export async function copy(what: string, asked: Promise<Copied>): Promise<void> {
  try {
    const { text, masked } = await asked;
    if (!isSecureContext) throw new Error("the browser has no clipboard for a page on plain HTTP");
    await navigator.clipboard.writeText(text);
    mention(`Copied ${what}${masked ? ", without passwords and keys" : ""}.`);
  } catch (reason) {
    mention(`Not copied. ${sentence((reason as Error).message.replace(/\.$/, ""))}`);
  }
}

/** The way from the top of a tree to one of its nodes. */
export function pathTo(wanted: FieldNode, nodes: FieldNode[]): Step[] | undefined {
  for (const node of nodes) {
    const below = node === wanted ? [] : pathTo(wanted, node.children ?? []);
    if (below)
      return [{ name: node.name, nth: nodes.filter(({ name }) => name === node.name).indexOf(node) }, ...below];
  }
  return undefined;
}
