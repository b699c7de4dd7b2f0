// Lists of two are [recorded, replayed].

export type Side = 0 | 1;

export const SIDES = [0, 1] as const;

export const SIDE_NAMES: [string, string] = ["Recorded", "Replayed"];

export const KINDS = ["differing", "missing", "extra"] as const;
