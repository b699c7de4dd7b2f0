import type { FieldNode } from "../../engine/protocol";
import { button, element } from "../../ui/dom";

interface Item {
  node: FieldNode;
  path: string;
  depth: number;
  line: HTMLElement;
}

interface Actions {
  showMenu: (node: FieldNode, x: number, y: number) => void;
  jumpOf: (node: FieldNode) => { title: string; follow: () => void } | undefined;
}

const isGroup = (node: FieldNode) => node.children !== undefined;

/** Groups start open unless they are long, summed up by their value, or have nothing to tell. */
function startsOpen(node: FieldNode): boolean {
  const telling = node.children?.filter((child) => !child.quiet).length ?? 0;
  return Boolean(node.failed) || (!node.quiet && node.value === "" && telling > 0 && telling <= 24);
}

/** The tree of a packet's fields. What the user opens, closes and chooses carries over to the next packet. */
export class FieldTree {
  private readonly opened = new Map<string, boolean>();
  private nodes: FieldNode[] = [];
  private items: Item[] = [];
  private chosen = "";
  private marked = new Set<FieldNode>();

  constructor(
    private readonly pane: HTMLElement,
    private readonly onField: (node: FieldNode | undefined, reveal: boolean) => void,
    private readonly actions?: Actions,
  ) {
    pane.onpointerleave = () => onField(this.current?.node, false);
    pane.onkeydown = (event) => this.key(event);
    pane.oncontextmenu = (event) => {
      const item = this.items.find(({ line }) => line.contains(event.target as Node));
      if (!actions || getSelection()?.isCollapsed === false) return;
      event.preventDefault();
      this.showMenu(item?.path ?? this.chosen, item && event);
    };
  }

  private get current(): Item | undefined {
    return this.items.find(({ path }) => path === this.chosen);
  }

  get chosenNode(): FieldNode | undefined {
    return this.current?.node;
  }

  private isOpen(node: FieldNode, path: string): boolean {
    return isGroup(node) && (this.opened.get(path) ?? startsOpen(node));
  }

  /** marked holds the nodes to stand out, each with its ancestors. They are opened, and the first is scrolled to. */
  show(nodes: FieldNode[], marked = new Set<FieldNode>()): void {
    this.nodes = nodes;
    this.marked = marked;
    this.openMarked(nodes, "");
    this.draw(true);
    this.pane.querySelector(".marked")?.scrollIntoView({ block: "center" });
    const failed = this.items.findLast(({ node }) => node.failed);
    if (failed) this.choose(failed.path, true);
  }

  private holdsMarked(node: FieldNode): boolean {
    return node.children?.some((child) => this.marked.has(child)) ?? false;
  }

  private openMarked(nodes: FieldNode[], parent: string): void {
    for (const node of nodes.filter((node) => this.marked.has(node) && this.holdsMarked(node))) {
      const path = pathOf(parent, node, nodes);
      this.opened.set(path, true);
      this.openMarked(node.children ?? [], path);
    }
  }

  /** Chooses the innermost field with the most bits in a byte. */
  chooseByte(offset: number): void {
    const overlap = ({ start, end }: FieldNode) => Math.min(end, offset * 8 + 8) - Math.max(start, offset * 8);
    let path = "";
    for (let level = this.nodes; ; ) {
      const best = level.reduce<FieldNode | undefined>(
        (a, b) => (overlap(b) > (a ? overlap(a) : 0) ? b : a),
        undefined,
      );
      if (!best) break;
      this.opened.set(path, true);
      path = pathOf(path, best, level);
      level = best.children ?? [];
    }
    this.choose(path, false);
  }

  private choose(path: string, revealBytes: boolean): void {
    this.chosen = path;
    this.draw(revealBytes);
    this.current?.line.scrollIntoView({ block: "nearest" });
  }

  private draw(revealBytes: boolean): void {
    this.items = [];
    this.add(this.nodes, "", 0);
    this.pane.replaceChildren(...this.items.map(({ line }) => line));
    this.onField(this.current?.node, revealBytes);
  }

  private add(nodes: FieldNode[], parent: string, depth: number): void {
    for (const node of nodes) {
      const path = pathOf(parent, node, nodes);
      // Presence bits would double the tree, so they show only when their byte is clicked.
      if (
        node.quiet &&
        node.end - node.start === 1 &&
        !node.failed &&
        !this.marked.has(node) &&
        !this.chosen.startsWith(path) &&
        node.note !== "not sent"
      )
        continue;
      this.items.push({ node, path, depth, line: this.line(node, path, depth) });
      if (this.isOpen(node, path)) this.add(node.children ?? [], path, depth + 1);
    }
  }

  private line(node: FieldNode, path: string, depth: number): HTMLElement {
    const line = element(
      "div",
      `field${node.quiet ? " quiet" : ""}${node.failed ? " failed" : ""}`,
      element("span", "name", node.name),
      element("span", "value", node.value),
      element("span", "note", node.note ?? ""),
    );
    if (this.marked.has(node)) line.classList.add(this.holdsMarked(node) ? "holds-marked" : "marked");
    line.role = "treeitem";
    line.ariaLevel = String(depth + 1);
    line.ariaSelected = String(path === this.chosen);
    line.style.setProperty("--depth", String(depth));
    if (isGroup(node) && this.hasContent(node)) line.ariaExpanded = String(this.isOpen(node, path));
    line.onpointerenter = () => this.onField(node, true);
    line.onclick = () => {
      if (getSelection()?.isCollapsed === false) return;
      if (isGroup(node)) this.opened.set(path, !this.isOpen(node, path));
      this.choose(path, true);
    };
    if (this.actions) this.addActions(line, path, this.actions.jumpOf(node));
    return line;
  }

  private addActions(line: HTMLElement, path: string, jump: ReturnType<Actions["jumpOf"]>): void {
    const value = line.querySelector<HTMLElement>(".value");
    if (jump && value) {
      value.classList.add("jump");
      value.title = jump.title;
      value.onclick = () => getSelection()?.isCollapsed === false || jump.follow();
    }
    const more = button("more", () => {});
    more.tabIndex = -1;
    more.title = "Filter by this, and more (Enter)";
    more.onclick = (event) => {
      event.stopPropagation();
      this.showMenu(path, event);
    };
    line.append(more);
  }

  private showMenu(path: string, pointer?: MouseEvent): void {
    this.choose(path, true);
    this.pane.focus();
    if (!this.current) return;
    const box = this.current.line.getBoundingClientRect();
    this.actions?.showMenu(this.current.node, pointer?.clientX ?? box.left + 40, pointer?.clientY ?? box.bottom);
  }

  private hasContent(node: FieldNode): boolean {
    return node.children?.some((child) => !child.quiet || child.end - child.start !== 1) ?? false;
  }

  private key(event: KeyboardEvent): void {
    const { current } = this;
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (by) {
      this.choose(this.items[current ? this.items.indexOf(current) + by : 0]?.path ?? this.chosen, true);
    } else if (current && (event.key === "ArrowLeft" || event.key === "ArrowRight")) {
      this.opened.set(current.path, event.key === "ArrowRight");
      this.draw(false);
    } else if (current && event.key === "Enter") {
      this.showMenu(current.path);
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** Names can repeat among siblings, so a path counts the earlier ones. */
function pathOf(parent: string, node: FieldNode, siblings: FieldNode[]): string {
  return `${parent}/${node.name}#${siblings.filter(({ name }) => name === node.name).indexOf(node)};`;
}
