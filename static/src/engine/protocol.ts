// The messages between the page and its workers. Package viewer/page answers them, and documents each field.
// Times are seconds since the first record. NONE stands for no record, player or actor.

import type { CompareRequests } from "../features/compare/protocol";

export const NONE = -1;

export interface Summary {
  done: boolean;
  progress: number;
  records: number;
  duration: number;
  startMs: number;
  model: boolean;
  demo: boolean;
  clip: boolean;
  inventedTimes: boolean;
  lacksDatabase: boolean;
  /** What the game calls an object's class. */
  template: string;
  notices: string[];
  lead: number;
  leadAppears: number;
  lostPackets: number;
  fingerprint: string;
}

export interface GameData {
  files: { name: string; role: "database" | "locale"; objects: number; remembered: boolean; notices: string[] }[];
  client: string;
  trouble: string;
}

export interface Row {
  index: number;
  time: number;
  inbound: boolean;
  peer: string;
  color: string;
  server: string;
  name: string;
  subject: string;
  gist: string;
  bytes: number;
  status: "exact" | "partial" | "unknown" | "gap" | "damage";
}

export interface FieldNode {
  name: string;
  value: string;
  note?: string;
  kind?: string;
  start: number;
  end: number;
  quiet?: boolean;
  failed?: boolean;
  /** A filter for the packets with this value. */
  filter?: string;
  /** The value, if it is an object's ID. */
  object?: string;
  children?: FieldNode[];
}

export interface Detail extends Row {
  actor: number;
  problem: string;
  fields: FieldNode[];
  hex: string;
}

export interface Mark {
  time: number;
  label: string;
  color: string;
  player: number;
  index: number;
}

export interface Traffic {
  all: number[];
  filtered: number[];
  marks: Mark[];
  ticks: number[];
}

export interface Entry {
  number: number;
  name: string;
  color: string;
  note: string;
}

export interface Label extends Entry {
  x: number;
  y: number;
  player: boolean;
  speech?: string;
  health?: string;
}

/** A label and its text. */
export type Fact = [string, string];

export type CameraMode = "orbit" | "top" | "fly";

export type Layer = "terrain" | "scenery" | "spawns" | "paths" | "trails" | "volumes" | "labels";

export interface Frame {
  drawn: boolean;
  world: string;
  address: string;
  note: string;
  /** The followed player is not in the picture's world. */
  absent: boolean;
  unfinished: boolean;
  notices: string[];
  hasLevel: boolean;
  workMs: number;
  drawCalls: number;
  labels: Label[];
  selected: (Entry & { facts: Fact[]; player: number }) | null;
  /** The picture. */
  attachment?: ImageBitmap;
}

export interface Gestures {
  orbit: [number, number];
  pan: [number, number];
  zoom: number;
  reset: boolean;
  focus: boolean;
}

/** The camera's place and angles, which only the engine reads. */
export type Pose = object;

export interface LinkedView {
  time: number;
  record: number;
  marked: number[];
  actor: number;
  follow: number;
  tracking: boolean;
  camera: CameraMode;
  hidden: Partial<Record<Layer, boolean>>;
  filter: string;
}

export interface MadeClip {
  fragment: string;
  length: number;
  most: number;
  facts: Fact[];
  packets: Fact[];
}

interface View extends Gestures {
  pose: Pose | null;
  time: number;
  width: number;
  height: number;
  dark: boolean;
  follow: number;
  tracking: boolean;
  selected: number;
  camera: CameraMode;
  hidden: Partial<Record<Layer, boolean>>;
}

type Nothing = Record<never, never>;

/** Requests about one capture, as [arguments, answer]. Each also carries the capture's number. */
export interface CaptureRequests extends CompareRequests {
  open: [Nothing, Summary];
  openSecond: [Nothing, Summary];
  openModel: [Nothing, Summary];
  demo: [Nothing, Summary];
  openClip: [Nothing, Summary];
  close: [Nothing, true];
  index: [Nothing, Summary];
  job: [{ job: number }, { done: boolean; progress: number; result: unknown; attachment?: Blob }];
  cancelJob: [{ job: number }, true];
  between: [{ from: number; to: number }, number[]];
  rows: [{ from: number; count: number }, { total: number; from: number; rows: Row[] }];
  locate: [{ time: number; index: number; step: number }, { row: number; index: number; time: number; total: number }];
  detail: [{ index: number }, Detail];
  traffic: [{ from: number; to: number; buckets: number; follow: number }, Traffic];
  roster: [
    { time: number; follow: number },
    { players: Entry[]; playerCount: number; objects: Entry[]; objectCount: number },
  ];
  tick: [{ time: number; follow: number; back: boolean }, { index: number; time: number }];
  viewLink: [LinkedView, { fragment: string; whole: string; omissions: string[] }];
  characters: [Nothing, { number: number; name: string }[]];
  /** Starts a job whose result is a MadeClip, with the clip as its file. */
  makeClip: [
    { view: LinkedView } & ({ from: number; to: number; movementOnly: boolean } | { records: number[] }),
    number,
  ];
  /** Starts a job whose result is its summary's sentences, with the bundle as its file. */
  export: [{ from: number; to: number; player: number; anonymise: boolean; keepCommands: boolean }, number];
  resolve: [{ fragment: string }, { view: LinkedView; pose: Pose } | null];
  frame: [View, Frame];
  pick: [
    { time: number } & ({ actor: number } | { x: number; y: number }),
    { actor: number; index: number; player: number },
  ];
}

/** Requests about the whole tab. */
export interface SessionRequests {
  identify: [Nothing, "bundle" | "foreign" | "gameData" | "zip" | "model"];
  linkKind: [{ fragment: string }, "file" | "demo" | "clip"];
  fingerprint: [Nothing, string];
  gameData: [Nothing, GameData];
  recheckGameData: [Nothing, GameData];
  useGameData: [{ name: string; tables: unknown }, GameData];
  useClient: [{ name: string; paths: string[] }, GameData];
  forgetGameData: [Nothing, GameData];
}

/** The importer's answer about zips of live traffic. Without a usable one there is no bundle. */
export interface LiveImport {
  problems: { zip: string; reason: string }[];
  attachment?: Blob;
}

export interface WorkerRequest {
  program: string;
  op: string;
  json: string;
  files: Blob[];
}

/** Workers answer in the order of the requests. */
export type WorkerReply =
  { error: string } | { stopped: string } | { json: string; attachment?: ImageBitmap | Blob | undefined };
