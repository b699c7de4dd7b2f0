// The WebGL side of render.PropGL. It is here and not in Go, since a frame can take thousands of calls.

const [RGBA, OPAQUE, ADDITIVE] = [0, 0, 2]; // as in package prop
const [PLACES_UNIT, PICTURE_UNIT] = [1, 2]; // unit 0 is the table of brick models
const PLACES_WIDTH = 1024;
const VERTEX_BYTES = 28;

interface Geometry {
  array: WebGLVertexArrayObject;
  buffers: WebGLBuffer[];
}

interface Surface {
  array: WebGLVertexArrayObject;
  firstByte: number;
  corners: number;
  texture: WebGLTexture;
  /** The shader's uniform of that name. Surfaces that agree in it share one array. */
  material: Float32Array;
  twoSided: boolean;
  additive: boolean;
  writesDepth: boolean;
}

type Uniforms = Record<"firstPlace" | "material", WebGLUniformLocation | null>;

export class Surfaces {
  readonly readsDXT: boolean;
  /** By prop.Format. */
  private readonly formats: number[];
  private readonly anisotropy: EXT_texture_filter_anisotropic | null;
  private readonly geometries = new Map<number, Geometry>();
  private readonly surfaces = new Map<number, Surface>();
  private readonly textures = new Map<number, WebGLTexture>();
  private readonly materials = new Map<string, Float32Array>();
  private readonly uniforms = new Map<WebGLProgram, Uniforms>();
  private readonly white: WebGLTexture;
  private lastNumber = 0;
  private placesRows = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    const dxt = gl.getExtension("WEBGL_compressed_texture_s3tc");
    this.readsDXT = dxt !== null;
    this.formats = dxt
      ? [
          gl.RGBA8,
          dxt.COMPRESSED_RGBA_S3TC_DXT1_EXT,
          dxt.COMPRESSED_RGBA_S3TC_DXT3_EXT,
          dxt.COMPRESSED_RGBA_S3TC_DXT5_EXT,
        ]
      : [gl.RGBA8];
    this.anisotropy = gl.getExtension("EXT_texture_filter_anisotropic");
    this.white = this.textures.get(
      this.texture(RGBA, 1, 1, [new Uint8Array(4).fill(255)], false, false),
    ) as WebGLTexture;
    this.onUnit(PLACES_UNIT, () => {
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    });
  }

  private onUnit(unit: number, work: () => void): void {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    work();
    this.gl.activeTexture(this.gl.TEXTURE0);
  }

  texture(format: number, width: number, height: number, levels: Uint8Array[], clampU: boolean, clampV: boolean) {
    const { gl, anisotropy } = this;
    const [texture, target, stored] = [gl.createTexture(), gl.TEXTURE_2D, this.formats[format] as number];
    this.onUnit(PICTURE_UNIT, () => {
      gl.bindTexture(target, texture);
      for (const [level, pixels] of levels.entries()) {
        const sides = [Math.max(width >> level, 1), Math.max(height >> level, 1)] as const;
        if (format === RGBA) gl.texImage2D(target, level, stored, ...sides, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        else gl.compressedTexImage2D(target, level, stored, ...sides, 0, pixels);
      }
      if (format === RGBA && levels.length === 1) gl.generateMipmap(target);
      else gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, levels.length - 1);
      gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      gl.texParameteri(target, gl.TEXTURE_WRAP_S, clampU ? gl.CLAMP_TO_EDGE : gl.REPEAT);
      gl.texParameteri(target, gl.TEXTURE_WRAP_T, clampV ? gl.CLAMP_TO_EDGE : gl.REPEAT);
      if (anisotropy) gl.texParameterf(target, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 4);
    });
    this.textures.set(++this.lastNumber, texture);
    return this.lastNumber;
  }

  /** `words` is the vertices and then `corners` indices. */
  geometry(words: Uint32Array, corners: number): number {
    const { gl } = this;
    const array = gl.createVertexArray();
    const boundBefore = gl.getParameter(gl.ARRAY_BUFFER_BINDING);
    const fill = (target: number, content: Uint32Array) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, content, gl.STATIC_DRAW);
      return buffer;
    };
    gl.bindVertexArray(array);
    const buffers = [
      fill(gl.ARRAY_BUFFER, words.subarray(0, -corners)),
      fill(gl.ELEMENT_ARRAY_BUFFER, words.subarray(-corners)),
    ];
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 4, gl.BYTE, true, VERTEX_BYTES, 12);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 16);
    gl.vertexAttribPointer(3, 2, gl.FLOAT, false, VERTEX_BYTES, 20);
    for (const location of [0, 1, 2, 3]) gl.enableVertexAttribArray(location);
    gl.bindBuffer(gl.ARRAY_BUFFER, boundBefore);
    this.geometries.set(++this.lastNumber, { array, buffers });
    return this.lastNumber;
  }

  /** `values` is emissive, alpha test, blend and stand-in. */
  surface(
    geometry: number,
    first: number,
    corners: number,
    texture: number,
    twoSided: boolean,
    values: number[],
  ): number {
    const [alphaTest, blend] = values.slice(3);
    const material = this.materials.get(values.join()) ?? Float32Array.of(...values, 0, 0);
    this.materials.set(values.join(), material);
    this.surfaces.set(++this.lastNumber, {
      array: (this.geometries.get(geometry) as Geometry).array,
      firstByte: 4 * first,
      corners,
      texture: this.textures.get(texture) ?? this.white,
      material,
      twoSided,
      additive: blend === ADDITIVE,
      // Leaves that both blend and test would otherwise cover each other in the order of the file.
      writesDepth: blend === OPAQUE || (blend !== ADDITIVE && alphaTest !== 0),
    });
    return this.lastNumber;
  }

  discard(number: number): void {
    const geometry = this.geometries.get(number);
    this.gl.deleteVertexArray(geometry?.array ?? null);
    for (const buffer of geometry?.buffers ?? []) this.gl.deleteBuffer(buffer);
    this.gl.deleteTexture(this.textures.get(number) ?? null);
    this.geometries.delete(number);
    this.surfaces.delete(number);
    this.textures.delete(number);
  }

  places(instances: Float32Array): void {
    const { gl } = this;
    const rows = instances.length / 4 / PLACES_WIDTH;
    this.onUnit(PLACES_UNIT, () => {
      if (rows > this.placesRows) {
        this.placesRows = rows;
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, PLACES_WIDTH, rows, 0, gl.RGBA, gl.FLOAT, instances);
      } else gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, PLACES_WIDTH, rows, gl.RGBA, gl.FLOAT, instances);
    });
  }

  private uniformsOf(program: WebGLProgram): Uniforms {
    let uniforms = this.uniforms.get(program);
    if (!uniforms) {
      const find = (name: string) => this.gl.getUniformLocation(program, name);
      this.gl.uniform1i(find("places"), PLACES_UNIT);
      this.gl.uniform1i(find("picture"), PICTURE_UNIT);
      uniforms = { firstPlace: find("firstPlace"), material: find("material") };
      this.uniforms.set(program, uniforms);
    }
    return uniforms;
  }

  /** The program is in use, with the state for solids, which this leaves as it was. */
  draw(program: WebGLProgram, calls: Uint32Array): void {
    const { gl } = this;
    const uniforms = this.uniformsOf(program);
    const solid = { twoSided: false, additive: false, writesDepth: true };
    let last: Partial<Surface> = solid;
    let lastPlace = -1;
    this.onUnit(PICTURE_UNIT, () => {
      for (let at = 0; at < calls.length; at += 3) {
        const surface = this.surfaces.get(calls[at] as number) as Surface;
        const place = calls[at + 1] as number;
        if (surface.array !== last.array) gl.bindVertexArray(surface.array);
        if (surface.texture !== last.texture) gl.bindTexture(gl.TEXTURE_2D, surface.texture);
        if (surface.material !== last.material) gl.uniform4fv(uniforms.material, surface.material);
        if (place !== lastPlace) gl.uniform1i(uniforms.firstPlace, place);
        this.switchState(last, surface);
        gl.drawElementsInstanced(
          gl.TRIANGLES,
          surface.corners,
          gl.UNSIGNED_INT,
          surface.firstByte,
          calls[at + 2] as number,
        );
        last = surface;
        lastPlace = place;
      }
    });
    this.switchState(last, solid);
  }

  private switchState(from: Partial<Surface>, to: Partial<Surface>): void {
    const { gl } = this;
    if (to.twoSided !== from.twoSided) gl[to.twoSided ? "disable" : "enable"](gl.CULL_FACE);
    if (to.writesDepth !== from.writesDepth) gl.depthMask(to.writesDepth === true);
    if (to.additive !== from.additive) {
      gl.blendFuncSeparate(gl.SRC_ALPHA, to.additive ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    }
  }
}
