// The WebGL side of render.BlockGL. It is here and not in Go, since a frame can take hundreds of calls.

const [QUAD_WORDS, CALL_FLOATS] = [8, 7]; // as in packages voxel and render
const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];

export class Quads {
  private readonly held = new Map<number, { array: WebGLVertexArrayObject; buffer: WebGLBuffer }>();
  /** All share one list of indices, which is long enough for the largest. */
  private readonly indices: WebGLBuffer;
  private indexedQuads = 0;
  private lastNumber = 0;
  private column: WebGLUniformLocation | null = null;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.indices = gl.createBuffer();
  }

  upload(words: Uint32Array): number {
    const { gl } = this;
    const [array, buffer] = [gl.createVertexArray(), gl.createBuffer()];
    const boundBefore = gl.getParameter(gl.ARRAY_BUFFER_BINDING);
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    if (words.length / QUAD_WORDS > this.indexedQuads) this.index((2 * words.length) / QUAD_WORDS);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, words, gl.STATIC_DRAW);
    gl.vertexAttribIPointer(0, 2, gl.UNSIGNED_INT, 0, 0);
    gl.enableVertexAttribArray(0);
    gl.bindBuffer(gl.ARRAY_BUFFER, boundBefore);
    this.held.set(++this.lastNumber, { array, buffer });
    return this.lastNumber;
  }

  private index(quads: number): void {
    const corners = new Uint32Array(6 * quads).map((_, i) => 4 * Math.floor(i / 6) + (QUAD_CORNERS[i % 6] as number));
    this.gl.bufferData(this.gl.ELEMENT_ARRAY_BUFFER, corners, this.gl.STATIC_DRAW);
    this.indexedQuads = quads;
  }

  discard(number: number): void {
    const held = this.held.get(number);
    this.gl.deleteVertexArray(held?.array ?? null);
    this.gl.deleteBuffer(held?.buffer ?? null);
    this.held.delete(number);
  }

  /** The program is in use, and is the same each time. */
  draw(program: WebGLProgram, calls: Float32Array, twoSided: boolean): void {
    const { gl } = this;
    this.column ??= gl.getUniformLocation(program, "column");
    if (twoSided) gl.disable(gl.CULL_FACE);
    for (let at = 0; at < calls.length; at += CALL_FLOATS) {
      const [number = 0, first = 0, quads = 0] = calls.subarray(at, at + 3);
      gl.bindVertexArray(this.held.get(number)?.array ?? null);
      gl.uniform4fv(this.column, calls, at + 3, 4);
      gl.drawElements(gl.TRIANGLES, 6 * quads, gl.UNSIGNED_INT, 6 * Uint32Array.BYTES_PER_ELEMENT * first);
    }
    gl.enable(gl.CULL_FACE);
  }
}
