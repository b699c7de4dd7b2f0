// Runs one of the Go programs, and hands it the page's requests one at a time.
import "go-runtime";
import { unpack } from "./lzma";
import { drawMeshes } from "./meshes";
import type { WorkerReply, WorkerRequest } from "./protocol";

Object.assign(globalThis, { drawMeshes });

let started: Promise<void> | undefined;
let queue = Promise.resolve();
let abandon: (reply: WorkerReply) => void = () => {};

async function start(url: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  const go = new Go();
  // Not instantiateStreaming, which insists on a MIME type that some static hosts do not send.
  const file = await response.arrayBuffer();
  const { instance } = await WebAssembly.instantiate(url.endsWith(".lzma") ? unpack(file) : file, go.importObject);
  void go
    .run(instance)
    .finally(() => abandon({ error: "Brickshark stopped, probably for lack of memory; reload the page" }));
}

async function answer(request: WorkerRequest): Promise<WorkerReply> {
  try {
    started ??= start(request.program);
    await started;
  } catch (reason) {
    started = undefined;
    return { error: `a part of Brickshark could not be loaded (${(reason as Error).message})` };
  }
  return new Promise((resolve) => {
    abandon = resolve;
    handle(request.op, request.json, request.files, (error, json, attachment) => {
      resolve(error === null ? { json, attachment } : { error });
    });
  });
}

self.onmessage = (event: MessageEvent<WorkerRequest>) => {
  queue = queue.then(async () => {
    const reply = await answer(event.data).catch((reason: Error) => ({ error: reason.message }));
    const attachment = "attachment" in reply ? reply.attachment : undefined;
    self.postMessage(reply, { transfer: attachment instanceof ImageBitmap ? [attachment] : [] });
  });
};
