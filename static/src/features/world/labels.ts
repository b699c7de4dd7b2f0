import type { Label } from "../../engine/protocol";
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
    const box = tag.getBoundingClientRect();
    return clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;
  });
  return found && Number(found.dataset.actor);
}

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
  function place(box: Box, tries: number, className: string, text: string, label: Label): boolean {
    const overlaps = (other: Box) =>
      Math.abs(other.x - box.x) < (other.width + box.width) / 2 &&
      box.y > other.y - other.height &&
      box.y - box.height < other.y;
    for (let obstacle = placed.find(overlaps); obstacle; obstacle = placed.find(overlaps)) {
      if (tries-- === 0) return false;
      box.y = obstacle.y - obstacle.height - 0.01;
    }
    const tag = pool[placed.length] ?? layer.appendChild(element("span", ""));
    placed.push(box);
    tag.className = className;
    if (tag.textContent !== text) tag.textContent = text;
    tag.dataset.actor = String(label.number);
    tag.style.setProperty("--color", label.color);
    tag.style.translate = `${box.x.toFixed(1)}px ${box.y.toFixed(1)}px`;
    return true;
  }

  for (const label of labels) {
    // Widths are estimated, since measuring would force a layout every frame.
    const text = label.health ? `${label.name} ${label.health}` : label.name;
    const box = {
      x: label.x * width,
      y: label.y * height,
      width: Math.min(text.length * (label.player ? 7.2 : 6.2) + 14, 230),
      height: 19,
    };
    const className = `label${label.player ? " player" : ""}${label.number === selected ? " selected" : ""}`;
    if (place(box, label.player && labels.length < 20 ? 3 : 1, className, text, label) && label.speech) {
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
