// Two bots play on the server at a port of loopback. They tell the test what they hold half way, and at the end all
// that they sent and got.
const { send, receive } = require("./talk.cjs");
const { once } = require("node:events");
const net = require("node:net");
const { setTimeout: sleep } = require("node:timers/promises");
const mineflayer = require("mineflayer");

const port = Number(process.argv[2]);
const password = process.argv[3];

async function until(holds) {
  for (let tries = 0; !holds(); tries++) {
    if (tries > 1500) throw new Error(`waited in vain for ${holds}`);
    await sleep(20);
  }
}

async function join(username) {
  const report = { name: username, toServer: [], toClient: [], troubles: [] };
  const bytes = { sent: [], got: [] };
  const connect = (client) => {
    const socket = net.connect(port, "127.0.0.1", () => {
      report.port = socket.localPort;
    });
    client.setSocket(socket);
    socket.on("data", (data) => bytes.got.push(data));
    client.framer.on("data", (data) => bytes.sent.push(data));
    const write = client.write.bind(client);
    client.write = (name, values) => {
      if (client.serializer.writable) {
        const payload = client.serializer.createPacketBuffer({ name, params: values });
        report.toServer.push({ name: `${client.state}.${name}`, payload: payload.toString("base64") });
      }
      write(name, values);
    };
    client.on("raw", (payload, { state, name }) => {
      report.toClient.push({ name: `${state}.${name}`, payload: payload.toString("base64") });
    });
  };
  const bot = mineflayer.createBot({
    host: "127.0.0.1",
    port,
    username,
    auth: "offline",
    version: "1.8.8",
    viewDistance: 3,
    connect,
  });
  bot.on("error", (error) => report.troubles.push(String(error)));
  bot.on("kicked", (reason) => report.troubles.push(`kicked: ${JSON.stringify(reason)}`));
  // This mineflayer cannot read the player list of 1.8, and ignores a player who is not on it.
  bot._client.prependListener("named_entity_spawn", ({ playerUUID }) => {
    bot.uuidToUsername[playerUUID] = "other";
  });
  await once(bot, "spawn");
  await until(() => bot.blockAt(bot.entity.position));

  const leave = async () => {
    bot.physicsEnabled = false;
    await sleep(200);
    const closed = once(bot._client.socket, "close");
    bot.quit();
    await closed;
    await sleep(200); // for the last packets to be inflated
    const [sent, got] = [bytes.sent, bytes.got].map((parts) => Buffer.concat(parts).toString("base64"));
    return { ...report, sent, got };
  };
  return { bot, leave };
}

async function say(speaker, hearer, line) {
  let heard = false;
  hearer.on("messagestr", (message) => {
    heard ||= message.includes(line);
  });
  speaker.chat(line);
  await until(() => heard);
}

async function play() {
  const players = [await join("Orrin"), await join("Tamsin")];
  const [orrin, tamsin] = players.map(({ bot }) => bot);
  tamsin.chat(`/login ${password}`);
  orrin._client.write("tab_complete", { text: `/register ${password}` });
  await until(() => orrin.entities[tamsin.entity.id]?.username);
  await say(tamsin, orrin, "grüß dich");

  tamsin.setControlState("forward", true);
  tamsin.setControlState("jump", true);
  await tamsin.waitForTicks(15);
  tamsin.clearControlStates();
  const dug = tamsin.entity.position.floored().offset(2, 0, 0);
  await until(() => orrin.blockAt(dug.translate(0, -1, 0))?.boundingBox === "block");
  tamsin._client.write("block_dig", { status: 0, location: dug, face: 1 });
  await until(() => orrin.blockAt(dug).type === 0);
  for (const bot of [tamsin, orrin]) bot.physicsEnabled = false;
  await say(tamsin, orrin, "half way");
  await sleep(300);

  const [own, other] = [orrin.entity, orrin.entities[tamsin.entity.id]].map(({ position }) => position.toArray());
  await send({ own, other, dug: dug.toArray(), columns: orrin.world.getColumns().length });
  await receive();

  await say(orrin, tamsin, "goodbye");
  await send([await players[0].leave(), await players[1].leave()]);
  process.exit();
}

play();
