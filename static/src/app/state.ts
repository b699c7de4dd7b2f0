import { Stopped } from "../engine/messages";
import {
  type ExtraLayers,
  type GameData,
  NONE,
  type RenderLayers,
  type RenderMode,
  type SavedMode,
  type Summary,
} from "../engine/protocol";
import type { Capture } from "../engine/workers";

export type Layer = keyof RenderLayers | "labels";

export type Pane = "world" | "side" | "list" | "detail";

export interface Message {
  kind: "error" | "notice";
  /** The file that it is about, or "". */
  subject: string;
  text: string;
  wayOn?: { label: string; run: () => void };
  /** The capture whose work failed. The message goes when that is closed. */
  failedIn?: Capture;
}

/** What one capture's view starts from. There is one playhead and one selection, and every pane follows them. */
export const freshView = {
  time: 0,
  playing: false,
  /** The selected record. */
  record: NONE,
  /** All selected records in order, if there are several. */
  marked: [] as number[],
  /** The selected thing in the world. */
  actor: NONE,
  /** The player whose world is on screen. */
  follow: NONE,
  /** The camera stays on that player. */
  tracking: true,
  camera: "orbit" as RenderMode,
  /** Which blocks are cut away: a render.Cut. */
  cut: "",
  filter: "",
  /** The filter has not yet been through all records. Its watchers are called again as it finds more. */
  filtering: false,
  /** The ID of the object that the Objects tab shows, in decimal, or "". */
  object: "",
  /** The stretch of time that the timeline shows, or null for all. */
  zoom: null as [number, number] | null,
  /** The pane that has the whole window. */
  wholeWindow: null as Pane | null,
  /** A clip is shown in all the panes, and not in its player. */
  packetsShown: false,
  /** The bundles that were dropped together. */
  droppedBundles: [] as File[],
};

const current = {
  ...freshView,
  capture: null as Capture | null,
  summary: null as Summary | null,
  gameData: { files: [], client: "", trouble: "" } as GameData,
  hidden: { volumes: true, spawns: true } as Partial<Record<Layer, boolean>>,
  shown: {} as ExtraLayers,
  savedModels: "both" as SavedMode,
  /** The side panel's. */
  tab: "world",
  speed: 1,
  wallClock: false,
  dark: true,
  /** What is being read, or "". */
  activity: "",
  /** The fragment of a link whose capture is not open yet, or "". */
  awaited: "",
  /** Counts the pictures drawn, after each of which the engine's camera may be elsewhere. */
  pictures: 0,
  /** The engine is drawing a video, and World 3D waits. */
  filming: false,
  messages: [] as Message[],
};

type State = typeof current;

export const state: Readonly<State> = current;

export const isClipPlayer = () => state.summary?.clip === true && !state.packetsShown;

const watchers: { keys: (keyof State)[]; react: () => void }[] = [];

export function update(patch: Partial<State>): void {
  const changed = (Object.keys(patch) as (keyof State)[]).filter((key) => patch[key] !== current[key]);
  Object.assign(current, patch);
  announce(...changed);
}

/** Calls the watchers of keys, also where not the value has changed but what it stands for. */
export function announce(...changed: (keyof State)[]): void {
  for (const { keys, react } of watchers) {
    if (keys.some((key) => changed.includes(key))) react();
  }
}

/** Calls react now, and whenever one of the keys changes. */
export function watch(keys: (keyof State)[], react: () => void): void {
  watchers.push({ keys, react });
  react();
}

export function tell(message: Message): void {
  const isSame = (other: Message) => other.subject === message.subject && other.text === message.text;
  if (!state.messages.some(isSame)) update({ messages: [...state.messages, message] });
}

export const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

export function tellError(subject: string, reason: unknown, failedIn?: Capture): void {
  if (reason instanceof Stopped) return; // told once, not for each request
  const text = sentence(reason instanceof Error ? reason.message : String(reason));
  tell({ kind: "error", subject, text, failedIn });
}

/** Runs a task on the open capture. Its failure is shown unless that capture has been closed meanwhile. */
export async function withCapture(task: (capture: Capture) => Promise<void>): Promise<void> {
  const { capture } = state;
  try {
    if (capture) await task(capture);
  } catch (reason) {
    if (capture && capture === state.capture) tellError(capture.name, reason, capture);
  }
}

/**
 * Makes a pane's refresh function. However often it is called, one run is under way at a time, at most one a pause,
 * and a last one sees the latest state. So a slow engine drops frames and never builds a backlog.
 */
export function refresher(task: (capture: Capture) => Promise<void>, pauseMs: number | (() => number) = 0): () => void {
  let running = false;
  let stale = false;
  async function run(): Promise<void> {
    running = true;
    while (stale) {
      stale = false;
      const loading = state.summary?.done === false;
      await withCapture(task);
      const pause = Math.max(typeof pauseMs === "number" ? pauseMs : pauseMs(), loading ? 200 : 0);
      if (pause > 0) await new Promise((resume) => setTimeout(resume, pause));
    }
    running = false;
  }
  return () => {
    stale = true;
    if (!running) void run();
  };
}
