// Turns the pointers on World 3D into taps, drags and pinches. Distances are in pixels.

export interface Point {
  x: number;
  y: number;
}

export interface Movement {
  /** Of a single pointer. */
  drag?: Point;
  /** Of two fingers together. */
  pan?: Point;
  /** Doublings of the camera's distance. */
  zoom?: number;
}

/** How far two fingers go together before they pan. A pan lets go of the player, which a pinch should not. */
const PAN_SLACK = 16;

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (from: Point, to: Point) => ({ x: to.x - from.x, y: to.y - from.y });

function pairOf([a, b]: Iterable<Point>) {
  return a && b && { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, spread: Math.max(distance(a, b), 1) };
}

export class Pointers {
  private readonly places = new Map<number, Point>();
  private tapSlack = 0;
  private isTap = false;
  private firstPair: ReturnType<typeof pairOf>;
  private isPanning = false;

  /** A pointer that moves no further than tapSlack taps. A third finger is ignored. */
  down(id: number, at: Point, tapSlack: number): void {
    if (this.places.size === 2) return;
    this.places.set(id, at);
    this.tapSlack = tapSlack;
    this.isTap = this.places.size === 1;
    this.firstPair = pairOf(this.places.values());
    this.isPanning = false;
  }

  move(id: number, to: Point): Movement | undefined {
    const from = this.places.get(id);
    if (!from || (this.isTap && distance(from, to) <= this.tapSlack)) return;
    this.isTap = false;
    const before = pairOf(this.places.values());
    this.places.set(id, to);
    const after = pairOf(this.places.values());
    // The finger that a pinch leaves behind does nothing, since two seldom lift at once.
    if (!this.firstPair) return { drag: between(from, to) };
    if (!before || !after) return;
    const zoom = Math.log2(before.spread / after.spread);
    const pinched = Math.abs(after.spread - this.firstPair.spread);
    this.isPanning ||= distance(this.firstPair.middle, after.middle) > Math.max(PAN_SLACK, pinched);
    return this.isPanning ? { zoom, pan: between(before.middle, after.middle) } : { zoom };
  }

  /** Reports whether it was a tap. */
  up(id: number): boolean {
    return this.places.delete(id) && this.isTap;
  }
}
