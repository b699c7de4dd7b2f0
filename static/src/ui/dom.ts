export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

/** Makes an element. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const made = element("button", className, ...children);
  made.type = "button";
  made.onclick = onClick;
  return made;
}

export function dot(color: string): HTMLElement {
  const made = element("i", "dot");
  made.style.background = color;
  return made;
}

export function factList(facts: [string, string][]): HTMLElement {
  return element(
    "dl",
    "facts",
    ...facts.flatMap(([label, text]) => [element("dt", "", label), element("dd", "", text)]),
  );
}

export function download(file: Blob, name: string): void {
  const anchor = Object.assign(element("a", ""), { href: URL.createObjectURL(file), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** Follows one drag that began with the given event, wherever the pointer goes. */
export function drag(
  target: HTMLElement,
  start: PointerEvent,
  move: (event: PointerEvent) => void,
  end?: (event: PointerEvent) => void,
): void {
  target.setPointerCapture(start.pointerId);
  target.onpointermove = move;
  target.onpointerup = target.onpointercancel = (event) => {
    target.onpointermove = target.onpointerup = target.onpointercancel = null;
    if (event.type === "pointerup") end?.(event);
  };
}

/** A wheel event's vertical movement in pixels. Firefox can report lines. */
export const wheelPixels = (event: WheelEvent) => event.deltaY * (event.deltaMode === 0 ? 1 : 20);

/** Draws without the GPU, where the page's thread would wait behind World 3D. */
export const penOf = (canvas: HTMLCanvasElement) => canvas.getContext("2d", { willReadFrequently: true });
