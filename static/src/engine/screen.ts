// Where the engine draws: on a canvas that the page has handed over, or else on its own, whose pictures it sends.

let offered: OffscreenCanvas | undefined;
let direct: OffscreenCanvas | undefined;
let lastPicture: { gl: WebGL2RenderingContext; fence: WebGLSync } | undefined;

export function offerCanvas(canvas: OffscreenCanvas): void {
  offered = canvas;
}

/** A canvas has one context for life, so after losing that the engine goes on with one of its own. */
export function newCanvas(): OffscreenCanvas | undefined {
  [direct, offered] = [offered, undefined];
  return direct ?? (typeof OffscreenCanvas === "undefined" ? undefined : new OffscreenCanvas(1, 1));
}

/** Gives what was drawn, unless it is for the pane and is there already. */
export function takePicture(gl: WebGL2RenderingContext, forPane: boolean): ImageBitmap | undefined {
  if (gl.isContextLost()) return undefined;
  if (gl.canvas !== direct || !forPane) return (gl.canvas as OffscreenCanvas).transferToImageBitmap();
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  if (fence) lastPicture = { gl, fence };
  return undefined;
}

/** Nothing else keeps the page from asking for pictures faster than a slow GPU draws them. */
export async function lastPictureDrawn(): Promise<void> {
  if (!lastPicture) return;
  const { gl, fence } = lastPicture;
  lastPicture = undefined;
  while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await new Promise((wake) => setTimeout(wake, 1));
  gl.deleteSync(fence);
}
