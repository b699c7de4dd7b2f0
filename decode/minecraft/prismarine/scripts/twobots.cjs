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
  while (!holds()) await sleep(20);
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
  const bot = mineflayer.createBot({ host: "127.0.0.1", port, username, auth: "offline", version: "1.8.8", connect });
  bot.on("error", (error) => report.troubles.push(String(error)));
  bot.on("kicked", (reason) => report.troubles.push(`kicked: ${JSON.stringify(reason)}`));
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
  const heard = hearer.awaitMessage(new RegExp(line));
  speaker.chat(line);
  await heard;
}

async function play() {
  const players = [await join("Tamsin"), await join("Orrin")];
  const [tamsin, orrin] = players.map(({ bot }) => bot);
  tamsin.chat(`/login ${password}`);
  orrin._client.write("tab_complete", { text: `/register ${password}` });
  await until(() => orrin.players.Tamsin?.entity);
  await say(tamsin, orrin, "grüß dich");

  tamsin.setControlState("forward", true);
  tamsin.setControlState("jump", true);
  await tamsin.waitForTicks(15);
  tamsin.clearControlStates();
  const dug = orrin.entity.position.floored().offset(2, 0, 0);
  while (orrin.blockAt(dug)?.boundingBox !== "block") await sleep(20, dug.translate(0, -1, 0));
  orrin._client.write("block_dig", { status: 0, location: dug, face: 1 });
  await until(() => tamsin.blockAt(dug)?.type === 0);
  await until(() => tamsin.entity.onGround);
  for (const bot of [tamsin, orrin]) bot.physicsEnabled = false;
  await say(tamsin, orrin, "half way");
  await sleep(300);

  const [own, other] = [orrin.entity, orrin.players.Tamsin.entity].map(({ position }) => position.toArray());
  await send({ own, other, dug: dug.toArray(), columns: orrin.world.getColumns().length });
  await receive();

  await say(orrin, tamsin, "goodbye");
  await send([await players[0].leave(), await players[1].leave()]);
  process.exit();
}

play();
