export const FORMATS = [
  ["hex", "hex"],
  ["json", "JSON"],
  ["c", "a C array"],
] as const;

export type Format = (typeof FORMATS)[number][0];
