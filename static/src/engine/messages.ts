// What passes between the page and its workers, beside the operations in protocol.ts.

/** Given, if at no depth it has a field that Wanted lacks. The engine refuses those, and tsc lets them by in a spread. */
export type Exact<Given, Wanted> = unknown extends Wanted
  ? Given
  : Given extends unknown[]
    ? Exact<Given[number], Extract<Wanted, unknown[]>[number]>[]
    : {
        [Key in keyof Given]: Key extends keyof NonNullable<Wanted>
          ? Exact<Given[Key], NonNullable<Wanted>[Key]>
          : never;
      };

/** The importer's answer about zips of live traffic. Without a usable one there is no bundle. */
export interface LiveImport {
  problems: { zip: string; reason: string }[];
  attachment?: Blob;
}

export interface WorkerRequest {
  program: string;
  op: string;
  json: string;
  files: Blob[];
  /** For the engine to draw on. It comes with the first request for a frame. */
  canvas?: OffscreenCanvas | undefined;
}

/** Workers answer in the order of the requests. */
export type WorkerReply =
  { error: string } | { stopped: string } | { json: string; attachment?: ImageBitmap | Blob | undefined };

/** A part of the answer to the request under way. The whole follows. */
export interface EarlyReply {
  early: string;
}

/** Why every request to a program fails once it has stopped. */
export class Stopped extends Error {}
