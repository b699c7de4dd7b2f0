import type { Circle, Label } from "../../engine/protocol";
import { byId, element } from "../../ui/dom";

interface Box {
  x: number;
  /** Of its lower edge. */
  y: number;
  width: number;
  height: number;
}

const tagsIn = (layer: HTMLElement) => [...layer.children] as HTMLElement[];

/** Labels let the pointer through, so that a drag can start on one. This is the actor of the one at a place. */
export function labelledAt({ clientX, clientY }: MouseEvent): number | undefined {
  const found = tagsIn(byId("labels")).findLast((tag) => {
    if (tag.classList.contains("caption")) return false;
    const box = tag.getBoundingClientRect();
    return clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;
  });
  return found && Number(found.dataset.actor);
}

/** A figure is narrower than it is tall. The box reaches up to its name, and so has its pointer. */
function boxAround({ x, y, radius }: Circle, nameY: number, width: number, height: number): Box {
  const bottom = (y + radius) * height;
  return { x: x * width, y: bottom, width: 1.4 * radius * height, height: bottom - nameY * height };
}

const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && a.y > b.y - b.height && a.y - a.height < b.y;

/** Labels come most important first. One that is in the way moves up a little, or is left out. */
export function drawLabels(
  labels: Label[],
  selected: number | undefined,
  width: number,
  height: number,
  layer = byId("labels"),
): void {
  const pool = tagsIn(layer);
  const placed: Box[] = [];
  const figures = labels.flatMap(({ figure, y }) => (figure ? [boxAround(figure, y, width, height)] : []));
  function place(box: Box, tries: number, className: string, text: string, label: Label): boolean {
    const overlaps = (other: Box) => overlap(box, other);
    const inTheWay = () => placed.find(overlaps) ?? (label.figure ? undefined : figures.find(overlaps));
    for (let obstacle = inTheWay(); obstacle; obstacle = inTheWay()) {
      if (tries-- === 0) return false;
      box.y = obstacle.y - obstacle.height - 0.01;
    }
    const tag = pool[placed.length] ?? layer.appendChild(element("span", ""));
    placed.push(box);
    tag.className = className;
    if (tag.textContent !== text) tag.textContent = text;
    tag.dataset.actor = String(label.number);
    tag.style.setProperty("--color", label.color);
    tag.style.opacity = label.caption?.opacity.toFixed(2) ?? "";
    tag.style.translate = `${box.x.toFixed(1)}px ${box.y.toFixed(1)}px`;
    return true;
  }

  for (const label of labels) {
    // Widths are estimated, since measuring would force a layout every frame.
    if (label.caption) {
      const { text, kind, side } = label.caption;
      const isNumber = kind !== "note" && kind !== "death";
      const across = Math.min(text.length * (isNumber ? 9 : 6.2) + 14, 230);
      const box = { x: label.x * width + (side * across) / 2, y: label.y * height, width: across, height: 21 };
      // Above the followed player's name it would seem to be about that player, so it steps aside.
      for (const figure of figures.filter((figure) => overlap(box, figure))) {
        box.x = figure.x + (Math.sign(box.x - figure.x) || 1) * ((figure.width + across) / 2 + 1);
      }
      place(box, kind === "note" ? 1 : 6, `label caption ${kind}`, text, label);
      continue;
    }
    const text = label.health ? `${label.name} ${label.health}` : label.name;
    const box = {
      x: label.x * width,
      y: label.y * height,
      width: Math.min(text.length * (label.player ? 7.2 : 6.2) + 14, 230),
      height: 19,
    };
    const className = `label${label.player ? " player" : ""}${label.differs ? " differs" : ""}${label.number === selected ? " selected" : ""}`;
    if (
      place(box, (label.player || label.differs) && labels.length < 20 ? 3 : 1, className, text, label) &&
      label.speech
    ) {
      const length = label.speech.length * 6.5;
      const bubble = {
        x: box.x,
        y: box.y - 22,
        width: Math.min(length + 18, 220),
        height: 8 + 16 * Math.ceil(length / 200),
      };
      place(bubble, 3, "bubble", label.speech, label);
    }
  }
  for (const spare of pool.splice(placed.length)) spare.remove();
}
