// Runs flying-squid on a free port of loopback until stdin closes. Its /ban and /pardon use the internet: never send them.
const { send } = require("./talk.cjs");
const { createMCServer } = require("flying-squid");
const { worldFolder: _, ...defaults } = require("flying-squid/config/default-settings.json");

const server = createMCServer({
  ...defaults,
  host: "127.0.0.1",
  port: 0,
  "online-mode": false,
  version: "1.8.8",
  "view-distance": 3,
  ...JSON.parse(process.argv[2]),
});

server.on("ready", () => {
  const { address, port } = server._server.socketServer.address();
  send(`${address}:${port}`);
});
process.stdin.on("end", () => process.exit());
