// A browser gives no click to an element that is replaced between the press and the release.

let pressed: Node | null = null;
const waiting = new Map<Node, () => void>();

/**
 * Runs draw, which replaces controls in the pane. While the pointer is down in the pane, draw waits for the release,
 * and only the pane's latest runs.
 */
export function redraw(pane: Node, draw: () => void): void {
  if (pane.contains(pressed)) {
    waiting.set(pane, draw);
    return;
  }
  waiting.delete(pane);
  draw();
}

function notePress(event: PointerEvent): void {
  if (event.button === 0) pressed = event.target as Node;
}

function noteRelease(event: PointerEvent): void {
  if (!pressed || event.buttons !== 0) return;
  pressed = null;
  // The click is yet to come.
  setTimeout(() => {
    for (const [pane, draw] of [...waiting]) redraw(pane, draw);
  });
}

export function watchPresses(): void {
  addEventListener("pointerdown", notePress, { capture: true });
  // A menu of the browser's own can swallow the release. The next move then tells of it.
  for (const type of ["pointerup", "pointercancel", "pointermove"] as const) {
    addEventListener(type, noteRelease, { capture: true });
  }
}
