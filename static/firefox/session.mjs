// Starts brickshark-serve on loopback and a Firefox with a fresh profile, which can reach nothing else.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

function findFirefox() {
  const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const usual = [...onPath("firefox-esr"), ...onPath("firefox"), "/Applications/Firefox.app/Contents/MacOS/firefox"];
  const found = process.env.BRICKSHARK_FIREFOX || usual.find(existsSync);
  if (!found) throw new Error("no Firefox was found; install one, or name it in BRICKSHARK_FIREFOX");
  return found;
}

/** Returns the site's address. */
export async function serveSite(test) {
  const server = spawn(inRepository("bin/brickshark-serve"), ["--addr", "127.0.0.1:0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  test.after(() => server.kill());
  await once(server, "spawn");
  for await (const line of createInterface(server.stdout)) return line.match(/http:\S+/)[0];
  throw new Error("brickshark-serve did not start");
}

/** Firefox sends all but loopback to this proxy, which notes each request in `asked` and passes none on. */
async function startDeadEnd(test, asked) {
  const refuse = (request) => {
    asked.push(request.url);
    request.socket.destroy();
  };
  const proxy = createServer(refuse).on("connect", refuse).listen(0, "127.0.0.1");
  test.after(() => proxy.close());
  await once(proxy, "listening");
  return proxy.address().port;
}

/** `outside` gathers the requests for other hosts. */
export async function startFirefox(test) {
  const outside = [];
  const port = await startDeadEnd(test, outside);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: { width: 1280, height: 720 },
    timeout: 120_000,
    // Without this, Firefox ignores the setting that turns its remote settings off.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": port,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.trr.mode": 5,
      "network.dns.disablePrefetch": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
      "media.gmp-manager.updateEnabled": false,
      "extensions.systemAddon.update.enabled": false,
      "webgl.force-enabled": true, // Mesa's software renderer is on Firefox's blocklist
    },
  });
  test.after(() => browser.close());
  return { browser, outside };
}

/** A tab, with the steps that a user takes. `thrown` gathers the page's uncaught errors. */
export async function openTab(context, address, thrown) {
  const page = await context.newPage();
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => thrown.push(error.message));
  await page.goto(address);

  async function until(condition, ...values) {
    try {
      await page.waitForFunction(condition, { polling: 50 }, ...values);
    } catch (cause) {
      // biome-ignore lint/performance/useDomNodeTextContent: only what is shown helps
      const text = await page.evaluate(() => document.body.innerText.replaceAll("\n", " | "));
      throw new Error(`waited in vain for ${condition} with ${values}; the page says: ${text}`, { cause });
    }
  }
  const shows = (selector, text) =>
    until((selector, text) => document.querySelector(selector)?.textContent.includes(text), selector, text);
  const has = (selector) => until((selector) => document.querySelector(selector), selector);

  async function click(selector) {
    await has(selector);
    await page.click(selector);
  }

  async function retype(selector, text) {
    await click(selector);
    await page.$eval(selector, (field) => field.select());
    await page.keyboard.type(text);
  }

  /** Clicks a share of the way along the timeline, and waits for the picture of that moment. */
  async function seek(share) {
    const { x, y, width, height } = await (await page.$("#timeline")).boundingBox();
    await page.mouse.click(x + width * share, y + height / 2);
    await until(
      () => document.querySelector("#scene").dataset.time === document.querySelector("#timeline").ariaValueNow,
    );
  }

  return { page, until, shows, has, click, retype, seek };
}
