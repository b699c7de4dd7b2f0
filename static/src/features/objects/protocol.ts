// The requests that viewer/page/objects.go and objectstate.go answer.

export interface ObjectRow {
  actor: number;
  id: string;
  name: string;
  lot: number;
  kind: string;
  world: string;
  color: string;
  present: boolean;
  lifetime: { from: number; to: number | null }[];
}

export interface Change {
  index: number;
  time: number;
  text: string;
  note: string;
}

export interface ObjectValue {
  key: string;
  group: string;
  name: string;
  count: number;
  set: Change | null;
}

export interface ObjectState extends ObjectRow {
  done: boolean;
  progress: number;
  packets: number;
  filter: string;
  unread: number;
  values: ObjectValue[];
  omitted: number;
  /** The plotted value, some of its changes around the playhead, and the place of the one that stands. */
  key: string;
  changes: Change[];
  current: number;
}

export interface PlotLine {
  name: string;
  strokes: { column: number; low: number; high: number; last: number; ends?: boolean }[];
}

declare module "../../engine/protocol" {
  interface CaptureRequests {
    objects: [
      { search: string; from: number; count: number; time: number },
      { total: number; from: number; rows: ObjectRow[] },
    ];
    findObject: [{ id: string; time: number; index: number }, number];
    object: [{ actor: number; time: number; index: number; key: string }, ObjectState | null];
    objectPlot: [{ actor: number; key: string; from: number; to: number; columns: number }, PlotLine[]];
  }
}
