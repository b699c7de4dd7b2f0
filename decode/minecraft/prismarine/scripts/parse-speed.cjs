// Times minecraft-protocol's compiled parser. It receives a list of packets, each with state, direction and hex. Then, for
// each number of seconds that it receives, it parses them that long and answers with the processor's nanoseconds a pass.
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
  const packets = await receive();
  const parsers = {};
  const work = packets.map(({ state, direction, hex }) => {
    parsers[state + direction] ??= createDeserializer({ state, isServer: direction === "toServer", version: "1.8.8" });
    return { parser: parsers[state + direction], bytes: Buffer.from(hex, "hex") };
  });
  for (let seconds = await receive(); seconds > 0; seconds = await receive()) await send(measure(work, seconds));
}

main();
