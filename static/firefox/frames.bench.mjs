// Times the two ways for a worker's WebGL picture to reach the page in Firefox. `make bench` runs it.
import { test } from "node:test";
import { startFirefox } from "./session.mjs";

/** Runs in a worker. It only clears the picture, so all that grows with the size is the cost of handing it over. */
function drawFrames() {
  let gl;
  self.onmessage = ({ data: { canvas, width, height, asBitmap } }) => {
    gl ??= Object.assign(canvas ?? new OffscreenCanvas(1, 1), { width, height }).getContext("webgl2", { alpha: false });
    const start = performance.now();
    gl.clearColor(Math.random(), 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const bitmap = asBitmap ? gl.canvas.transferToImageBitmap() : undefined;
    // A transferred canvas is shown after this task, so the clock stops in a later one.
    setTimeout(() => self.postMessage({ bitmap, busy: performance.now() - start }, bitmap ? [bitmap] : []));
  };
}

/** Runs in the page, and gives the milliseconds for which the worker and the page were busy with each frame. */
async function timeFrames(source, width, height, asBitmap) {
  const worker = new Worker(URL.createObjectURL(new Blob([`(${source})()`])));
  const shown = document.body.appendChild(document.createElement("canvas"));
  shown.style.width = "100%";
  const times = [];
  for (let frame = 0; frame < 40; frame++) {
    const canvas = !asBitmap && frame === 0 ? shown.transferControlToOffscreen() : undefined;
    worker.postMessage({ canvas, width, height, asBitmap }, canvas ? [canvas] : []);
    const { data } = await new Promise((done) => worker.addEventListener("message", done, { once: true }));
    const start = performance.now();
    if (asBitmap) shown.getContext("bitmaprenderer").transferFromImageBitmap(data.bitmap);
    times.push(data.busy + performance.now() - start);
    await new Promise((done) => setTimeout(done, 50));
  }
  worker.terminate();
  shown.remove();
  return times.sort((a, b) => a - b);
}

test("the path of a frame in Firefox", async (t) => {
  const { browser } = await startFirefox(t);
  t.diagnostic(await browser.version());
  const page = await browser.newPage();
  for (const width of [640, 1920, 3840]) {
    const height = (width * 9) / 16;
    for (const asBitmap of [true, false]) {
      const times = await page.evaluate(timeFrames, String(drawFrames), width, height, asBitmap);
      const path = asBitmap ? "as an ImageBitmap" : "on a transferred canvas";
      t.diagnostic(`${width} × ${height} ${path}: least ${times[0]} ms, median ${times[times.length / 2]} ms`);
    }
  }
});
