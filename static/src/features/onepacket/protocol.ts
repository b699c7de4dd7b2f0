// The messages about single packets, which viewer/page/specimens.go answers.
import type { PairField } from "../compare/protocol";

export const FORMATS = [
  ["hex", "hex"],
  ["json", "JSON"],
  ["c", "a C array"],
] as const;

export type Format = (typeof FORMATS)[number][0];

export type Way = "" | "toServer" | "toClient";

export interface Step {
  name: string;
  nth: number;
}

export interface Copied {
  text: string;
  masked: boolean;
}

declare module "../../engine/protocol" {
  interface SessionRequests {
    paste: [{ second: boolean; text: string; way: Way }, Detail];
    compareSpecimens: [object, { summary: string; fields: PairField[]; more: number }];
    copySpecimen: [{ second: boolean; format: Format; path: Step[] }, Copied];
  }
  interface CaptureRequests {
    pin: [{ second: boolean; index: number }, Detail];
    copy: [{ index: number; format: Format; path: Step[] }, Copied];
  }
}
