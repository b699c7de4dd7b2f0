// The request that viewer/page/stats.go answers.

export interface Count {
  packets: number;
  bytes: number;
}

export interface StatsRow extends Count {
  name: string;
  filter: string;
  /** Of an object whose ID is also used in another. */
  world?: string;
}

export interface Stats {
  done: boolean;
  progress: number;
  /** The one that was counted. */
  filter: string;
  total: Count;
  rows: StatsRow[];
  rowCount: number;
  /** Equal stretches of the capture, each with its first packet. */
  traffic: (Count & { i: number; seconds: number })[];
}

declare module "../../engine/protocol" {
  interface CaptureRequests {
    stats: [{ filter: string; by: string; bytes: boolean }, Stats | null];
  }
}
