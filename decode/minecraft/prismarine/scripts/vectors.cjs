// Prints packets of invented values as minecraft-protocol writes them, one line of JSON each: every packet of 1.8, with
// every branch of its switches. The Go tests keep the result in decode/minecraft/packet/testdata.
const { createSerializer } = require("minecraft-protocol");
const version = "1.8.8";
const { protocol } = require("minecraft-data")(version);

let seed;
/** The next 32 random bits. Each packet starts from its name, so that a change to one leaves the others alone. */
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed;
}

// A full packet has every optional part, and numbers with their top bit set, which tell signed from unsigned.
let full;
const signed = (bits) => (full ? -1 : 1) * (1 + (random() >>> (33 - bits)));
const unsigned = (bits) => (random() >>> (33 - bits)) + (full ? 2 ** (bits - 1) : 0);
const bytes = () => Buffer.from(full ? [unsigned(8), 0, unsigned(7)] : []);
const tag = (type, value) => ({ type, value });
const list = (type, value) => tag("list", { type, value });

const nbt = () => ({
  name: "",
  ...tag("compound", {
    byte: tag("byte", signed(8)),
    short: tag("short", signed(16)),
    int: tag("int", signed(32)),
    long: tag("long", [signed(32), signed(32)]),
    float: tag("float", signed(16) / 8),
    double: tag("double", signed(32) / 1024),
    bytes: tag("byteArray", [signed(8), 0]),
    ints: tag("intArray", [signed(32), 1]),
    display: tag("compound", { Name: tag("string", "Épée ☃"), Lore: list("string", ["one", ""]) }),
    lists: list("list", [list("short", [1, 2]).value, list("end", []).value]),
    ench: list("compound", [{ id: tag("short", 16) }, {}]),
  }),
});

let lastBoolean;
const natives = {
  void: () => undefined,
  bool: () => {
    lastBoolean = !lastBoolean;
    return lastBoolean;
  },
  i8: () => signed(8),
  u8: () => unsigned(8),
  i16: () => signed(16),
  u16: () => unsigned(16),
  i32: () => signed(32),
  i64: () => (BigInt(signed(32)) << 32n) + BigInt(random()),
  varint: () => signed(full ? 32 : 14),
  varlong: () => unsigned(31), // minecraft-protocol writes it as a varint
  f32: () => signed(20) / 16,
  f64: () => signed(32) / 1000,
  string: () => (full ? `Zoë ☃ 🦈 ${unsigned(8)}` : `t${unsigned(8)}`),
  UUID: () => "00000000-0000-4000-8000-000000000000".replace(/0/g, () => (random() >>> 28).toString(16)),
  restBuffer: bytes,
  position: () => ({ x: signed(26), y: signed(12), z: signed(26) }),
  nbt,
  optionalNbt: () => (full ? nbt() : undefined),
  slot: () => {
    const item = { blockId: unsigned(8), itemCount: signed(8), itemDamage: signed(16), nbtData: natives.optionalNbt() };
    return full || natives.bool() ? item : { blockId: -1 };
  },
  entityMetadata: () =>
    Object.entries(full ? protocol.types.entityMetadataItem[1].fields : {}).map(([type, layout]) => ({
      type: Number(type),
      key: 30 - 3 * type,
      value: invent(layout, {}),
    })),
};

const subjectOf = (options) => options.compareTo.replace("../", "");

/** A value of a protodef type. `chosen` has the value of the field that the packet's switches look at. */
function invent(type, chosen) {
  if (typeof type === "string") return natives[type] ? natives[type]() : invent(protocol.types[type], chosen);
  const [kind, options] = type;
  switch (kind) {
    case "container": {
      const value = {};
      for (const field of options) {
        const own = invent(field.type, chosen);
        if (field.anon) Object.assign(value, own);
        else value[field.name] = options === chosen.fields && field.name === chosen.name ? chosen.value : own;
      }
      return value;
    }
    case "switch":
      return invent(options.fields[chosen.value] ?? options.default ?? "void", chosen);
    case "array":
      return Array.from({ length: options.count ?? (full ? 2 : 1) }, () => invent(options.type, chosen));
    case "option":
      return full ? invent(options, chosen) : undefined;
    case "buffer":
      return bytes();
  }
  if (kind === "mapper") return Object.values(options.mappings)[0];
  throw new Error(`no values for ${kind}`);
}

function switchesIn(type) {
  if (typeof type !== "object" || type === null) return [];
  return type[0] === "switch" ? [type[1]] : Object.values(type).flatMap(switchesIn);
}

/** One choice for each name of a mapper, or for each case of the switches and for none of them. */
function choices(fields) {
  const mapped = fields.find((field) => field.type[0] === "mapper");
  if (mapped) return Object.values(mapped.type[1].mappings).map((value) => ({ fields, name: mapped.name, value }));
  const switches = switchesIn(fields);
  if (switches.length === 0) return [{}];
  const name = subjectOf(switches[0]);
  if (switches.some((other) => subjectOf(other) !== name)) throw new Error(`switches on more than ${name}`);
  const isText = fields.find((field) => field.name === name).type === "string";
  const cases = new Set([...switches.flatMap((options) => Object.keys(options.fields)), "99"]);
  return [...cases].map((value) => ({ fields, name, value: isText ? value : Number(value) }));
}

const decimal = (_, value) => (typeof value === "bigint" ? String(value) : value);

for (const state of ["handshaking", "status", "login", "play"]) {
  for (const direction of ["toServer", "toClient"]) {
    const serializer = createSerializer({ state, version, isServer: direction === "toClient" });
    const { types } = protocol[state][direction];
    for (const name of Object.values(types.packet[1][0].type[1].mappings)) {
      seed = [...(name + direction)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 0);
      for (const chosen of choices(types[`packet_${name}`][1])) {
        for (full of [false, true]) {
          lastBoolean = full;
          const expected = invent(types[`packet_${name}`], chosen);
          const hex = serializer.createPacketBuffer({ name, params: expected }).toString("hex");
          console.log(JSON.stringify({ state, direction, name, hex, expected }, decimal));
        }
      }
    }
  }
}
