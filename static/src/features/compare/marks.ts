import type { FieldNode, PairField } from "../../engine/protocol";
import type { Side } from "./sides";

/**
 * Finds the nodes of the differing fields, and their ancestors. Bits alone do not tell: defaults and the entries of a
 * compressed list share theirs. So of the nodes with a field's bits, the one that fits most of its path is taken.
 */
export function markedNodes(nodes: FieldNode[], fields: PairField[], side: Side): Set<FieldNode> {
  const byBits = new Map<string, FieldNode[][]>();
  function collect(level: FieldNode[], above: FieldNode[]): void {
    for (const node of level) {
      const chain = [...above, node];
      const bits = String([node.start, node.end]);
      byBits.set(bits, byBits.get(bits) ?? []);
      byBits.get(bits)?.push(chain);
      collect(node.children ?? [], chain);
    }
  }
  collect(nodes, []);

  const marked = new Set<FieldNode>();
  for (const { path, values, bits } of fields) {
    if (values[side] === "") continue;
    const parts = path.split(".");
    let best: FieldNode[] = [];
    let bestFit = 0;
    for (const chain of byBits.get(String(bits[side])) ?? []) {
      const names = chain.flatMap(namesOf);
      const fit = parts.filter((part) => names.includes(part)).length;
      if (fit > bestFit) [best, bestFit] = [chain, fit];
    }
    for (const node of best) marked.add(node);
  }
  return marked;
}

/** A path calls an entry of a name-value list by its key. */
function namesOf({ name, children }: FieldNode): string[] {
  const key = children?.find((child) => child.name === "key");
  return key ? [name, key.value.replace(/^"|"$/g, "")] : [name];
}
