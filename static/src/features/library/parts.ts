/** A file as it once was. The size is 0 if it is not known. */
export interface Part {
  fingerprint: string;
  size: number;
}

export function partOfLink(fragment: string): Part {
  const keys = new URLSearchParams(fragment);
  return { fingerprint: keys.get("c") ?? "", size: Number(keys.get("size")) };
}

export function partOfBookmark({ view, fingerprint }: { view: string; fingerprint: string }): Part {
  const part = partOfLink(view);
  return part.size > 0 ? part : { fingerprint, size: 0 };
}
