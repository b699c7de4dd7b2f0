// One half of the inspector: a packet that was pasted or pinned.

import { sentence } from "../../app/state";
import type { Detail, FieldNode, OnepacketWay } from "../../engine/protocol";
import { askSession, type Capture } from "../../engine/workers";
import { button, element } from "../../ui/dom";
import { plural } from "../../ui/format";
import { FieldTree } from "../packets/fields";
import { HexPane } from "../packets/hex";
import { copy } from "./copy";
import { FORMATS } from "./formats";

export class Side {
  readonly pane = element("section", "side");
  readonly input = Object.assign(element("textarea", ""), { rows: 1, spellcheck: false, autocomplete: "off" });
  detail: Detail | null = null;
  /** What it was pasted as, or "" if it is pinned. */
  text = "";
  private origin = "";
  private readonly way = element(
    "select",
    "",
    new Option("Either way", ""),
    new Option("To the server", "toServer"),
    new Option("To the client", "toClient"),
  );
  private readonly title = element("p", "title");
  private readonly problem = Object.assign(element("p", "problem"), { role: "alert" });
  private readonly body = element("div", "body");
  private readonly hex: HexPane;
  private readonly tree: FieldTree;

  constructor(
    readonly label: string,
    private readonly second: boolean,
    private readonly onChange: () => void,
  ) {
    const fields = Object.assign(element("div", "tree"), {
      role: "tree",
      tabIndex: 0,
      ariaLabel: `Fields of ${label}`,
    });
    const bytes = element("div", "hex");
    this.hex = new HexPane(bytes, (offset) => this.tree.chooseByte(offset));
    this.tree = new FieldTree(fields, (node, reveal) => this.hex.light(node?.start ?? 0, node?.end ?? 0, reveal));
    const copies = FORMATS.map(([format, name]) =>
      button(
        "",
        () => copy(`${label} as ${name}`, askSession("copyInspected", { second, format, path: [] })),
        name.replace("a C", "C"),
      ),
    );
    const remove = button("remove", () => this.remove(), "Remove");
    this.body.append(fields, bytes, element("div", "line", element("span", "quiet", "Copy as"), ...copies, remove));
    this.pane.append(
      element("div", "line", element("strong", "", label), this.input, this.way),
      this.title,
      this.problem,
      this.body,
    );
    this.input.ariaLabel = `Hex of packet ${label}`;
    this.way.ariaLabel = `Direction of packet ${label}`;
    this.way.onchange = () => this.decodeAgain();
    // Pasted text never shows, since a dump spells out any password in it.
    this.input.onpaste = (event) => {
      if (this.input.value) return;
      event.preventDefault();
      void this.paste(event.clipboardData?.getData("text") ?? "");
    };
    this.input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      void this.paste(this.input.value);
    };
  }

  /** Bad text leaves the packet that was there. */
  async paste(text: string): Promise<void> {
    try {
      this.detail = await askSession("paste", { second: this.second, text, way: this.way.value as OnepacketWay });
      [this.text, this.origin, this.input.value] = [text, "Pasted", ""];
      this.onChange();
    } catch (reason) {
      this.problem.textContent = `Not decoded. ${sentence((reason as Error).message)}`;
      this.problem.classList.add("refused");
    }
  }

  decodeAgain(): void {
    if (this.text) void this.paste(this.text);
  }

  async pin(capture: Capture, index: number): Promise<void> {
    this.detail = await capture.ask("pin", { second: this.second, index });
    [this.text, this.origin] = ["", `${capture.name}:${index}`];
    this.onChange();
  }

  private remove(): void {
    [this.detail, this.text] = [null, ""];
    this.onChange();
    this.input.focus();
  }

  draw(marked?: Set<FieldNode>): void {
    const { detail } = this;
    this.body.hidden = this.title.hidden = !detail;
    this.way.hidden = detail !== null && !this.text;
    this.input.placeholder = detail ? "Paste hex to replace it" : "Paste hex, or type it and press Enter";
    this.problem.textContent = detail?.problem ?? "";
    this.problem.classList.remove("refused");
    if (!detail) return;
    const facts = [this.origin, detail.inbound ? "to the server" : "from the server", plural(detail.bytes, "byte")];
    this.title.replaceChildren(
      element("strong", "", detail.name),
      element("span", `badge ${detail.status}`, detail.status),
      element("span", "quiet", facts.join(" · ")),
    );
    this.hex.show(detail.hex);
    this.tree.show(detail.fields, marked);
  }
}
