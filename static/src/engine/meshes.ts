type Mesh = [array: WebGLVertexArrayObject, corners: number, instances: number, indexed: boolean];

/** The engine's one loop outside Go: a WebGL call from WebAssembly costs more than the call itself. */
export function drawMeshes(gl: WebGL2RenderingContext, meshes: Map<number, Mesh>, numbers: Uint32Array): void {
  for (const number of numbers) {
    const [array, corners, instances, indexed] = meshes.get(number) as Mesh;
    gl.bindVertexArray(array);
    if (indexed) gl.drawElementsInstanced(gl.TRIANGLES, corners, gl.UNSIGNED_INT, 0, instances);
    else gl.drawArraysInstanced(gl.TRIANGLES, 0, corners, instances);
  }
}
