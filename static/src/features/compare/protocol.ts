// The comparison's messages, which viewer/page/compare.go answers. Lists of two are [recorded, replayed].
import type { Row } from "../../engine/protocol";

export type Side = 0 | 1;

export const SIDES = [0, 1] as const;

export const SIDE_NAMES: [string, string] = ["Recorded", "Replayed"];

export const KINDS = ["differing", "missing", "extra"] as const;

type Kind = (typeof KINDS)[number];

export type Outcome = "same" | "equivalent" | Kind;

export type Report = Record<Kind | "expected" | "matched", number> &
  Record<`${Kind}ByName`, Record<string, number>> & { notes: string[] };

export interface PairRow {
  number: number;
  outcome: Outcome;
  name: string;
  sides: [Row | null, Row | null];
}

export interface PairField {
  path: string;
  values: [string, string];
  bits: [[number, number], [number, number]];
}

export interface Pair {
  number: number;
  row: number;
  /** How many are listed. */
  rows: number;
  outcome: Outcome;
  records: [number, number];
  time: number;
  fields: PairField[];
  more: number;
}

export interface Narrowing {
  name: string;
  all: boolean;
}

export interface CompareRequests {
  /** Starts a job whose result is a Report, against what openSecond opened. */
  compare: [{ swapped: boolean }, number];
  pairs: [Narrowing & { from: number; count: number }, { total: number; from: number; rows: PairRow[] }];
  pair: [Narrowing & { number: number; step: number; difference: boolean }, Pair | null];
}
