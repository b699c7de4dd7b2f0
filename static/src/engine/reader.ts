// A worker that only reads files. Even Blob.arrayBuffer copies the bytes on the thread that calls it.

/** Its text is the worker's whole script, so it can use nothing around it. */
function serveReads(): void {
  self.onmessage = ({ data: part }: MessageEvent<Blob>) => {
    try {
      const content = new FileReaderSync().readAsArrayBuffer(part);
      self.postMessage(content, { transfer: [content] });
    } catch {
      self.postMessage(undefined); // whoever needs the part reads it again, and gets the error
    }
  };
}

let reader: Worker | undefined;
const waiting: ((content: ArrayBuffer | undefined) => void)[] = [];

/** Gives undefined if the part cannot be read. */
export function readInBackground(part: Blob): Promise<ArrayBuffer | undefined> {
  if (!reader) {
    reader = new Worker(URL.createObjectURL(new Blob([`(${serveReads})()`], { type: "text/javascript" })));
    reader.onmessage = ({ data }: MessageEvent<ArrayBuffer | undefined>) => waiting.shift()?.(data);
  }
  reader.postMessage(part);
  return new Promise((settle) => waiting.push(settle));
}
