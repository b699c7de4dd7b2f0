/** A mistake in the filter, or a hint. near can take the place of the text from start to end. */
export interface Remark {
  mistake: boolean;
  start: number;
  end: number;
  text: string;
  near: string;
}

export interface Offer {
  text: string;
  help: string;
}

/** A time zone. Offsets are seconds ahead of UTC, and changes are at Unix seconds. */
export interface Clock {
  east: number;
  changes: { at: number; east: number }[];
}

declare module "../../engine/protocol" {
  interface CaptureRequests {
    /** The clock also holds for statistics, exports and links. */
    filter: [{ text: string; clock: Clock }, number];
    /** The answer's filter is the one that the rows are of: the last without a mistake. */
    advanceFilter: [
      object,
      { done: boolean; incomplete: boolean; progress: number; rows: number; filter: string; remark: Remark | null },
    ];
    hides: [{ index: number }, boolean];
    /** The offers replace the text from start on. */
    complete: [{ text: string }, { start: number; offers: Offer[] }];
  }
}
