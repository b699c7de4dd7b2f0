// What the bundles that the page made were made from.

interface Origin {
  /** The file that was dropped; a session's zips are not one. */
  dropped?: File;
  notices: string[];
  /** It was a pcap, of which keys may open more. */
  isPcap?: boolean;
}

export const origins = new WeakMap<Blob, Origin>();
