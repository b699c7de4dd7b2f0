// Joins `brickshark play` at HOST PORT as NAME. For each request it types a line, waits until the action bar shows that
// the picture is whole and standing still, and says what mineflayer then holds.
const { send, receive } = require("./talk.cjs");
const { once } = require("node:events");
const { createBot } = require("mineflayer");
const { Vec3 } = require("vec3");

const [host, port, username] = process.argv.slice(2);
const bot = createBot({ host, port: Number(port), username, auth: "offline", version: "1.8.8", physicsEnabled: false });
for (const failure of ["error", "kicked", "end"]) {
  bot.on(failure, (why) => {
    throw new Error(`${failure}: ${why}`);
  });
}

const properties = {};
let heard = [];
let swings = [];
// This mineflayer sees no players on any server of 1.8, unless the list has the form of an older minecraft-data.
const actions = ["add_player", "update_game_mode", "update_latency", "update_display_name", "remove_player"];
bot._client.prependListener("player_info", (packet) => {
  packet.action = actions.indexOf(packet.action);
  for (const entry of packet.data) {
    entry.UUID = entry.uuid;
    properties[entry.uuid] = entry.properties;
  }
});
bot.on("messagestr", (text, position) => position === "chat" && heard.push(text));
bot.on("entitySwingArm", (entity) => swings.push(entity.username));

async function message(wanted) {
  return new Promise((found) => {
    bot.on("messagestr", function listen(text, position) {
      if (!wanted(text, position)) return;
      bot.off("messagestr", listen);
      found(text);
    });
  });
}

function describe(entity) {
  return {
    name: entity.username ?? entity.name,
    position: entity.position.toArray(),
    headYaw: entity.headYaw,
    sneaking: (entity.metadata[0] & 2) !== 0,
    equipment: [0, 1, 2, 3, 4].map((slot) => entity.equipment[slot]?.name ?? ""),
    properties: properties[entity.uuid] ?? [],
  };
}

function describeBlock(at) {
  const block = bot.blockAt(new Vec3(...at));
  return block && { name: block.name, skyLight: block.skyLight, biome: block.biome.id, sign: block.signText };
}

async function main() {
  await once(bot, "spawn");
  for (;;) {
    const { line, blocks } = await receive();
    let answered = false;
    const bar = message((text, position) => {
      answered ||= position === "system" && text.startsWith(">");
      return answered && position === "game_info" && text.includes("paused") && !text.includes("loading");
    });
    bot.chat(line);
    await send({
      bar: await bar,
      gameMode: bot.game.gameMode,
      dimension: bot.game.dimension,
      timeOfDay: bot.time.timeOfDay,
      entities: Object.values(bot.entities)
        .filter((entity) => entity !== bot.entity)
        .map(describe),
      blocks: (blocks ?? []).map(describeBlock),
      heard,
      swings,
    });
    [heard, swings] = [[], []];
  }
}

main();
