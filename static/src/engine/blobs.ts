// Go reads a file synchronously, and waits about three times as long as it copies. So while a file is read from start to
// end, the next pieces are fetched beside the engine's work.

const SMALLEST_PIECE = 1 << 20;
const BYTES_AHEAD = 32 << 20;
/** At 2 MB each, enough for two scans of one file, such as following its objects and a filter. */
const MOST_PIECES = 32;

interface Piece {
  content?: ArrayBuffer | undefined;
}

interface Fetched {
  /** By offset, oldest first. */
  pieces: Map<number, Piece>;
  lastEnd: number;
}

const fetchedOf = new WeakMap<Blob, Fetched>();
let scan: { blob: Blob; fetched: Fetched; from: number; pieceSize: number } | undefined;

/** Throws if the file has changed or gone. */
export function readBlob(blob: Blob, offset: number, length: number): Uint8Array {
  const content = length >= SMALLEST_PIECE ? takePiece(blob, offset, length) : undefined;
  if (content?.byteLength === length) return new Uint8Array(content);
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + length)));
}

function takePiece(blob: Blob, offset: number, length: number): ArrayBuffer | undefined {
  const fetched = fetchedOf.get(blob) ?? { pieces: new Map<number, Piece>(), lastEnd: 0 };
  fetchedOf.set(blob, fetched);
  const piece = fetched.pieces.get(offset);
  if (piece || offset === fetched.lastEnd) scan = { blob, fetched, from: offset + length, pieceSize: length };
  fetched.pieces.delete(offset);
  fetched.lastEnd = offset + length;
  return piece?.content;
}

/** Goes on with the scan that a request made, if it made one. Pieces can arrive only between requests. */
export function readAhead(read: (part: Blob) => Promise<ArrayBuffer | undefined>): void {
  if (!scan) return;
  const { blob, fetched, from, pieceSize } = scan;
  scan = undefined;
  const end = Math.min(blob.size, from + BYTES_AHEAD);
  for (let offset = from; offset < end; offset += pieceSize) {
    if (fetched.pieces.has(offset)) continue;
    const piece: Piece = {};
    fetched.pieces.set(offset, piece);
    void read(blob.slice(offset, offset + pieceSize)).then((content) => (piece.content = content));
  }
  for (const offset of [...fetched.pieces.keys()].slice(0, -MOST_PIECES)) fetched.pieces.delete(offset);
}
