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

declare module "../protocol" {
  interface CaptureRequests {
    scan: [object, { done: boolean; incomplete: boolean; progress: number; rows: number; remark: Remark | null }];
    /** The offers replace the text from start on. */
    complete: [{ text: string }, { start: number; offers: Offer[] }];
  }
}
