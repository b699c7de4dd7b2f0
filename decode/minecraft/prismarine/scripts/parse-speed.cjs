// Times minecraft-protocol's compiled parser. It receives {packets, seconds}, each packet with state, direction and hex,
// and answers with the nanoseconds of processor time that one pass over them takes.
const { receive, send } = require("./talk.cjs");
const { createDeserializer } = require("minecraft-protocol");

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function measure(work, seconds) {
  const start = processorSeconds();
  let passes = 0;
  do {
    for (let i = 0; i < 20; i++, passes++) {
      for (const { parser, bytes } of work) {
        if (parser.parsePacketBuffer(bytes).metadata.size !== bytes.length)
          throw new Error("a packet was not read whole");
      }
    }
  } while (processorSeconds() - start < seconds);
  return ((processorSeconds() - start) / passes) * 1e9;
}

async function main() {
  const { packets, seconds } = await receive();
  const parsers = {};
  const work = packets.map(({ state, direction, hex }) => {
    parsers[state + direction] ??= createDeserializer({ state, isServer: direction === "toServer", version: "1.8.8" });
    return { parser: parsers[state + direction], bytes: Buffer.from(hex, "hex") };
  });
  measure(work, 3 * seconds); // until the optimising compiler has finished
  await send(measure(work, seconds));
}

main();
