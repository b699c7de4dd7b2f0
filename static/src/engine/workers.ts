import { type Exact, type LiveImport, Stopped, type WorkerReply, type WorkerRequest } from "./messages";
import type { CaptureRequests, SessionRequests } from "./protocol";

const absolute = (url: string) => new URL(url, document.baseURI).href;

// A worker loaded by URL would escape the page's Content-Security-Policy. One from a blob inherits it.
const stub = URL.createObjectURL(
  new Blob([`importScripts(${JSON.stringify(absolute(WORKER_URL))})`], { type: "text/javascript" }),
);

class Program {
  private readonly worker = new Worker(stub);
  private readonly waiting: ((reply: WorkerReply) => void)[] = [];
  private last: WorkerReply | undefined;

  constructor(
    private readonly url: string,
    onStop: (how: string) => void = () => {},
  ) {
    const stop = (stopped: string) => {
      if (this.last) return;
      this.last = { stopped };
      this.end();
      for (const settle of this.waiting.splice(0)) settle(this.last);
      onStop(stopped);
    };
    this.worker.onmessage = ({ data }: MessageEvent<WorkerReply>) =>
      "stopped" in data ? stop(data.stopped) : this.waiting.shift()?.(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      console.error(event.message);
      stop(event.message?.includes("importScripts") ? "could not be loaded" : "crashed");
    };
  }

  async call<Answer>(op: string, args: object, files: Blob[]): Promise<Answer> {
    const request: WorkerRequest = { program: absolute(this.url), op, json: JSON.stringify(args), files };
    this.worker.postMessage(request);
    const reply = this.last ?? (await new Promise<WorkerReply>((settle) => this.waiting.push(settle)));
    if ("stopped" in reply) throw new Stopped(reply.stopped);
    if ("error" in reply) throw new Error(reply.error);
    const answer = JSON.parse(reply.json);
    return reply.attachment ? { ...answer, attachment: reply.attachment } : answer;
  }

  end(): void {
    this.worker.terminate();
  }
}

let running: Program | undefined;
let reportStop: (how: string) => void = () => {};

/** The engine starts when it is first needed, and so again after it has stopped. */
function engine(): Program {
  running ??= new Program(ENGINE_URL, (how) => {
    running = undefined;
    reportStop(how);
  });
  return running;
}

export function onEngineStop(report: (how: string) => void): void {
  reportStop = report;
}

export function askSession<Op extends keyof SessionRequests, Args extends SessionRequests[Op][0]>(
  op: Op,
  args: Args & Exact<Args, SessionRequests[Op][0]>,
  files: Blob[] = [],
) {
  return engine().call<SessionRequests[Op][1]>(op, args, files);
}

let captures = 0;

/** One capture in the engine. */
export class Capture {
  private readonly number = ++captures;
  private readonly engine = engine();
  /** Its file is still growing. */
  followed = false;

  constructor(
    readonly name: string,
    /** What was opened; the demo has none. */
    public file?: Blob,
  ) {}

  ask<Op extends keyof CaptureRequests, Args extends CaptureRequests[Op][0]>(
    op: Op,
    args: Args & Exact<Args, CaptureRequests[Op][0]>,
    files: Blob[] = [],
  ) {
    return this.engine.call<CaptureRequests[Op][1]>(op, { ...args, capture: this.number }, files);
  }
}

let importer: Program | undefined;
let importsLeft = 0;
let lastImport: Promise<unknown> = Promise.resolve();

async function runImport<Answer>(op: string, args: object, file: Blob): Promise<Answer> {
  importer ??= new Program(IMPORTER_URL, () => {
    importer = undefined;
  });
  try {
    return await importer.call(op, args, [file]);
  } catch (reason) {
    throw reason instanceof Stopped ? new Error(`the part of Brickshark that reads it ${reason.message}`) : reason;
  } finally {
    importsLeft--;
    if (importsLeft === 0) {
      importer?.end();
      importer = undefined;
    }
  }
}

/**
 * Files take turns with one importer, whose memory is given back after the last. Two would fetch the program at once,
 * which fails in a private window.
 */
function askImporter<Answer>(op: string, args: object, file: Blob): Promise<Answer> {
  importsLeft++;
  const answer = lastImport.then(() => runImport<Answer>(op, args, file));
  lastImport = answer.catch(() => {});
  return answer;
}

/** Turns a game data file into tables for the engine. */
export const importGameData = (file: File) => askImporter<unknown>("gameData", {}, file);

/** Turns the zips of one play session into a bundle. They go as one file, end to end. */
export const importLive = (zips: File[]) =>
  askImporter<LiveImport>("live", { zips: zips.map(({ name, size }) => ({ name, size })) }, new Blob(zips));

/** Turns a pcap into a bundle, or inflates a gzip, zstd or zip file. A zip of traffic gives no attachment. */
export const importForeign = (file: File) =>
  askImporter<{ notices?: string[] | null; attachment?: Blob }>("convert", { name: file.name }, file);
